"""`farkle play`."""

import typer

app = typer.Typer()
