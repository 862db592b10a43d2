"""`farkle export` and `import`."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from farkle.engine.errors import FarkleError
from farkle.engine.text import printable
from farkle.terminal.commands.history import GameArgument
from farkle.terminal.console import counted, progress_bar, report, warn
from farkle.terminal.options import GroupOption, JsonOption

app = typer.Typer()

_JSON_FIELDS = ("added", "updated", "known", "problems", "notes")

EXPORT_EXAMPLES = """\b
Examples:
  farkle export -o games.json
  farkle export -o games.csv --group Cabin
  farkle export last > friday.json
"""
IMPORT_EXAMPLES = """\b
Examples:
  farkle import games.json
  farkle import friday.json saturday.csv
  farkle import results.csv --group Cabin --dates day-first
"""


@app.command(epilog=EXPORT_EXAMPLES)
def export(
    game: GameArgument = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write to this file, not the screen."),
    ] = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Write CSV, as a FILE that ends in .csv does.")
    ] = False,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="CSV for an Excel that writes 0,5 for a half.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    group: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this one of `farkle groups`.")
    ] = None,
) -> None:
    """Back up everything or a group, or write one game, as JSON or CSV."""
    from farkle.app.backup import exporting
    from farkle.app.history.finding import find_id
    from farkle.app.roles import Organiser
    from farkle.store.database import open_to_read
    from farkle.terminal.local import local_app

    as_csv = as_csv or semicolons or bool(output and output.suffix.lower() == ".csv")
    with local_app(open_to_read, group) as local:
        organiser = Organiser(local.call, local.group if group else "")
        game = game if game is None else local.find(find_id, game)
        file = partial(exporting.export, organiser, "csv" if as_csv else "json", game, semicolons)
        if output is None or str(output) == "-":
            # As bytes, so that neither the console's encoding nor its line endings change the file.
            sys.stdout.buffer.writelines(map(str.encode, file().pieces))
        elif output.resolve() == local.call.app.database.path.resolve():
            raise FarkleError("That file is where the games are kept. Choose another.")
        else:
            with progress_bar() as show:
                _write(file(on_progress=partial(show, "Exporting")).pieces, output, force)
            games = counted(exporting.last_export(organiser).games, "game")
            print(f"Wrote {games} to {printable(str(output))}.")
        left_out = exporting.last_export(organiser).left_out
    for sentence in left_out:
        warn(sentence)
    raise typer.Exit(int(bool(left_out)))


def _write(pieces: Iterable[str], path: Path, overwrite: bool) -> None:
    """The file appears whole or not at all, so a failure spares an older export."""
    from farkle.store.files import BadFile

    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFile(path, "It is a folder. Give a file's name, such as games.json.")
    if os.path.lexists(path) and not overwrite:
        raise BadFile(path, "It already exists. Add --force to replace it.")
    draft = path.with_name(f".farkle-export-{os.getpid()}")
    try:
        in_place = path.exists() and not path.is_file()  # A pipe or a device must not be replaced.
        with (path if in_place else draft).open("wb") as file:
            file.writelines(map(str.encode, pieces))
        if not in_place:
            draft.replace(path)
    except OSError as error:
        raise BadFile(path, f"It cannot be written ({error.strerror}).") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@app.command("import", epilog=IMPORT_EXAMPLES)
def import_(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Records, exports or sheets of results.")
    ],
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Take a game that was changed, undone or deleted here."),
    ] = False,
    dates: Annotated[
        Literal["day-first", "month-first"] | None,
        typer.Option(help="How a sheet of results writes a date such as 03/04/2026."),
    ] = None,
    group: GroupOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add games from records, exports and spreadsheets of results."""
    from farkle.app.backup.importing import Import
    from farkle.app.backup.parsing import MAX_IMPORT_BYTES
    from farkle.app.backup.reports import ImportReport
    from farkle.app.roles import Organiser
    from farkle.store.files import BadFile, read_bytes
    from farkle.terminal.local import local_app

    failed = False
    with local_app(group=group) as local:
        organiser = Organiser(local.call, local.group if group else "")
        for path in files:
            name = printable(str(path))
            try:
                with progress_bar() as show:
                    options = dates, replace, partial(show, "Importing")
                    work = Import(organiser, read_bytes(path, MAX_IMPORT_BYTES), *options)
                    result = local.loop.run(work.whole())
            except BadFile as error:
                result = ImportReport(problems=(str(error).removeprefix(f"{name}: "),))
            if result.unclear_date:
                remedy = "Add --dates day-first for {}, or --dates month-first for {}."
                result.problems = (f"{result.problems[0]} {remedy.format(*result.unclear_date)}",)
            failed = failed or bool(result.problems)
            if as_json:
                report({"file": name, **{key: getattr(result, key) for key in _JSON_FIELDS}})
                continue
            for line in filter(None, [result.told, *result.notes]):
                print(f"{name}: {line}", flush=True)
            for problem in result.problems:
                warn(f"{name}: {problem}")
    raise typer.Exit(int(failed))
