"""Ways to look at a tree: the working, its rules, one row's path and a picture."""
