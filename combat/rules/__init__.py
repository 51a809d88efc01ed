"""The combat rules, as pure functions over frozen dataclasses."""
