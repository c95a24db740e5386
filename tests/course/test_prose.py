"""The checks on prose catch what they should, and let the rest through."""

import pytest

from tests.course.prose import broken_links, unsupported

SHOWN = "gain 0.246750, entropy 0.94, accuracy 0.9333, recall 87.5%, 45 rows, alpha 2.5e-03"


@pytest.mark.parametrize(
    "prose",
    [
        "It gains 0.247.",
        "About 0.25 bits, from $-0.940$.",
        "Right on 93%, or 93.3 percent, or $93.33\\%$.",
        "Recall is 0.875, or 88%, at 0.0025.",
        "Set `ccp_alpha=0.017` for 14 days and 1,200 rows.",
        "See [the guide](https://example.org/1.9/tree.html) for version 3.11.7.",
    ],
)
def test_supported_numbers_pass(prose):
    assert unsupported(prose, SHOWN, "ccp_alpha=0.017") == set()


@pytest.mark.parametrize(
    ("prose", "number"),
    [
        ("It gains 0.246.", "0.246"),
        ("It is **0.941** bits.", "0.941"),
        ("$$0.940 - 0.694 = 0.247$$", "0.694"),
        ("Right on 92.5% of rows.", "92.5%"),
        ("Right on 45%.", "45%"),
        ("It prints `0.971`.", "0.971"),
        ("The best alpha is 0.017.", "0.017"),
        ("| gain |\n|---|\n|0.152|", "0.152"),
    ],
)
def test_other_numbers_are_caught(prose, number):
    assert unsupported(prose, SHOWN, "ccp_alpha=0.017") == {number}


def test_links_to_missing_files_and_headings_are_caught(tmp_path):
    (tmp_path / "a page.md").write_text("## Run `it`, twice", encoding="utf-8")
    good = "[a](a%20page.md#run-it-twice) [b](https://example.org) `[c](code.md)`"
    bad = "[d](gone.md) [e](a%20page.md#gone) ![f](gone.png)"
    found = broken_links(f"{good} {bad}", tmp_path / "here.md")
    assert found == ["gone.md", "a%20page.md#gone", "gone.png"]
