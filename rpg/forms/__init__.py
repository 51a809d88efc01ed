"""Forms, which turn what people type into typed values."""
