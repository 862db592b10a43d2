"""What is kept on disk: games, tables and saved rule sets."""
