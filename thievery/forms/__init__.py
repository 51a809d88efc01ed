"""Forms, which turn what people type and tap into moves."""
