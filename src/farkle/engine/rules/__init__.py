"""What a group can change, and what dice are worth under it."""
