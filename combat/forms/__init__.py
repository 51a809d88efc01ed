"""Forms for setting up, ordering and ruling."""
