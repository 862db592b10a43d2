"""Today's ten, and the puzzles and the trend that come from a person's own games."""
