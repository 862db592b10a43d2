"""`farkle history`, `stats`, `export` and `import`."""

import typer

app = typer.Typer()
