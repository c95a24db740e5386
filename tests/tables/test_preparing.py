import numpy as np
import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.tables import TableError

LABELS = list("abbabaabab") * 3
NOISE = [7, 3, 5] * 10
DAYS = pd.date_range("2024-01-25", periods=15).repeat(2)


def table(**columns):
    return pd.DataFrame({**columns, "noise": NOISE, "y": LABELS})


def test_day_is_no_feature_as_a_column_or_as_the_index():
    days = dt.load("baseball")
    for given in (days, days.reset_index()):
        X, y = dt.prepare(given)
        assert X.columns.tolist() == ["Outlook", "Temperature", "Humidity", "Wind"]
        assert X.index.equals(given.index) and y.index.equals(given.index)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("student", range(1, 31), "row numbers"),
        ("column 1", range(58, -1, -2), "row numbers"),
        ("customerID", range(900, 0, -30), "an ID"),
        ("remark", [f"it was {n // 2 if n < 8 else n} times" for n in range(30)], "an ID or free"),
        ("gaps", [None] * 30, "no values"),
        ("gaps", [np.nan] * 30, "no values"),
        ("land", ["Peru"] * 30, "the same value"),
        ("on", DAYS, "dates"),
        ("on", DAYS.date, "dates"),
        ("start date", (DAYS - pd.Timestamp("1899-12-30")).days, "dates"),
        *[
            ("on", DAYS.strftime(form), "dates")
            for form in ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]
        ],
    ],
)
def test_left_out_with_a_reason_unless_kept(capsys, name, values, reason):
    given = table(**{name: values})
    assert dt.prepare(given)[0].columns.tolist() == ["noise"]
    assert f"Left out {name}: {reason}" in capsys.readouterr().out
    X, y = dt.prepare(given, keep=[name])
    assert dt.DecisionTree().fit(X, y).features_ == [name, "noise"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("age", range(20, 50)),
        ("height", np.linspace(1.5, 2, 30)),
        ("paid", range(100, 3100, 100)),
        ("number of visits", range(2, 62, 2)),
        ("age group", ["10-19", "20-29", "30-39"] * 10),
        ("month", ["May", "June"] * 15),
        ("ticked", ["x", None] * 15),
    ],
)
def test_real_features_are_kept(name, values):
    assert name in dt.prepare(table(**{name: values}))[0]


def test_a_lone_feature_that_counts_up_is_a_measurement():
    assert "hours" in dt.prepare(table(hours=range(30)).drop(columns="noise"))[0]


def test_unlabelled_rows_infinities_and_repeated_names_without_changing_the_input(capsys):
    given = pd.DataFrame(
        [[1.5, "u", 1], [np.inf, " ", 2], [2.5, "v", None], [3.5, "u", 1]],
        columns=["a", "a", "y"],
        index=[9, 9, 4, 2],
    )
    before = given.copy()
    X, y = dt.prepare(given)
    assert X.isna().sum().to_dict() == {"a": 1, "a (column 2)": 1}
    assert (y.tolist(), y.dtype, X.index.tolist()) == ([1, 2, 1], "int64", [9, 9, 2])
    report = capsys.readouterr().out
    assert "1 row with no label" in report and "1 infinite value" in report
    X.iloc[0, 0], y.iloc[0] = 0, 0
    pd.testing.assert_frame_equal(given, before)


@pytest.mark.parametrize("values", [[3, 1, 2] * 10, [3, 1, 2, 2, None] * 6])
def test_number_codes_split_many_ways(values):
    X, y = dt.prepare(table(bus=values), "Y", categories=["bus"])
    assert list(dt.DecisionTree().fit(X[["bus"]], y).root_.children)[:3] == [1, 2, 3]


def test_pandas_own_types_reach_the_tree():
    given = table(
        whole=pd.array([1, None, 3] * 10, dtype="Int64"),
        truth=pd.array([True, None, False] * 10, dtype="boolean"),
        mixed=[1, "one", [1]] * 10,
        ranges=pd.cut(NOISE, 2),
    )
    X, y = dt.prepare(given.astype({"y": "category"}))
    assert dt.DecisionTree().fit(X, y).features_ == ["whole", "truth", "mixed", "ranges", "noise"]


def test_a_column_that_gives_the_label_away_is_pointed_out_and_kept(capsys):
    score = [n + 100 * (label == "a") for n, label in enumerate(LABELS)]
    X, _ = dt.prepare(table(copy=[c.upper() for c in LABELS], score=score, age=range(20, 50)))
    report = capsys.readouterr().out
    assert [name for name in X if f"{name} alone gives the label" in report] == ["copy", "score"]


def test_numbers_that_pandas_read_as_text_are_pointed_out(capsys):
    dt.prepare(table(size=["1", "2", "3", "4", "5", "six"] * 5))
    assert 'size is text, not numbers, because of "six" in row 5' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("given", "target", "message"),
    [
        (dt.load("iris"), "specis", 'Did you mean "species"'),
        (dt.load("iris"), "petal width", "looks like a measurement"),
        (table(name=[f"n{n}" for n in range(30)]), "name", "30 different values in 30 rows"),
        (pd.DataFrame({"x": 1, "y": [f"c{n % 101}" for n in range(303)]}), None, "100 classes"),
        (table(gaps=None), "gaps", "is empty"),
        (table(same=1).drop(columns="noise"), None, "No feature is left.*same"),
        (pd.DataFrame(), None, "empty"),
        ("iris.csv", None, "read_table"),
    ],
)
def test_a_table_that_cannot_be_used_gets_its_cause(given, target, message):
    with pytest.raises(TableError, match=message):
        dt.prepare(given, target)


def test_many_numbered_classes_can_be_declared():
    given = pd.DataFrame({"x": range(200), "y": np.arange(200) % 100})
    assert dt.prepare(given, categories=["y"])[1].nunique() == 100
