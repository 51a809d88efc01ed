"""One document tree, rendered to HTML or to a forum's dialect. Nothing here imports Django."""
