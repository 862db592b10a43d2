"""Bringing the stored summaries up to date."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from farkle.app.history.summary import summarise
from farkle.engine.errors import FarkleError
from farkle.engine.records.record import Record, first_game
from farkle.store import games, summaries
from farkle.store.database import Database, Sql
from farkle.store.summaries import Summary

UNREADABLE = Summary("damaged", 0, (), (), "")


class Fetched(NamedTuple):
    """A stored game to be summarised. It has no record if it cannot be read."""

    id: str
    revision: int | None
    record: Record | None
    colours: Sequence[int] = ()


def catch_up(database: Database) -> None:
    """Summarise the games that were played since history was last read."""
    with database.reading() as sql:
        behind = summaries.out_of_date(sql)
    for game_id in behind:
        with database.reading() as sql:
            game = fetch(sql, game_id)
        save(database, game, *summarise_all([game]))


def fetch(sql: Sql, game_id: str) -> Fetched:
    revision = summaries.revision_of(sql, game_id)
    try:
        if record := games.load_game(sql, game_id):
            first_game(record)
        return Fetched(game_id, revision, record, games.colours(sql, game_id))
    except (FarkleError, ValueError, TypeError):
        return Fetched(game_id, revision, None)


def summarise_all(fetched: Iterable[Fetched]) -> list[Summary]:
    return [summarise(game.record, game.colours) if game.record else UNREADABLE for game in fetched]


def save(database: Database, game: Fetched, summary: Summary) -> None:
    if game.revision is not None:
        with database.writing() as sql:
            summaries.save_summary(sql, game.id, game.revision, summary)
