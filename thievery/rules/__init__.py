"""The theft rules, as pure functions over frozen dataclasses."""
