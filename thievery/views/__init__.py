"""The theft's pages."""
