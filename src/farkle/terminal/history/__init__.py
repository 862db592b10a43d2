"""History and statistics, laid out for a terminal in plain ASCII, or as JSON."""
