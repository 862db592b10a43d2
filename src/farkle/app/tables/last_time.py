"""The owner's earlier games, as a start for their next."""

from collections.abc import Callable
from contextlib import suppress

from farkle.app.tables.state import State
from farkle.engine.records.record import Record, replay
from farkle.store import games, tables
from farkle.store.database import Database, StoreError

_GAMES_SEARCHED = 50


def last_game(database: Database) -> Record | None:
    """The game whose people and rules are offered. If it is damaged, nothing is."""
    with suppress(StoreError), database.reading() as sql:
        return games.owners_last_game(sql)
    return None


def people_of(record: Record) -> list[str]:
    """Everyone who took part but the bots, latecomers too."""
    seated = (player for player in replay(record).game.seated if player.name not in record.bots)
    return [name for player in seated for name in record.teams.get(player.name, (player.name,))]


def unfinished(database: Database, wanted: Callable[[Record], bool]) -> list[Record]:
    """Games that were begun and can be carried on, the likeliest first."""
    found = []
    with database.reading() as sql:
        for game_id in games.unfinished_games(sql, _GAMES_SEARCHED):
            with suppress(StoreError):  # one damaged game must not stop every other
                record = games.load_game(sql, game_id)
                if record and _was_played(record) and wanted(record):
                    found.append(record)
    return found


def discard_if_unplayed(database: Database, state: State) -> bool:
    """Whether nobody has played. Such a game would only clutter the history, and goes."""
    match = state.begun
    if _was_played(match.record):
        return False
    if not (match.redo or state.setup.hosts):
        with suppress(StoreError), database.writing() as sql:
            if tables.table_seq(sql, state.code) == state.seq:
                games.delete_game(sql, str(match.record.id))
    return True


def _was_played(record: Record) -> bool:
    return bool(record.moves or record.carried_over)
