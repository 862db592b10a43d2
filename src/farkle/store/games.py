"""Games in the database: each is its record."""

import json
import time
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from uuid import uuid4

from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.records.record import Record
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store.database import Sql, StoreError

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
    setting = (record.dice, *_people(record), rules_json(record.rules))
    added = sql.execute(
        "INSERT INTO games (id, started, touched, revision, finished, dice, players, bots, rules)"
        " VALUES (?, ?, ?, 1, ?, ?, ?, ?, ?)",
        (record.id, record.started, time.time(), finished, *setting),
    )
    _add_moves(sql, added.lastrowid, record, 0)


def update_game(sql: Sql, old: Record, new: Record, *, finished: bool) -> None:
    """Bring a stored game from `old` to `new`, writing only what differs."""
    stored = sql.execute("SELECT number, finished FROM games WHERE id = ?", (new.id,))
    if (row := stored.fetchone()) is None:
        raise _damaged(new.id)
    number, was_finished = row
    sql.execute(
        "UPDATE games SET touched = ?, revision = revision + 1 WHERE number = ?",
        (time.time(), number),
    )
    if finished != was_finished:  # Apart, so that an ordinary move does not rewrite the index too.
        sql.execute("UPDATE games SET finished = ? WHERE number = ?", (finished, number))
    if (old.players, old.bots) != (new.players, new.bots):
        sql.execute(
            "UPDATE games SET players = ?, bots = ? WHERE number = ?", (*_people(new), number)
        )
    same = len(old.moves)
    if new.moves[:same] != old.moves:
        pairs = enumerate(zip(old.moves, new.moves, strict=False))
        same = next((place for place, (was, now) in pairs if was != now), len(new.moves))
        sql.execute("DELETE FROM moves WHERE game = ? AND place >= ?", (number, same))
    _add_moves(sql, number, new, same)


def load_game(sql: Sql, game_id: str) -> Record | None:
    row = sql.execute(
        "SELECT number, started, dice, players, bots, rules FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return None
    number, started, dice, players, bots, rules = row
    moves = sql.execute("SELECT move FROM moves WHERE game = ? ORDER BY place", (number,))
    try:
        return Record(
            tuple(json.loads(players)),
            stored_rules(rules),
            tuple(move for (move,) in moves),
            game_id,
            started,
            dice,
            json.loads(bots),
        )
    except (ValueError, TypeError, FarkleError):
        raise _damaged(game_id) from None


def delete_game(sql: Sql, game_id: str) -> bool:
    """Remove a game, and the table that it is on. False if there was none."""
    return sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount > 0


def unfinished_games(sql: Sql, limit: int) -> list[str]:
    """Ids of games that can be carried on, the one played last first."""
    rows = sql.execute(
        "SELECT id FROM games WHERE NOT finished ORDER BY touched DESC LIMIT ?", (limit,)
    )
    return [game_id for (game_id,) in rows]


def latest_game(sql: Sql) -> Record | None:
    """The game stored last, whose people and rules are offered for the next."""
    row = sql.execute("SELECT id FROM games ORDER BY number DESC LIMIT 1").fetchone()
    return load_game(sql, row[0]) if row else None


def rules_json(rules: Rules) -> str:
    return json.dumps(rules.to_stored())


@lru_cache(maxsize=64)
def stored_rules(text: str) -> Rules:
    return read_rules(json.loads(text))


def _damaged(game_id: str | None) -> StoreError:
    return StoreError(say("The stored game {game} is damaged.", game=str(game_id)), "damaged")


def _people(record: Record) -> tuple[str, str]:
    return json.dumps(record.players), json.dumps(dict(record.bots))


def _add_moves(sql: Sql, number: int | None, record: Record, first: int) -> None:
    sql.executemany(
        "INSERT INTO moves VALUES (?, ?, ?)",
        ((number, place, move) for place, move in enumerate(record.moves[first:], first)),
    )
