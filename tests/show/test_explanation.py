import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.show import explain_view


def explained(values, labels, value):
    tree = dt.DecisionTree().fit(pd.DataFrame({"x": values}), list(labels))
    return explain_view(tree, {"x": value}).text


def test_a_baseball_day(capsys):
    days = dt.load("baseball")
    dt.explain(dt.DecisionTree().fit(days.iloc[:, :-1], days.iloc[:, -1]), days.loc["D1"])
    assert capsys.readouterr().out.splitlines() == [
        "Start at the root: 14 training rows (5 No, 9 Yes)",
        "1. Outlook = Sunny: 5 training rows (3 No, 2 Yes)",
        "2. Humidity = High: 3 training rows (3 No, 0 Yes)",
        "Prediction: No, the commonest class at this leaf (3 of 3).",
        "Probabilities: No = 1.000, Yes = 0.000.",
    ]


def test_the_threshold_itself_goes_left():
    text = explained([0.1, 0.2], "ab", 0.15)
    assert "x is 0.15, which is <= 0.15" in text
    assert "Prediction: a" in text


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.floats(0.333332, 0.333335) | st.sampled_from([1 / 3, np.nextafter(1 / 3, 1)]))
def test_rounding_never_makes_a_comparison_false(value):
    text = explained([0, 2 / 3], "ab", value)
    number, sign, threshold = re.search(r"x is (\S+), which is (\S+) (\S+):", text).groups()
    assert float(number) == value
    assert (value <= float(threshold)) == (sign == "<=")


@pytest.mark.parametrize(
    ("values", "value", "said"),
    [(["red", "red", "blue"], "green", "green"), ([1, 2, 3], None, "missing")],
)
def test_a_value_with_no_branch(values, value, said):
    text = explained(values, "aab", value)
    assert f"x is {said}, which has no branch" in text
    assert "Prediction: a" in text
    assert "a = 0.667, b = 0.333" in text


def test_missing_values_that_have_a_branch():
    assert "1. x is missing: 2 training" in explained([1, 2, None, None], "aabb", None)
    assert "missing numbers go with those <= 1.5" in explained([1, 2, None], "aba", np.nan)


def test_a_tied_vote():
    assert "The vote is tied" in explained([5, 5], "ba", 5)


def test_a_deep_path():
    assert "\n1199. x is 1199, which is > 1198.5" in explained(range(1200), "ab" * 600, 1199)
