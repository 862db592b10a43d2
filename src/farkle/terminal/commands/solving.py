"""`farkle solve`."""

import typer

app = typer.Typer()
