"""Past games: statistics, export and import."""
