"""The marks and colours of the game, and text that any console can line up."""

import unicodedata
from dataclasses import dataclass

from rich.cells import cell_len
from wcwidth import clip

_COLOURS = (
    *("bright_yellow", "bright_cyan", "bright_magenta", "bright_green", "bright_blue"),
    *("bright_red", "yellow", "cyan", "magenta", "green"),
)


@dataclass(frozen=True)
class Look:
    encoding: str
    #: A die's top, sides and bottom.
    frame: tuple[str, str, str] = ("╭───────╮", "│", "╰───────╯")
    pip: str = "●"
    rule: str = "─"
    pointer: str = "▶"
    #: The part of the way to the target that is done, and the rest.
    track: tuple[str, str] = ("━", "·")
    strike: str = "✗"
    dot: str = " · "
    ellipsis: str = "…"

    @classmethod
    def of(cls, encoding: str) -> "Look":
        if encoding.lower().startswith("utf"):
            return cls(encoding)
        frame = (".-------.", "|", "'-------'")
        return cls(encoding, frame, "o", "-", ">", ("#", "."), "x", " | ", "~")

    def spelled(self, text: str) -> str:
        """The text as this console will show it, so that its width can be measured."""
        return "".join(map(self._spelled, unicodedata.normalize("NFC", text)))

    def _spelled(self, letter: str) -> str:
        if letter.encode(self.encoding, "ignore"):
            return letter
        plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        return plain or "?" * bool(cell_len(letter))

    def fitted(self, text: str, width: int) -> str:
        """Padded or cut to a width in cells."""
        text = self.spelled(text)
        if cell_len(text) > width:
            text = clip(text, 0, width - 1).rstrip() + self.ellipsis
        return text + " " * (width - cell_len(text))


def colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]
