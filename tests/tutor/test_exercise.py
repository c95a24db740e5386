import numpy as np
import pandas as pd
import pytest

from dtlearn.checks import Custom, Mistake, Value


def value(answer, **options):
    return Value("v", "V", hints=[], answer=answer, **options)


@pytest.mark.parametrize(
    ("right", "given"),
    [
        ("petal length", " Petal  Length"),
        ("Yes", np.array(["yes"])),
        (True, "true"),
        (2, 2.0),
        ({"D4", "D6"}, "d6, d4"),
        ({"D4", "D6"}, pd.Index(["D6", "D4"])),
        ([0.15, 2], np.array([(0.1 + 0.2) / 2, 2])),
        ({"Sunny": {"High": "No"}, "Rain": {1, 2}}, {"rain": [2, 1], "sunny": {"high": "no"}}),
        ({"Yes": 9, "No": 5}, pd.Series({"No": 5, "Yes": 9})),
    ],
)
def test_a_value_is_matched_whatever_its_form(right, given):
    assert value(right).judge(given).status == "correct"


@pytest.mark.parametrize(
    ("right", "given", "said"),
    [
        (["a", "b"], ["a", "c"], "number 2"),
        (["a", "b"], ["a", "b", "c"], "too long"),
        ({"a", "b"}, ["a"], "Missing: 1"),
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, "Look again at: b"),
        ({"a": 1}, 3, "Give one dict"),
        ("a", ["a", "b"], "Give one value"),
    ],
)
def test_a_wrong_value_is_told_where_to_look(right, given, said):
    verdict = value(right).judge(given)
    assert verdict.status == "incorrect"
    assert said in verdict.message + verdict.evidence


def test_known_wrong_values_and_choices():
    mistake = Mistake("not-best-split", "{answer} gains less.", "Wind")
    exercise = value("Outlook", choices=["Outlook", "Wind"], mistakes=[mistake])
    assert exercise.judge("wind").message == "'wind' gains less."
    assert (
        exercise.judge("Day").message
        == "`Day` is not one of the choices. Choose from: Outlook, Wind."
    )
    assert exercise.judge({"a": [...]}).status == "not attempted"


def test_a_custom_judge():
    odd = Mistake("wrong-type", "Odd.")
    exercise = Custom(
        "c", "C", hints=[], test=lambda x: odd if len(x) % 2 else "Long." if x[2:] else None
    )
    assert exercise.judge("ab").status == "correct"
    assert [exercise.judge(x).message for x in ("a", "abcd")] == ["Odd.", "Long."]
    assert "has no len" in exercise.judge(3).evidence


@pytest.mark.parametrize("given", [["Time", "Tires"], "Time, Tires"])
def test_a_misspelt_item_is_named_with_the_nearest_choice(given):
    verdict = value({"Time", "Tyres"}, choices=["Time", "Tyres", "Bag"]).judge(given)
    assert verdict.message == "`Tires` is not one of the choices. Did you mean `Tyres`?"


def test_a_fault_in_the_check_is_not_blamed_on_the_answer():
    verdict = value(lambda: 1 / 0).judge("a")
    assert (verdict.kind, verdict.evidence) == (None, "ZeroDivisionError: division by zero")
    assert "the check met an error" in verdict.message
