"""A game as its record: reading, replaying, the sheet and corrections."""
