"""One function for each action. It raises `Fizzle` before it changes anything, or returns the AP to pay."""
