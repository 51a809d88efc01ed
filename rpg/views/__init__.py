"""Pages. Each view fetches, calls one service and renders."""
