"""Tables and lists without rules or boxes, which read the same on any console."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from farkle.terminal.console import console


def show(page: RenderableType) -> None:
    """Print a page; in a file or a pipe, without the spaces that pad its lines."""
    screen = console()
    if screen.is_terminal:
        screen.print(page)
        return
    for line in screen.render_lines(page, pad=False):
        print("".join(segment.text for segment in line).rstrip())


def table(words: str, *figures: str) -> Table:
    """One column of words, then columns of figures."""
    made = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    made.add_column(words, overflow="fold")
    for heading in figures:
        made.add_column(heading, justify="right", overflow="fold")
    return made


def section(heading: str, lines: Iterable[str], bullet: str = "-") -> list[RenderableType]:
    """Nothing if there are no lines."""
    listing = Table.grid()
    listing.add_column(width=2 + 2 * len(bullet))
    listing.add_column(overflow="fold")
    for line in lines:
        listing.add_row(f"  {bullet}", Text(line))
    return ["", Text(heading, "bold"), listing] if listing.rows else []
