"""Helpers for a course on decision trees. Lessons begin with `import dtlearn as dt`."""

import sys
from importlib import import_module
from typing import Any

# A name is imported when it is first used, so that `dtlearn start` need not load scikit-learn.
_NAMES = {
    "tables": ["load", "path", "read_table", "prepare"],
    "model": [
        "DecisionTree",
        "RegressionTree",
        "Node",
        "entropy",
        "gini",
        "information_gain",
        "gain_ratio",
    ],
    "show": ["working", "rules", "explain", "draw"],
    "tutor.session": ["check", "hint", "solution", "use", "quiz"],
    "tutor.progress": ["progress"],
    "tutor.catalogue": ["add_checks"],
}
_MODULES = ["plots", "widgets"]
__all__ = [name for names in [*_NAMES.values(), _MODULES] for name in names]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"dtlearn.show.{name}")
    for home, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"dtlearn.{home}"), name)
    raise AttributeError(f"module 'dtlearn' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if "ipykernel" in sys.modules:  # In a notebook, wait once here rather than at the first check.
    import_module("dtlearn.checks")
    import_module("dtlearn.tutor.record").current()  # Find it before any change of folder.
