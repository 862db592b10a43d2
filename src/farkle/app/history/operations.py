"""What can be asked of the history. All of it is for whoever runs the server."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from farkle.app.askers import Owner
from farkle.app.history import exporting, people, shapes, views
from farkle.app.history.finding import find_id
from farkle.app.history.importing import Report
from farkle.app.history.renewing import fetch
from farkle.app.operations import operation
from farkle.engine.errors import FarkleError
from farkle.engine.text import printable
from farkle.store import games
from farkle.store.summaries import revision_of

ExportKind = Literal["json", "csv"]

#: A page waits for this many games to be summarised. With more, it shows what it has and says so.
WAITED_FOR = 30


@operation
async def past_games(owner: Owner, page: int = 1) -> shapes.GameList:
    """A page of games, the latest first."""
    uncounted = await owner.app.summaries.catch_up(WAITED_FOR)
    importing = owner.app.imports.running()
    return await owner.app.read(lambda sql: views.game_list(sql, page, uncounted, importing))


@operation
async def past_game(owner: Owner, game: str) -> shapes.PastGame:
    """A game by its id, the start of that, or "last"."""
    with owner.app.database.reading() as sql:
        game_id = find_id(sql, game)
    summary = await owner.app.summaries.of(game_id)
    return await owner.app.read(
        lambda sql: views.past_game(sql, game_id, fetch(sql, game_id).record, summary)
    )


@operation
def delete_game(owner: Owner, game: str) -> None:
    """A table that holds it closes."""
    with owner.app.database.writing() as sql:
        if not games.delete_game(sql, game):
            raise games.NoSuchGame
    owner.app.tables.refresh()


@operation
async def statistics(owner: Owner, page: int = 1) -> shapes.GroupStatistics:
    uncounted = await owner.app.summaries.catch_up(WAITED_FOR)
    return await owner.app.read(lambda sql: views.group_statistics(sql, page, uncounted))


@operation
async def player_statistics(owner: Owner, name: str, bot: str = "") -> shapes.PlayerStatistics:
    uncounted = await owner.app.summaries.catch_up(WAITED_FOR)
    return await owner.app.read(lambda sql: views.player_statistics(sql, name, bot, uncounted))


@operation
async def merge(owner: Owner, name: str, into: str, warn: bool = False) -> None:
    """Count one person's games as another's. With `warn`, not if they have played each other."""

    def change() -> None:
        with owner.app.database.writing() as sql:
            if warn and (warning := people.merge_warning(sql, name, into)):
                raise FarkleError(warning, "played_together")
            people.merge(sql, name, into)

    await owner.app.summaries.catch_up()
    await owner.app.when_free(change)


@operation
def unmerge(owner: Owner, name: str) -> None:
    with owner.app.database.writing() as sql:
        people.unmerge(sql, name)


@operation
def import_progress(owner: Owner, id: int) -> shapes.ImportProgress:
    return owner.app.imports.find(id).progress


@operation
def replace_game(owner: Owner, id: int, game: str) -> None:
    """Take an import's differing copy of a game. A table that holds the stored one closes."""
    conflicts = owner.app.imports.find(id).conflicts
    if game not in conflicts:
        raise games.NoSuchGame
    with owner.app.database.writing() as sql:
        conflicts[game].replace(sql)
    del conflicts[game]
    owner.app.tables.refresh()


# These three carry files, which each adapter moves in a way of its own.


def begin_import(owner: Owner, data: bytes, name: str = "") -> shapes.ImportProgress:
    return owner.app.imports.begin(data, printable(name)[:200], asking=True).progress


async def import_whole(owner: Owner, data: bytes) -> Report:
    begun = owner.app.imports.begin(data, "")
    await asyncio.shield(begun.task)
    if begun.failure:
        raise begun.failure
    return begun.importer.report


@dataclass(frozen=True)
class Export:
    name: str
    #: Slow to draw from, so do that away from the tables.
    pieces: Iterator[str]


def export(owner: Owner, kind: ExportKind, game: str | None, *, semicolons: bool) -> Export:
    """Every game, or one by its whole id."""
    database = owner.app.database
    with database.reading() as sql:
        if game is not None and revision_of(sql, game) is None:
            raise games.NoSuchGame

    def pieces() -> Iterator[str]:
        with database.snapshot() as sql:
            if kind == "csv":
                yield from exporting.as_csv(sql, game, ";" if semicolons else ",")
            else:
                yield from exporting.as_records(sql, game)

    name = re.sub(r"[^A-Za-z0-9-]", "_", game or str(date.today()))
    return Export(f"farkle-{name}.{kind}", pieces())
