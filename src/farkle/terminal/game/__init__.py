"""The game in a terminal: `setup` opens a table, and `loop` plays at it."""
