"""One module for each family of commands. Heavy libraries are imported inside a command."""
