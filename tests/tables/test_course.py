import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

import dtlearn as dt


def test_baseball_has_day_as_its_index_and_the_label_last():
    days = dt.load("baseball")
    assert days.loc["D6"].tolist() == ["Rain", "Cool", "Normal", "Strong", "No"]
    assert days.iloc[:, -1].value_counts().to_dict() == {"Yes": 9, "No": 5}
    assert pd.read_csv(dt.path("baseball")).shape == (14, 6)


@pytest.mark.parametrize(("name", "loader"), [("iris", load_iris), ("wine", load_wine)])
def test_equal_to_scikit_learns_copy(name, loader):
    table, theirs = dt.load(name), loader()
    assert table.iloc[:, :-1].to_numpy() == pytest.approx(theirs.data)
    assert table.iloc[:, -1].tolist() == theirs.target_names[theirs.target].tolist()


def test_every_load_is_fresh_and_penguins_keeps_its_gaps():
    changed = dt.load("penguins")
    changed["sex"] = "male"
    assert dt.load("penguins")["sex"].isna().sum() == 11


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "penguins"'):
        dt.load("pengiun")
