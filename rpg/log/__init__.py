"""Reading the record: its pages, its checkpoints and its dice."""
