"""Players are told apart by colour, at a table and in its history."""

#: How many colours the client has. They go by number, from 0.
COLOURS = 10
