"""The three-step theft."""
