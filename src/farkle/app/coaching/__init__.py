"""The coach's policy: what is worked out, when, and for whom."""
