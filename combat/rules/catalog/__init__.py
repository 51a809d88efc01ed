"""The rulebook as data: its numbers, its tables, and the effects that their rows are built from."""
