"""The best play under any rules: solver, bots, coach, review and simulation."""
