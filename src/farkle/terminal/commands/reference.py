"""`farkle score`, `replay` and `rules`."""

import typer

app = typer.Typer()
