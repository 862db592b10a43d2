"""Many games between bots: compiled for the built-in bots, through the engine for anyone's own."""
