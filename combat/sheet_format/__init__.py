"""Combat sheets and creatures in spreadsheets and forum posts."""
