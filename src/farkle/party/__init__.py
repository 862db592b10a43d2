"""A live table: who sits where, who may do what, and saving before announcing."""
