"""Reading from and writing to whatever terminal, pipe or old console the command was given."""

import json
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import typer

from farkle.engine.errors import FarkleError
from farkle.engine.text import printable, quote

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

MAX_LINE = 64 * 1024


class BadScript(typer.TyperException):
    """It ends the command, since whatever follows would be misread, or may never come."""


def read_line() -> str:
    """The next line of standard input, or "" at its end."""
    line = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
    if len(line) > MAX_LINE:
        raise BadScript(f"A line of the input is over {MAX_LINE:,} characters long.")
    return line


def is_watched() -> bool:
    """Whether someone is typing, as opposed to a script."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def agreed(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return read_line().strip().lower() in ("y", "yes")


def confirm_deletion(question: str, already_agreed: bool) -> None:
    if not (already_agreed or agreed(question)):
        raise FarkleError("Nothing was deleted.")


def console(*, stderr: bool = False) -> "Console":
    """A console on which text is only ever text: style it with `rich.text.Text`."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Told what is being done and what share of it is. It is shown on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda doing, done: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("Getting ready", total=None)
        yield lambda doing, done: bar.update(task, description=doing, completed=done, total=1)


def report(answer: "dict[str, Any] | RenderableType") -> None:
    """A dictionary as JSON, a sentence as it is, and anything else as a page."""
    if isinstance(answer, dict):
        # One line, in ASCII so that it survives any encoding.
        print(json.dumps(answer, default=vars))
    elif isinstance(answer, str):
        print(answer)
    elif (screen := console()).is_terminal:
        screen.print(answer)
    else:  # A file or a pipe does without the spaces that pad the lines.
        for line in screen.render_lines(answer, pad=False):
            print("".join(segment.text for segment in line).rstrip())


def warn(sentence: str) -> None:
    print(f"farkle: {printable(sentence)}", file=sys.stderr)


def counted(number: int, one: str, many: str | None = None) -> str:
    """1 round; 2 rounds."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


class Keyboard:
    def __init__(self) -> None:
        self.live = is_watched()
        if self.live:
            # Once imported, it gives `input` arrow keys and a backspace that knows wide letters.
            with suppress(ImportError):
                import readline  # noqa: F401

    def read(self, prompt: str = "> ") -> str:
        """The next line. Raises `EOFError` when there are no more."""
        try:
            if self.live:
                return printable(input(prompt)).strip()
            print(prompt, end="", flush=True)
            line = _next_line()
        except (EOFError, KeyboardInterrupt, BadScript):
            print()
            raise
        print(line)  # a pipe has no echo, and the output should read like the game
        return line

    def agrees(self, question: str) -> bool:
        answer = self.read(f"{question} [y/N] ").lower()
        # A script that did not expect the question would give each later turn to the wrong player.
        if not self.live and answer not in ("y", "yes", "n", "no", ""):
            raise BadScript(f'"{question}" needs y or n, not {quote(answer)}.')
        return answer in ("y", "yes")

    def pause(self, seconds: float) -> str | None:
        """Wait, if someone is watching. A line that they type ends the wait, and is returned."""
        # Not `input`, which would echo what the terminal has shown already.
        return _next_line() if self.live and _typed_within(seconds) else None


def _next_line() -> str:
    if line := read_line():
        return printable(line).strip()
    raise EOFError


def _typed_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        end = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < end:
            time.sleep(0.02)
        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], seconds)[0])
