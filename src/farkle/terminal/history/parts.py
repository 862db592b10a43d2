"""What a game's page and the statistics both show."""

from rich.console import RenderableType
from rich.text import Text

from farkle.app.history.dice import FacesRolled
from farkle.app.history.story import local
from farkle.terminal.layout import section, table

_BAR = 30


def day(started: str) -> str:
    moment = local(started)
    return f"{moment.day} {moment:%b %Y}"


def faces_section(faces: FacesRolled) -> list[RenderableType]:
    if not (total := sum(faces.counts)):
        return []
    rows = table("", "", "", "", words=2)
    for face, count in enumerate(faces.counts, 1):
        bar = Text("#" * round(_BAR * count / max(faces.counts)), "yellow")
        rows.add_row(str(face), bar, f"{count:,}", f"{count / total:.1%}")
    return section(f"Faces of {total:,} screen dice", rows, Text(faces.verdict))
