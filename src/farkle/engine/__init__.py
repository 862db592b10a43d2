"""The rules of the game: pure functions over frozen values, with no clock, file or chance."""
