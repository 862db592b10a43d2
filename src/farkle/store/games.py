"""Games in the database: each is its record."""

import json
import time
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from uuid import uuid4

from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.records.extras import with_extras
from farkle.engine.records.record import Record
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store.database import Sql, StoreError

#: The columns that hold all of a record but its id and moves.
_HEADING = "started, dice, players, bots, rules, extras"
_GONE = say("There is no such game. It may have been deleted.")


class NoSuchGame(NotFound):
    def __init__(self, message: str = _GONE, code: str = "no_such_game") -> None:
        super().__init__(message, code)


def stamped(record: Record) -> Record:
    """The record with an id and a starting time, if it had none."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    return replace(record, id=record.id or uuid4().hex[:12], started=record.started or now)


def add_game(sql: Sql, record: Record, *, finished: bool) -> None:
    """Store a new game, whose record is already stamped."""
    added = sql.execute(
        f"INSERT INTO games (id, touched, revision, finished, {_HEADING})"
        " VALUES (?, ?, 1, ?, ?, ?, ?, ?, ?, ?)",
        (record.id, time.time(), finished, *_heading(record)),
    )
    _add_moves(sql, added.lastrowid, record, 0)


def update_game(sql: Sql, old: Record, new: Record, *, finished: bool) -> None:
    """Bring a stored game from `old` to `new`, writing only what differs."""
    stored = sql.execute("SELECT number, finished FROM games WHERE id = ?", (new.id,))
    if (row := stored.fetchone()) is None:
        raise damaged(new.id)
    number, was_finished = row
    sql.execute(
        "UPDATE games SET touched = ?, revision = revision + 1 WHERE number = ?",
        (time.time(), number),
    )
    if finished != was_finished:  # Apart, so that an ordinary move does not rewrite the index too.
        sql.execute("UPDATE games SET finished = ? WHERE number = ?", (finished, number))
    if vars(old) | {"moves": ()} != vars(new) | {"moves": ()}:
        sql.execute(
            f"UPDATE games SET ({_HEADING}) = (?, ?, ?, ?, ?, ?) WHERE number = ?",
            (*_heading(new), number),
        )
    same = len(old.moves)
    if new.moves[:same] != old.moves:
        pairs = enumerate(zip(old.moves, new.moves, strict=False))
        same = next((place for place, (was, now) in pairs if was != now), len(new.moves))
        sql.execute("DELETE FROM moves WHERE game = ? AND place >= ?", (number, same))
    _add_moves(sql, number, new, same)


def mark_played(sql: Sql, game_id: str, *, by_owner: bool) -> None:
    """Make this the game played last. It is counted, not timed, since a clock can go back."""
    sql.execute(
        "UPDATE games SET played = (SELECT max(played) FROM games) + 1, owners = owners OR ?"
        " WHERE id = ?",
        (by_owner, game_id),
    )


def load_game(sql: Sql, game_id: str) -> Record | None:
    row = sql.execute(f"SELECT number, {_HEADING} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    number, started, dice, players, bots, rules, extras = row
    moves = sql.execute("SELECT move FROM moves WHERE game = ? ORDER BY place", (number,))
    try:
        record = Record(
            tuple(json.loads(players)),
            stored_rules(rules),
            tuple(move for (move,) in moves),
            game_id,
            started,
            dice,
            json.loads(bots),
        )
        return with_extras(record, json.loads(extras))
    except (ValueError, TypeError, AttributeError, FarkleError):
        raise damaged(game_id) from None


def colours(sql: Sql, game_id: str) -> list[int]:
    """By player id, as at the table. There are none for a game that was not played here."""
    row = sql.execute("SELECT colours FROM games WHERE id = ?", (game_id,)).fetchone()
    return list(json.loads(row[0])) if row else []


def set_colours(sql: Sql, game_id: str, by_player: list[int]) -> None:
    sql.execute("UPDATE games SET colours = ? WHERE id = ?", (json.dumps(by_player), game_id))


def delete_game(sql: Sql, game_id: str) -> bool:
    """Remove a game, and the table that it is on. False if there was none."""
    return sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount > 0


def unfinished_games(sql: Sql, limit: int, *, owners_only: bool = False) -> list[str]:
    """Ids of games that can be carried on: the owner's first, and the one played last first."""
    rows = sql.execute(
        "SELECT id FROM games WHERE NOT finished AND owners >= ?"
        " ORDER BY owners DESC, played DESC, touched DESC LIMIT ?",
        (owners_only, limit),
    )
    return [game_id for (game_id,) in rows]


def owners_last_game(sql: Sql) -> Record | None:
    """The game whose people and rules are offered to the owner for their next."""
    row = sql.execute(
        "SELECT id FROM games WHERE owners ORDER BY played DESC, touched DESC LIMIT 1"
    ).fetchone()
    return load_game(sql, row[0]) if row else None


def rules_json(rules: Rules) -> str:
    return json.dumps(rules.to_stored())


@lru_cache(maxsize=64)
def stored_rules(text: str) -> Rules:
    return read_rules(json.loads(text))


def damaged(game_id: str | None) -> StoreError:
    return StoreError(say("The stored game {game} is damaged.", game=str(game_id)), "damaged")


def _heading(record: Record) -> tuple[str | None, ...]:
    people = json.dumps(record.players), json.dumps(dict(record.bots))
    extras = json.dumps(record.extras())
    return record.started, record.dice, *people, rules_json(record.rules), extras


def _add_moves(sql: Sql, number: int | None, record: Record, first: int) -> None:
    sql.executemany(
        "INSERT INTO moves VALUES (?, ?, ?)",
        ((number, place, move) for place, move in enumerate(record.moves[first:], first)),
    )
