"""The grid combat."""
