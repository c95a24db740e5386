from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn import checks
from dtlearn.checks import Mistake, Number
from dtlearn.teach import sums
from dtlearn.tutor.catalogue import find
from tests.tutor import paper
from tests.tutor.kit import faults

HINTS = ["one", "two"]
DAYS = dt.load("baseball")
PLAY = DAYS.iloc[:, -1]
SUNNY = DAYS[DAYS["Outlook"] == "Sunny"]
OUTLOOK = [[3, 2], [0, 4], [2, 3]]


@pytest.mark.parametrize(
    "answer",
    [0.247, 0.246, 0.2464, 0.2471, "0,247", " 0.247 ", "37/150", "24.7%", Fraction(37, 150)]
    + [Decimal("0.247"), np.float32(0.247), np.array([0.247]), pd.Series([0.247])],
)
def test_honest_answers_pass(answer):
    assert find("gain-outlook").judge(answer).status == "correct"


@pytest.mark.parametrize(
    ("rows", "feature", "printed"),
    [(DAYS, "Humidity", 0.151), (SUNNY, "Humidity", 0.970), (SUNNY, "Temperature", 0.570)]
    + [(SUNNY, "Wind", 0.019)],
)
def test_textbook_values_pass(rows, feature, printed):
    exercise = Number("n", "N", hints=HINTS, **checks.gain_of(rows[feature], rows.iloc[:, -1]))
    assert exercise.judge(printed).status == "correct"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        *[(value, "too-few-digits") for value in (0.25, 0.24, 0.2)],
        *[(value, "unweighted-mean") for value in (0.293, 0.29)],
        *[(value, "not-finite") for value in (np.nan, np.inf, "nan")],
        *[(value, "wrong-type") for value in (True, np.True_, None, "1/0", "", (0, 247), len, 1j)],
        (10**400, "wrong-type"),
        (0.171, "natural-log"),
        (0.074, "base-10-log"),
        (0.694, "remainder-for-gain"),
        (0.249, "close"),
        (24.7, "percentage"),
        *[(value, None) for value in (0.555, 0.3, 0)],
        (1e308, None),
    ],
)
def test_wrong_answers_are_named(answer, kind):
    verdict = find("gain-outlook").judge(answer)
    assert (verdict.status, verdict.kind) == ("incorrect", kind)


def test_a_whole_number_is_met_exactly():
    exercise = Number("n", "N", hints=HINTS, answer=5)
    assert [exercise.judge(n).status for n in (5.0, "5", 5.001)] == ["correct"] * 2 + ["incorrect"]


def test_a_message_uses_the_exercises_own_counts():
    message = find("gain-outlook").judge(0.293).message
    assert "Rain holds 5 of the 14 rows and Overcast only 4" in message


@pytest.mark.parametrize(
    ("family", "table"),
    [
        (checks.impurity_of(PLAY, "gini"), paper.impurity([5, 9], "gini")),
        (checks.remainder_of(DAYS["Outlook"], PLAY), paper.remainder(OUTLOOK)),
        (checks.gain_of(DAYS["Outlook"], PLAY, "gini"), paper.gain(OUTLOOK, "gini")),
        (
            checks.gain_of(SUNNY["Temperature"], SUNNY.iloc[:, -1], root=PLAY),
            paper.gain([[0, 1], [2, 0], [1, 1]], root=[5, 9]),
        ),
        (checks.split_information_of(DAYS["Outlook"], PLAY), paper.split_information(OUTLOOK)),
        (checks.ratio_of(DAYS["Outlook"], PLAY), paper.ratio(OUTLOOK)),
    ],
)
def test_each_family_matches_the_sums_on_paper(family, table):
    known = [("right", family["answer"]), *((m.kind, m.like) for m in family["mistakes"])]
    assert {kind for kind, _ in known} == {key.split()[0] for key in table}
    for key, value in table.items():
        assert (key.split()[0], pytest.approx(value)) in known


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(
    st.lists(st.lists(st.integers(0, 9), min_size=3, max_size=3).filter(any), min_size=2),
    st.sampled_from(["entropy", "gini"]),
)
def test_gain_mistakes_match_the_sums_on_paper(branches, criterion):
    found = sums.gain_mistakes(branches, criterion) | {"right": sums.gain(branches, criterion)}
    table = paper.gain.__wrapped__(branches, criterion)
    del table["branch-left-out"], table["feature-entropy alone"]  # Exam keys do not list these.
    assert found == pytest.approx(table, abs=1e-9)


def test_the_kit_finds_a_badly_made_exercise():
    mistakes = [Mistake("natural-log", "It is 0.5.", 0.3), Mistake("base-11-log", "No.", 0.4)]
    exercise = Number("gain-outlook", "N", hints=["one"], answer=0.5, mistakes=mistakes)
    found = "\n".join(faults(exercise, {"right": 0.6, "natural-log": 0.3}))
    for fault in ["two hints", "no answer for base-11", "'right' was", "in no KINDS", "away"]:
        assert fault in found


def test_a_mistake_may_be_a_numpy_integer():
    slip = Mistake("counts-for-proportions", "A count.", like=np.int64(3))
    exercise = Number("share", "A share", hints=HINTS, answer=3 / 7, mistakes=[slip])
    assert exercise.judge(3).kind == "counts-for-proportions"
    assert exercise.judge(0.43).kind == "too-few-digits"


def test_two_slips_that_give_one_number_are_both_offered():
    slips = [Mistake("a", "Slip A.", 0.347), Mistake("b", "Slip B.", 0.3468)]
    verdict = Number("n", "N", answer=0.694, mistakes=slips).judge(0.347)
    assert (verdict.kind, verdict.message.splitlines()[1:]) == (None, ["Slip A.", "Slip B."])


def test_a_tiny_number_is_not_taken_for_the_slip_that_gives_0():
    judge = Number("n", "N", answer=0.349, mistakes=[Mistake("zero", "Zero.", 0)]).judge
    assert [judge(x).kind for x in (0, 1e-10, 9e-10)] == ["zero", None, None]


def test_a_missing_digit_comes_before_a_test_of_the_range():
    low = Mistake("low", "Too low.", when=lambda answer: answer < 1.585)
    judge = Number("n", "N", answer=1.585, mistakes=[low]).judge
    assert [judge(x).kind for x in (1.58, 1.4)] == ["too-few-digits", "low"]
