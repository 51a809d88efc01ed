"""Everything that changes a fight or its drafts."""
