"""The course's tables, reading a file of your own, and choosing its usable columns.

A file goes through `files` (lines of cells), `layout` (the table among them), then `values` and
`numbers` (what the cells mean). `preparing` picks X and y, leaving out what `suspects` finds.
"""

from dtlearn.tables.course import load, path
from dtlearn.tables.messages import TableError
from dtlearn.tables.preparing import prepare
from dtlearn.tables.reading import read_table

__all__ = ["TableError", "load", "path", "prepare", "read_table"]
