"""Everyone at once: the hands of a round, its end, and what waits for that."""
