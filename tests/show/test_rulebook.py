import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError

import dtlearn as dt
from dtlearn.show import rules_view


def printed(values, labels, **limits):
    tree = dt.DecisionTree(**limits).fit(pd.DataFrame({"x": values}), list(labels))
    return [line for line in rules_view(tree).text.splitlines() if line.startswith("IF ")]


def meets(row, test):
    """Read one printed condition as a person would."""
    if found := re.fullmatch(r"\((.*) or missing\)", test):
        return pd.isna(row[re.search(r"\b[uvc]\b", test)[0]]) or meets(row, found[1])
    match test.split():
        case [column, "is", "missing"]:
            return pd.isna(row[column])
        case [column, "is", "not", "missing"]:
            return not pd.isna(row[column])
        case [column, "=", value]:
            return row[column] == value
        case [column, "<=", high]:
            return row[column] <= float(high)
        case [column, ">", low]:
            return row[column] > float(low)
        case [low, "<", column, "<=", high]:
            return float(low) < row[column] <= float(high)
    assert test == "anything"
    return True


NUMBERS = st.sampled_from([np.nan, 0.3, 0.1 + 0.2, 2e-8, 1 / 3, 1.0, 2.0]) | st.floats(-1e9, 1e9)
ROWS = st.tuples(NUMBERS, NUMBERS, st.sampled_from(["p", "q", None]), st.sampled_from("abc"))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(ROWS, min_size=1, max_size=25), st.sampled_from([None, 2]))
def test_the_printed_rules_give_what_predict_gives(rows, max_depth):
    X = pd.DataFrame(rows, columns=["u", "v", "c", "label"])
    y = X.pop("label")
    tree = dt.DecisionTree(max_depth=max_depth).fit(X, y)
    predicted, fired = tree.predict(X), np.zeros(len(X), int)
    for tests, label, size in re.findall(r"IF (.*) THEN (\w) \((\d+) row", rules_view(tree).text):
        fits = [all(meets(row, t) for t in tests.split(" AND ")) for row in X.to_dict("records")]
        assert list(predicted[fits]) == [label] * int(size)
        fired += fits
    assert (fired == 1).all()


def test_baseball_prints_five_rules_and_the_fallback_once(capsys):
    days = dt.load("baseball")
    dt.rules(dt.DecisionTree().fit(days.iloc[:, :-1], days.iloc[:, -1]))
    *lines, fallback = capsys.readouterr().out.splitlines()
    assert lines == [
        "IF Outlook = Overcast THEN Yes (4 rows)",
        "IF Outlook = Rain AND Wind = Strong THEN No (2 rows)",
        "IF Outlook = Rain AND Wind = Weak THEN Yes (3 rows)",
        "IF Outlook = Sunny AND Humidity = High THEN No (3 rows)",
        "IF Outlook = Sunny AND Humidity = Normal THEN Yes (2 rows)",
    ]
    assert "no branch" in fallback


@pytest.mark.parametrize(
    ("values", "threshold"),
    [
        ([0.001, 0.003], "0.002"),
        ([0.1, 0.2], "0.15"),
        ([2e-8, 6e-8], "4e-08"),
        ([0.3, 0.1 + 0.2], "0.3"),
        ([1234567, 1234568], "1234567.5"),
        ([0, 2 / 3], "0.333333"),
        ([1.00000000012, 1.00000000014], "1.00000000013"),
    ],
)
def test_a_threshold_has_the_digits_it_needs(values, threshold):
    assert printed(values, "ab") == [
        f"IF x <= {threshold} THEN a (1 row)",
        f"IF x > {threshold} THEN b (1 row)",
    ]


def test_bounds_on_one_column_merge():
    assert printed([1, 2, 3], "aba")[1] == "IF 1.5 < x <= 2.5 THEN b (1 row)"


def test_missing_numbers():
    assert printed([1, 2, None, None], "aabb") == [
        "IF x is not missing THEN a (2 rows)",
        "IF x is missing THEN b (2 rows)",
    ]
    assert printed([1, 2, None], "aba")[0] == "IF (x <= 1.5 or missing) THEN a (2 rows)"


def test_one_leaf_gives_one_rule():
    assert printed([5, 5, 5], "abb") == ["IF anything THEN b (3 rows, 1 of them wrong)"]
    assert printed([5], "a") == ["IF anything THEN a (1 row)"]


@pytest.mark.parametrize("labels", [[-1, 1], [True, False]])
def test_labels_and_values_that_are_not_text(labels):
    assert printed([False, True], labels)[0] == f"IF x = False THEN {labels[0]} (1 row)"


def test_a_line_break_in_a_value_does_not_break_the_rule():
    assert printed(["a\nb", "c"], "ab")[0] == r"IF x = a\nb THEN a (1 row)"


def test_a_deep_tree_has_short_rules():
    lines = printed(range(1200), "ab" * 600)
    assert len(lines) == 1200
    assert max(map(len, lines)) < 50


def test_only_a_fitted_tree_has_rules():
    with pytest.raises(NotFittedError, match="fit"):
        dt.rules(dt.DecisionTree())
    with pytest.raises(TypeError, match="fitted dt.DecisionTree"):
        dt.rules({"Outlook": {}})
