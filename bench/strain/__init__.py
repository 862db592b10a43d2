"""Hard use of the server and the commands. Each script exits non-zero on a fault."""
