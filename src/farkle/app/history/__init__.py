"""Every game that was played: its story, and the group's statistics."""
