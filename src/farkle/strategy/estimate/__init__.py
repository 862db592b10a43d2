"""Chances and play for any number of players, in NumPy. The method is in docs/bots.md."""
