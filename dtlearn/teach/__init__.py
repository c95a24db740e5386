"""For an instructor: exam papers with their keys, and a report on handed-in notebooks."""
