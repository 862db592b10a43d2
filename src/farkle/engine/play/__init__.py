"""A game in play: its state, its moves and what they cause."""
