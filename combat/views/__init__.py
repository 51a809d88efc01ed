"""The pages of a fight."""
