"""`python -m dtlearn` is the same as `dtlearn`."""

from dtlearn.cli import app

app(prog_name="dtlearn")
