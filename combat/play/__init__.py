"""A fight from its opening to its end, move by move, told for players and for the GM. No Django here."""
