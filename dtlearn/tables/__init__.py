"""The course's tables, reading a file of your own, and choosing its usable columns."""

from dtlearn.tables.course import load, path
from dtlearn.tables.messages import TableError

__all__ = ["TableError", "load", "path"]
