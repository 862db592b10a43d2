"""What each game came to, kept beside it so that history never replays them all.

A move leaves its game's summary alone. The summary names the revision that it was made
from, and whoever reads history first renews those that are out of date.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter
from typing import Literal, NamedTuple

from farkle.engine.names import name_key
from farkle.engine.records.record import DiceKind
from farkle.engine.records.sheet import Entry
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store.database import Sql

Status = Literal["finished", "unfinished", "damaged"]
FACE_COLUMNS = ("ones", "twos", "threes", "fours", "fives", "sixes")


class Person(NamedTuple):
    """Someone who plays. A bot is known by its name and its kind together."""

    name: str
    bot: str | None = None

    @property
    def key(self) -> str:
        # No name holds a tab.
        return f"{name_key(self.name)}\t{self.bot}" if self.bot else name_key(self.name)

    @property
    def label(self) -> str:
        return say("{name} ({kind} bot)", name=self.name, kind=self.bot) if self.bot else self.name

    def __str__(self) -> str:
        return self.label


class Result(NamedTuple):
    """One person's game."""

    player: int
    name: str
    bot: str | None
    score: int
    #: 1 for the winners, with leavers last; None until the end.
    place: int | None
    stayed: bool
    turns: int
    banked: int
    farkles: int
    best_turn: int
    biggest_loss: int
    farkle_run: int
    #: For a winner, the furthest behind that they began a turn, and their lead at the end.
    comeback: int
    margin: int
    #: The score, if it can be a record: a team's or one that a stand-in helped with cannot.
    own_score: int
    #: There was nobody to beat, so first place is no win.
    alone: bool
    colour: int
    #: The team whose `player`, `score` and `place` these are.
    team: str | None
    #: How often each face came up for them, with screen dice.
    faces: tuple[int, ...]

    @property
    def person(self) -> Person:
        return Person(self.name, self.bot)

    @property
    def won(self) -> bool:
        return self.place == 1


@dataclass(frozen=True)
class Summary:
    state: Status
    rounds: int
    #: In seat order, with one for each member of a team.
    results: tuple[Result, ...]
    sheet: tuple[Entry, ...]
    #: How the game began. That of a shorter copy is a prefix of it.
    opening: str

    @property
    def seats(self) -> list[Result]:
        return _seats(self.results)


class Listed(NamedTuple):
    """A line of the history. A game too damaged to read has no rules and no results."""

    id: str
    started: str
    dice: DiceKind
    rules: Rules | None
    state: Status
    rounds: int
    results: tuple[Result, ...]

    @property
    def seats(self) -> list[Result]:
        return _seats(self.results)


def _seats(results: Iterable[Result]) -> list[Result]:
    """A result for each column of the sheet, so a team's under the team's name."""
    seats = (r._replace(name=r.team, bot=None) if r.team else r for r in results)
    return list({seat.player: seat for seat in seats}.values())


_RESULT = ", ".join((*Result._fields[:-1], *FACE_COLUMNS))
_as_row = attrgetter(*(field.name for field in fields(Entry)))


def out_of_date(sql: Sql) -> list[str]:
    """Ids of the games whose summary is missing or behind, the newest first."""
    rows = sql.execute(
        "SELECT id FROM games LEFT JOIN summaries ON game = number"
        " WHERE summaries.revision IS NOT games.revision ORDER BY number DESC"
    )
    return [game_id for (game_id,) in rows]


def revision_of(sql: Sql, game_id: str) -> int | None:
    row = sql.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchone()
    return int(row[0]) if row else None


def save_summary(sql: Sql, game_id: str, revision: int | None, summary: Summary) -> None:
    """Keep a summary made at `revision`, or with None, of the game as it stands."""
    row = sql.execute(
        "SELECT number, revision, started FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return
    game, moment = row[0], moment_of(row[2])
    sql.execute("DELETE FROM summaries WHERE game = ?", (game,))
    sql.execute(
        "INSERT INTO summaries VALUES (?, ?, ?, ?, ?)",
        (game, revision or row[1], moment, summary.rounds, summary.state),
    )
    entries = list(map(_as_row, summary.sheet))
    sql.execute(
        "INSERT INTO sheets VALUES (?, ?, ?)",
        (game, summary.opening, json.dumps(entries, separators=(",", ":"))),
    )
    sql.executemany(
        f"INSERT INTO results (person, spelling, moment, game, seat, {_RESULT})"
        " VALUES (coalesce((SELECT person FROM merges WHERE spelling = ?1), ?1), ?1"
        f"{', ?' * (len(Result._fields) + 8)})",
        (
            (result.person.key, moment, game, seat, *result[:-1], *result.faces)
            for seat, result in enumerate(summary.results)
        ),
    )


def load_summary(sql: Sql, game_id: str) -> Summary | None:
    """A game's summary, unless it is out of date or damaged."""
    row = sql.execute(
        "SELECT number, state, rounds, entries, opening FROM games"
        " JOIN summaries ON game = number AND summaries.revision = games.revision"
        " JOIN sheets USING (game) WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    game, state, rounds, entries, opening = row
    results = results_of(sql, game)
    try:
        sheet = tuple(Entry(*entry) for entry in json.loads(entries))
    except (ValueError, TypeError):
        return None
    whole = {entry.player for entry in sheet} <= {result.player for result in results}
    return Summary(state, rounds, results, sheet, opening) if whole else None


def results_of(sql: Sql, game: int) -> tuple[Result, ...]:
    rows = sql.execute(f"SELECT {_RESULT} FROM results WHERE game = ? ORDER BY seat", (game,))
    return tuple(Result._make((*row[:-6], row[-6:])) for row in rows)


def moment_of(started: str) -> float:
    try:
        return datetime.fromisoformat(started).timestamp()
    except (ValueError, TypeError):  # a damaged game still has a line in the history
        return 0.0
