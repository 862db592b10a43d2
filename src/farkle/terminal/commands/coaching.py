"""`farkle hint`, `review`, `odds` and `simulate`."""

import typer

app = typer.Typer()
