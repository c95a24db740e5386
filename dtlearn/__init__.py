"""Helpers for a course on decision trees. Lessons begin with `import dtlearn as dt`."""

from importlib import import_module
from typing import Any

_HOMES = {
    "model": "DecisionTree Node entropy gini information_gain gain_ratio",
    "tables": "load path read_table prepare",
    "show": "working rules explain draw",
    "tutor": "check hint solution quiz progress use",
}


def __getattr__(name: str) -> Any:
    if name in ("plots", "widgets"):
        return import_module(f"dtlearn.show.{name}")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"dtlearn.{home}"), name)
    raise AttributeError(name)
