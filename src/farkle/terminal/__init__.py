"""The commands, and the game in a terminal."""
