"""Games in the database: each is its record."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import compress, count, repeat
from operator import sub
from typing import Any
from uuid import uuid4

from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.play.game import make
from farkle.engine.play.steps import Step
from farkle.engine.records.reading import with_extras
from farkle.engine.records.record import AUTHOR_FIELDS, Record, in_common
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store import people
from farkle.store.database import Sql, StoreError, column, value
from farkle.store.groups import HOME

#: To one game, unless it is the owner's. An evening's game has a few hundred.
MOST_CHANGES = 50_000
#: The columns that hold all of a record but its id and moves.
_HEADING = "started, dice, players, bots, rules, extras"
_LATEST_FIRST = "ORDER BY played DESC, touched DESC, number DESC"
#: A game's moves and their authors, with tabs between: many rows are slower to read.
#: They come in the order of the table's only key, which is by place.
_MOVES = """SELECT group_concat(move, '\t'), group_concat(coalesce(author, ''), '\t')
    FROM moves WHERE game = ?"""
_PUT_MOVE = "REPLACE INTO moves VALUES (?, ?, ?, ?)"
_FILED = "SELECT group_id, file_id FROM games WHERE id = ?"
_GONE = say("There is no such game. It may have been deleted.")
#: A group's games have the same few players and looks. Never change what it gives.
parsed = lru_cache(maxsize=1024)(json.loads)


class NoSuchGame(NotFound):
    def __init__(self, message: str = _GONE, code: str = "no_such_game") -> None:
        super().__init__(message, code)


def new_id() -> str:
    return uuid4().hex[:12]


def stamped(record: Record) -> Record:
    """The record with an id and a starting time, if it had none."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    return replace(record, id=record.id or new_id(), started=record.started or now)


def add_game(
    sql: Sql, group: str, record: Record, *, finished: bool, file_id: str | None = None
) -> None:
    """Store a new game, whose record is already stamped."""
    file_id = file_id or record.id
    added = sql.execute(
        f"INSERT INTO games (group_id, id, file_id, touched, revision, finished, {_HEADING})"
        " VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?)",
        (group, record.id, file_id, time.time(), finished, *_heading(record)),
    )
    sql.execute("DELETE FROM deleted_games WHERE (group_id, id) = (?, ?)", (group, file_id))
    # Most moves are a person's whole step, and one statement writes them sooner than many.
    moves = added.lastrowid, json.dumps(record.moves, ensure_ascii=False)
    sql.execute("INSERT INTO moves SELECT ?, key, value, 'person' FROM json_each(?)", moves)
    rows = _rows(added.lastrowid, record.steps, 0)
    sql.executemany(_PUT_MOVE, [row for row in rows if row[3] != "person"])


def update_game(sql: Sql, old: Record, new: Record, *, finished: bool) -> None:
    """Bring a stored game from `old` to `new`, writing only what differs."""
    query = """SELECT number, finished, revision, group_id, (
        SELECT coalesce(max(place) + 1, 0) FROM moves WHERE game = number
    ) FROM games WHERE id = ?"""
    if (row := sql.execute(query, (new.id,)).fetchone()) is None:
        raise damaged(new.id)
    number, was_finished, revision, group, stored_moves = row
    if revision > MOST_CHANGES and group != HOME:
        raise FarkleError(say("This game has grown too long. Start a new one."), "too_long")
    sql.execute(
        "UPDATE games SET touched = ?, revision = revision + 1 WHERE number = ?",
        (time.time(), number),
    )
    if finished != was_finished:  # Apart, so that an ordinary move does not rewrite the index too.
        sql.execute("UPDATE games SET finished = ? WHERE number = ?", (finished, number))
    same = len(old.steps)
    if new.steps[:same] != old.steps:
        same = in_common(old.steps, new.steps)
    gone, added = old.steps[same:], new.steps[same:]
    if not new.has_heading_of(old) or any(s.rules for s in (*gone, *added)):
        sql.execute(
            f"UPDATE games SET ({_HEADING}) = (?, ?, ?, ?, ?, ?) WHERE number = ?",
            (*_heading(new), number),
        )
    place = stored_moves - sum(len(step.moves) for step in gone)
    rows, stale = list(_rows(number, added, place)), set(_rows(number, gone, place))
    if len(stale) > len(rows):
        sql.execute("DELETE FROM moves WHERE game = ? AND place >= ?", (number, place + len(rows)))
    if gone and not added:
        note_undone(sql, str(new.id), place, "".join(gone[0].moves[:1]))
    sql.executemany(_PUT_MOVE, [row for row in rows if row not in stale])


def note_undone(sql: Sql, game_id: str, place: int, move: str) -> None:
    """So that an import asks before it brings the step back. A change of rules has no move."""
    sql.execute("INSERT OR IGNORE INTO undone VALUES (?, ?, ?)", (game_id, place, move))


def undone(sql: Sql, game_id: str) -> list[tuple[int, str]]:
    return sql.execute("SELECT place, move FROM undone WHERE game = ?", (game_id,)).fetchall()


def mark_played(sql: Sql, game_id: str) -> None:
    """Make this the game that its group played last, even if the clock has gone back."""
    sql.execute(
        "UPDATE games SET played = max(?, 1 + (SELECT max(played) FROM games AS other"
        " WHERE other.group_id = games.group_id)) WHERE id = ?",
        (round(time.time() * 1000), game_id),
    )


def group_of(sql: Sql, game_id: str) -> str | None:
    row = sql.execute("SELECT group_id FROM games WHERE id = ?", (game_id,)).fetchone()
    return str(row[0]) if row else None


def file_id_of(sql: Sql, game_id: str) -> str | None:
    return next((file_id for _, file_id in sql.execute(_FILED, (game_id,))), None)


def filed_as(sql: Sql, group: str, file_id: str) -> str | None:
    """The id of the group's game that has this id in files."""
    query = "SELECT id FROM games WHERE (group_id, file_id) = (?, ?)"
    return next((game_id for (game_id,) in sql.execute(query, (group, file_id))), None)


def move_game(sql: Sql, game_id: str, group: str) -> None:
    """Its table goes with it, and it is summed up afresh as that group's."""
    was, names, moved = group_of(sql, game_id), people_in(sql, game_id), (group, game_id)
    sql.execute(
        "DELETE FROM summaries WHERE game = (SELECT number FROM games WHERE id = ?)", (game_id,)
    )
    _note_gone(sql, game_id)
    file_id = str(file_id_of(sql, game_id))
    sql.execute(
        "UPDATE games SET group_id = ?1, revision = revision + 1, file_id = ?3 WHERE id = ?2",
        (*moved, file_id if filed_as(sql, group, file_id) in (None, game_id) else new_id()),
    )
    sql.execute("UPDATE tables SET group_id = ?, seq = seq + 1 WHERE game = ?", moved)
    sql.execute(f"DELETE FROM deleted_games WHERE (group_id, id) = ({_FILED})", (game_id,))
    people.forget_unless_seen(sql, str(was), names)


def people_in(sql: Sql, game_id: str) -> list[str]:
    """Whom a game has brought into its group, from its table or its summary."""
    return column(
        sql,
        "SELECT name FROM games JOIN results ON game = number WHERE id = ?1 AND bot IS NULL"
        " UNION SELECT key FROM games, json_each(iif(json_valid(avatars), avatars, '{}'))"
        " WHERE games.id = ?1",
        game_id,
    )


def played_at(sql: Sql, group: str, code: str) -> list[str]:
    """Ids of a group's games at one table."""
    return column(sql, "SELECT id FROM games WHERE (group_id, table_code) = (?, ?)", group, code)


def load_game(sql: Sql, game_id: str) -> Record | None:
    return _read(game_id, row)[0] if (row := game_row(sql, game_id)) else None


def load_for_file(sql: Sql, game_id: str) -> tuple[Record, list[int]]:
    """The record, with steps only as far as a file needs them, and the length of each real step."""
    return _read(game_id, game_row(sql, game_id), every_step=False)


def game_row(sql: Sql, game_id: str) -> tuple[Any, ...]:
    """All of a record, as it is stored. Empty if there is no such game."""
    rows = sql.execute(f"SELECT number, {_HEADING} FROM games WHERE id = ?", (game_id,))
    number, *heading = rows.fetchone() or [None]
    return (*heading, *sql.execute(_MOVES, (number,)).fetchone()) if heading else ()


def _read(game_id: str, row: tuple[Any, ...], every_step: bool = True) -> tuple[Record, list[int]]:
    try:
        started, dice, players, bots, rules, extras, *texts = row
        moves, authors = (() if text is None else tuple(text.split("\t")) for text in texts)
        bounds, given = [*compress(count(), authors), len(moves)], parsed(extras)
        if bounds[0] or len(authors) != len(moves):
            raise damaged(game_id)
        if every_step or "rule_changes" in given or not AUTHOR_FIELDS.keys().isdisjoint(authors):
            pieces = map(moves.__getitem__, map(slice, bounds, bounds[1:]))
            fields = zip(pieces, filter(None, authors), repeat(None), repeat(None))
            steps = tuple(map(make, repeat(Step), fields))
        else:
            steps = (Step(moves),) if moves else ()
        heading = tuple(parsed(players)), stored_rules(rules), None, game_id, started, dice
        record = Record(*heading, bots={**parsed(bots)}, steps=steps)
        record = record if given == {} else with_extras(record, steps, given)
    except (ValueError, TypeError, LookupError, AttributeError, FarkleError):
        raise damaged(game_id) from None
    return record, list(map(sub, bounds[1:], bounds))


def stored_record(sql: Sql, game_id: str) -> Record:
    record = load_game(sql, game_id)
    if record is None:
        raise NoSuchGame
    return record


def colours(sql: Sql, game_id: str) -> list[int]:
    """By player id, as at the table. There are none for a game that was not played here."""
    return list(json.loads(value(sql, "SELECT colours FROM games WHERE id = ?", game_id) or "[]"))


def avatars(sql: Sql, game_id: str) -> dict[str, str]:
    """By name, team members too, as at the table."""
    return dict(json.loads(value(sql, "SELECT avatars FROM games WHERE id = ?", game_id) or "{}"))


def set_looks(sql: Sql, game_id: str, colours: list[int], avatars: Mapping[str, str]) -> None:
    looks = json.dumps(colours), json.dumps(avatars)
    sql.execute("UPDATE games SET (colours, avatars) = (?, ?) WHERE id = ?", (*looks, game_id))


def delete_game(sql: Sql, group: str, game_id: str) -> bool:
    """Remove a game, and the table that it is on. False if the group had none."""
    if found := group_of(sql, game_id) == group:
        names = people_in(sql, game_id)
        _note_gone(sql, game_id)
        sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
        people.forget_unless_seen(sql, group, names)
    return found


def ids_in(sql: Sql, group: str) -> list[str]:
    return column(sql, "SELECT id FROM games WHERE group_id = ?", group)


def erase(sql: Sql, ids: Sequence[str]) -> None:
    """Remove games that leave no group behind to miss them."""
    sql.executemany("DELETE FROM games WHERE id = ?", zip(ids))


def _note_gone(sql: Sql, game_id: str) -> None:
    """So that an import asks before it brings the game back to its group."""
    sql.execute(
        f"REPLACE INTO deleted_games {_FILED} AND group_id IN (SELECT id FROM groups)", (game_id,)
    )


def note_deleted(sql: Sql, group: str, file_id: str) -> None:
    """A game that was deleted elsewhere. One that is here is not noted."""
    if not filed_as(sql, group, file_id):
        sql.execute("REPLACE INTO deleted_games VALUES (?, ?)", (group, file_id))


def was_deleted(sql: Sql, group: str, file_id: str) -> bool:
    query = "SELECT 1 FROM deleted_games WHERE (group_id, id) = (?, ?)"
    return bool(value(sql, query, group, file_id))


def deleted_ids(sql: Sql, group: str) -> list[str]:
    return column(sql, "SELECT id FROM deleted_games WHERE group_id = ? ORDER BY id", group)


def unfinished_games(sql: Sql, group: str, limit: int) -> list[str]:
    """Ids of games that can be carried on, the one played last first."""
    query = f"SELECT id FROM games WHERE group_id = ? AND NOT finished {_LATEST_FIRST} LIMIT ?"
    return column(sql, query, group, limit)


def last_played(sql: Sql, group: str) -> str | None:
    query = f"SELECT id FROM games WHERE group_id = ? {_LATEST_FIRST} LIMIT 1"
    return next(iter(column(sql, query, group)), None)


def rules_json(rules: Rules) -> str:
    return json.dumps(rules.to_dict())


@lru_cache(maxsize=1024)  # A group's sets are all read in turn, and it may have 200.
def stored_rules(text: str) -> Rules:
    return read_rules(json.loads(text))


def damaged(game_id: str | None) -> StoreError:
    return StoreError(say("The stored game {game} is damaged.", game=str(game_id)), "damaged")


def _heading(record: Record) -> tuple[str | None, ...]:
    players = json.dumps(record.players), json.dumps(dict(record.bots))
    extras = {k: v for k, v in record.extras().items() if k not in AUTHOR_FIELDS.values()}
    return record.started, record.dice, *players, rules_json(record.rules), json.dumps(extras)


def _rows(number: int | None, steps: Sequence[Step], first: int) -> Iterator[tuple[Any, ...]]:
    moves, authors = list[str](), dict[int, str]()
    for step in steps:
        authors[len(moves)] = step.author
        moves += step.moves
    return zip(repeat(number), count(first), moves, map(authors.get, count()))
