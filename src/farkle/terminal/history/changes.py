"""Deleting a game and merging two names, each after asking."""

import sys

from farkle.app.history import people
from farkle.app.history.finding import find_id
from farkle.app.history.renewing import UNREADABLE
from farkle.engine.errors import FarkleError
from farkle.engine.text import printable
from farkle.store.database import Database
from farkle.store.games import delete_game
from farkle.store.merges import all_merges
from farkle.store.summaries import load_summary
from farkle.terminal.console import print_json
from farkle.terminal.history.games import question


def delete(database: Database, game: str, *, ask: bool, as_json: bool) -> None:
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


def merge(database: Database, name: str, into: str | None, *, ask: bool, as_json: bool) -> None:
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


def _agreed(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
