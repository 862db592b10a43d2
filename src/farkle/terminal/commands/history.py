"""`farkle history`, `stats`, `export` and `import`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from farkle.engine.errors import FarkleError
from farkle.engine.text import printable
from farkle.terminal.console import console, print_json
from farkle.terminal.options import JsonOption
from farkle.terminal.words import counted

if TYPE_CHECKING:
    from farkle.store.database import Database

app = typer.Typer()

LISTED_GAMES = 20

GameArgument = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help='A game\'s id, the start of it, or "last".')
]

HISTORY_EXAMPLES = """\b
Examples:
  farkle history
  farkle history last
  farkle history 3fa9 --resume
  farkle history 3fa9 --delete
"""
STATS_EXAMPLES = """\b
Examples:
  farkle stats
  farkle stats Ann
  farkle stats Annie --merge-into Ann
  farkle stats Annie --unmerge
"""
EXPORT_EXAMPLES = """\b
Examples:
  farkle export -o games.json
  farkle export -o games.csv
  farkle export last > friday.json
"""
IMPORT_EXAMPLES = """\b
Examples:
  farkle import games.json
  farkle import friday.json saturday.csv
"""


@app.command(epilog=HISTORY_EXAMPLES)
def history(
    game: GameArgument = None,
    everything: Annotated[
        bool, typer.Option("--all", help=f"List every game, not the latest {LISTED_GAMES}.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with GAME here.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete GAME, after asking.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Past games, or one with its sheet and race."""
    from farkle.app.history import find_record
    from farkle.app.history.summary import summarise
    from farkle.store import catalogue
    from farkle.terminal.history import answers, games

    if (delete or resume) and (game is None or delete == resume):
        raise FarkleError("Write either GAME --resume, or GAME --delete.")
    if resume and game is not None:
        _resume(game)
        return
    with _opened() as database:
        if game is None:
            with database.reading() as sql:
                listed = catalogue.list_games(sql, -1 if everything else LISTED_GAMES)
                total = catalogue.count_games(sql)
            if as_json:
                print_json(answers.game_list(listed, total))
            else:
                console().print(games.game_list(listed, total))
        elif delete:
            _delete(database, game, ask=not yes, as_json=as_json)
        else:
            record = find_record(database, game)
            if as_json:
                print_json(answers.one_game(record, summarise(record)))
            else:
                with database.reading() as sql:
                    saved = catalogue.readable_sets(sql)
                console().print(games.one_game(record, summarise(record), saved, console().width))


def _resume(game: str) -> None:
    from farkle.app.history import find_record
    from farkle.engine.records.record import replay
    from farkle.store.database import Database
    from farkle.terminal.game import evening
    from farkle.terminal.game.setup import Wishes

    with Database() as database:
        record = find_record(database, game)
        if replay(record).game.over:
            raise FarkleError(f"The game {record.id} is over.")
    evening.play(Wishes(game=record.id), plain=False)


def _delete(database: "Database", game: str, *, ask: bool, as_json: bool) -> None:
    from farkle.app.history.finding import find_id
    from farkle.app.history.keeping import UNREADABLE
    from farkle.store.games import delete_game
    from farkle.store.summaries import load_summary
    from farkle.terminal.history.games import question

    with database.reading() as sql:
        game_id = find_id(sql, game)
        summary = load_summary(sql, game_id) or UNREADABLE
    if ask and not _agreed(question(game_id, summary)):
        raise FarkleError("Nothing was deleted.")
    with database.writing() as sql:
        delete_game(sql, game_id)
    if as_json:
        print_json({"deleted": game_id})
    else:
        print(f"Deleted the game {game_id}.")


@app.command(epilog=STATS_EXAMPLES)
def stats(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="One player, with head to head.")
    ] = None,
    into: Annotated[
        str | None,
        typer.Option("--merge-into", metavar="OTHER", help="Count NAME's games as OTHER's."),
    ] = None,
    unmerge: Annotated[bool, typer.Option("--unmerge", help="Count NAME apart again.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Merge without asking.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Wins, records and tonight's tally."""
    from farkle.app.history import people, statistics
    from farkle.terminal.history import answers, figures

    if (into is not None or unmerge) and (name is None or (into is not None and unmerge)):
        raise FarkleError("Write either NAME --merge-into OTHER, or NAME --unmerge.")
    with _opened() as database:
        if name is None:
            with database.reading() as sql:
                group = statistics.group(sql)
            if as_json:
                print_json(answers.everyone(group))
            else:
                console().print(figures.everyone(group))
        elif into is not None or unmerge:
            _merge(database, name, into, ask=not yes and sys.stdin.isatty(), as_json=as_json)
        else:
            with database.reading() as sql:
                career = statistics.career(sql, people.find_person(sql, name))
            if as_json:
                print_json(answers.one_player(career))
            else:
                console().print(figures.one_player(career))


def _merge(database: "Database", name: str, into: str | None, *, ask: bool, as_json: bool) -> None:
    from farkle.app.history import people
    from farkle.store.merges import all_merges

    with database.reading() as sql:
        warning = into is not None and people.merge_warning(sql, name, into)
    if warning and not ask:
        print(f"farkle: {warning}", file=sys.stderr)
    elif warning and not _agreed(f"{warning} Merge them anyway?"):
        raise FarkleError("Nothing was merged.")
    with database.writing() as sql:
        if into is None:
            told = f"{printable(name)} no longer counts as {people.unmerge(sql, name)}."
        else:
            old, new = people.merge(sql, name, into)
            told = f'{old} now counts as {new}. To undo: farkle stats "{old}" --unmerge'
        merges = all_merges(sql)
    if as_json:
        print_json({"merges": merges})
    else:
        print(told)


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
) -> None:
    """Write every game, or one, as records or CSV."""
    from farkle.app.history import exporting
    from farkle.app.history.finding import find_id
    from farkle.store.catalogue import count_games
    from farkle.store.database import Database
    from farkle.terminal.history.output import to_file, to_stdout

    # No summaries are brought up to date, so that games can be rescued from a full disk.
    with Database() as database, database.snapshot() as sql:
        game_id = None if game is None else find_id(sql, game)
        if as_csv or semicolons or (output and output.suffix.lower() == ".csv"):
            pieces = exporting.as_csv(sql, game_id, ";" if semicolons else ",")
        else:
            pieces = exporting.as_records(sql, game_id)
        if output is None or str(output) == "-":
            to_stdout(pieces)
        elif output.resolve() == database.path.resolve():
            raise FarkleError("That file is where the games are kept. Choose another.")
        else:
            to_file(pieces, output, overwrite=force)
            games = counted(1 if game_id else count_games(sql), "game")
            print(f"Wrote {games} to {printable(str(output))}.")


@app.command("import", epilog=IMPORT_EXAMPLES)
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Records or exports.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Take a copy that differs from the stored game.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add games from records and exports."""
    from farkle.app.history.importing import Report, import_data
    from farkle.app.history.reading import MAX_IMPORT_BYTES
    from farkle.store.files import BadFile, read_bytes

    failed = False
    with _opened() as database:
        for path in files:
            name = printable(str(path))
            try:
                data = read_bytes(path, MAX_IMPORT_BYTES)
                report = import_data(database, data, replace=replace)
            except BadFile as error:
                report = Report(problems=[str(error).removeprefix(f"{name}: ")])
            failed = failed or bool(report.problems)
            if as_json:
                print_json({"file": name, **vars(report)})
                continue
            for line in filter(None, [report.told, *report.notes]):
                print(f"{name}: {line}", flush=True)
            for problem in report.problems:
                print(f"farkle: {name}: {printable(problem)}", file=sys.stderr)
    if failed:
        raise typer.Exit(1)


def _agreed(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


@contextmanager
def _opened() -> Iterator["Database"]:
    from farkle.app.history.keeping import catch_up
    from farkle.store.database import Database

    with Database() as database:
        catch_up(database)
        yield database
