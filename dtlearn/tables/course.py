"""The tables that come with the course."""

from pathlib import Path

import pandas as pd

from dtlearn.shipped import DATA
from dtlearn.tables.messages import choose


def path(name: str) -> Path:
    """The CSV file of "baseball", "iris", "wine" or "penguins", for `pd.read_csv`."""
    names = sorted(file.stem for file in DATA.glob("*.csv"))
    return DATA / f"{choose(name, names, 'course table')}.csv"


def load(name: str) -> pd.DataFrame:
    """A fresh copy of "baseball", "iris", "wine" or "penguins", with the label last."""
    file = path(name)
    return pd.read_csv(file, index_col="Day" if file.stem == "baseball" else None)
