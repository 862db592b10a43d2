"""The tables and sections that pages are made of."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text


def section(heading: str, *body: RenderableType) -> list[RenderableType]:
    return [Text(), Text(heading, "bold cyan"), *body]


def table(*headings: str, words: int = 1) -> Table:
    """Columns of words, then columns of figures. Words wrap; a figure is never cut."""
    laid_out = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for place, heading in enumerate(headings):
        if place < words:
            laid_out.add_column(Text(heading), overflow="fold")
        else:
            laid_out.add_column(Text(heading), justify="right", no_wrap=True, overflow="fold")
    return laid_out


def columns(*styles: str, right: Collection[int] = ()) -> Table:
    """A table without headings, with a column for each style. Those at `right` hold figures."""
    grid = Table.grid(padding=(0, 2))
    for place, style in enumerate(styles):
        grid.add_column(style=style, justify="right" if place in right else "left", overflow="fold")
    return grid


def indented(body: RenderableType, cells: int = 2) -> Padding:
    return Padding(body, (0, 0, 0, cells), expand=False)


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    from wcwidth import clip  # It is slow to import, and most names are short.

    return f"{clip(text, 0, width - 2).rstrip()}.."
