"""What each game came to, kept beside it so that history never replays them all.

A move leaves its game's summary alone, and a trigger lists the game as `outdated`. Whoever reads
history first renews those. To have summaries made again, raise their games' revision.
"""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal

from farkle.engine.names import name_key
from farkle.engine.records.sheet import Entry, entry_row
from farkle.language.messages import say
from farkle.store.database import Sql, column
from farkle.store.games import avatars
from farkle.store.people import Animal, enrol

Status = Literal["finished", "unfinished", "damaged"]


@dataclass(frozen=True)
class Person:
    """Someone who plays. A bot is known by its name and its kind together."""

    name: str
    bot: str | None = None
    colour: int = field(default=0, compare=False)
    #: These two are as their group has them, and are not kept with a game's results.
    avatar: Animal | None = field(default=None, compare=False)
    guest: bool = field(default=False, compare=False)

    @property
    def key(self) -> str:
        # No name holds a tab.
        return f"{name_key(self.name)}\t{self.bot}" if self.bot else name_key(self.name)

    @property
    def on_the_roster(self) -> bool:
        """Only they hold records."""
        return not (self.bot or self.guest)

    @property
    def label(self) -> str:
        return say("{name} ({kind} bot)", name=self.name, kind=self.bot) if self.bot else self.name


@dataclass(frozen=True, kw_only=True)
class Result(Person):
    """One person's game: a row of `results`."""

    #: In a team, these four are the team's.
    player: int
    score: int
    #: 1 for the winners, with leavers last; None until the end.
    place: int | None
    stayed: bool
    team: str | None
    #: How many players or teams the game had. With one, first place is no win.
    sides: int
    #: Unless somebody played in it, a game is left out of the statistics.
    counted: bool
    #: Every other column, by its name.
    figures: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class PastSeat(Person):
    """A column of the sheet: a person, a bot or a team."""

    player: int
    score: int
    place: int | None
    stayed: bool
    won: bool
    #: From 0, with the winners first and leavers last.
    rank: int
    #: Empty unless it is a team.
    members: list[Person]


@dataclass(frozen=True)
class Summary:
    state: Status
    rounds: int
    #: In seat order, with one for each member of a team.
    results: Sequence[Result] = ()
    sheet: Sequence[Entry] = ()
    #: How the game began. That of a shorter copy is a prefix of it.
    opening: str = ""

    @property
    def scores_only(self) -> bool:
        return self.state == "finished" and not self.rounds

    @cached_property
    def seats(self) -> list[PastSeat]:
        sides = [list(side) for _, side in groupby(self.results, attrgetter("player"))]
        ranked = sorted(sides, key=lambda s: (s[0].place != 1, not s[0].stayed, -s[0].score))
        ranks = {side[0].player: rank for rank, side in enumerate(ranked)}
        return [_seat(side, ranks[side[0].player]) for side in sides]


def _seat(side: list[Result], rank: int) -> PastSeat:
    first = side[0]
    return PastSeat(
        first.team or first.name,
        None if first.team else first.bot,
        first.colour,
        player=first.player,
        score=first.score,
        place=first.place,
        stayed=bool(first.stayed),
        won=first.place == 1,
        rank=rank,
        members=[Person(each.name, each.bot, each.colour) for each in side if first.team],
    )


_OWN_COLUMNS = [
    each.name for each in fields(Result) if each.name not in ("figures", "avatar", "guest")
]
_KEY_COLUMNS = ["group_id", "person", "spelling", "moment", "game", "seat"]


def out_of_date(sql: Sql, group: str) -> list[str]:
    """Ids of the group's games whose summary is missing or behind, the newest first."""
    query = """SELECT id FROM games WHERE group_id = ?
        AND EXISTS (SELECT 1 FROM outdated WHERE game = number) ORDER BY number DESC"""
    return column(sql, query, group)


def revision_of(sql: Sql, game_id: str) -> int | None:
    row = sql.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchone()
    return int(row[0]) if row else None


def save_summary(sql: Sql, game_id: str, revision: int | None, summary: Summary) -> None:
    """Keep a summary made at `revision`, or with None, of the game as it stands."""
    row = sql.execute(
        "SELECT number, revision, started, group_id FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return
    game, moment, revision, group = row[0], moment_of(row[2]), revision or row[1], row[3]
    sql.execute("DELETE FROM summaries WHERE game = ?", (game,))
    sql.execute(
        "INSERT INTO summaries VALUES (?, ?, ?, ?, ?, ?)",
        (game, revision, moment, summary.rounds, summary.state, group),
    )
    if revision == row[1]:
        sql.execute("DELETE FROM outdated WHERE game = ?", (game,))
    else:  # A move was made meanwhile, and another program may have summed that up already.
        sql.execute("INSERT OR IGNORE INTO outdated VALUES (?)", (game,))
    entries = json.dumps(list(map(entry_row, summary.sheet)), separators=(",", ":"))
    sql.execute("INSERT INTO sheets VALUES (?, ?, ?)", (game, summary.opening, entries))
    looks = avatars(sql, game_id)
    for seat, result in enumerate(summary.results):
        person = (
            None
            if result.bot
            else enrol(sql, group, result.name, looks.get(result.name), result.colour)
        )
        key = name_key(person.name) if person else result.key
        columns = {name: getattr(result, name) for name in _OWN_COLUMNS} | result.figures
        sql.execute(
            f"INSERT INTO results ({', '.join([*_KEY_COLUMNS, *columns])})"
            f" VALUES (?, ?, ?, ?, ?, ?{', ?' * len(columns)})",
            (group, key, result.key, moment, game, seat, *columns.values()),
        )


def load_summary(sql: Sql, game_id: str) -> Summary | None:
    """A game's summary, unless it is out of date or damaged."""
    row = sql.execute(
        "SELECT state, rounds, entries, opening FROM games"
        " JOIN summaries ON game = number AND summaries.revision = games.revision"
        " JOIN sheets USING (game) WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    state, rounds, entries, opening = row
    results = results_of(sql, game_id)
    try:
        sheet = [Entry(*entry) for entry in json.loads(entries)]
    except (ValueError, TypeError):
        return None
    whole = {entry.player for entry in sheet} <= {result.player for result in results}
    return Summary(state, rounds, results, sheet, opening) if whole else None


def results_of(sql: Sql, game_id: str) -> list[Result]:
    """As last summed up, even if the game has moved on."""
    # Named as well, so that SQLite reports a column whose name is damaged.
    query = (
        f"SELECT *, {', '.join(_OWN_COLUMNS)} FROM results"
        " WHERE game = (SELECT number FROM games WHERE id = ?) ORDER BY seat"
    )
    rows = named_rows(sql.execute(query, (game_id,)))
    return [
        Result(
            **{name: row.pop(name) for name in _OWN_COLUMNS},
            figures={name: value for name, value in row.items() if name not in _KEY_COLUMNS},
        )
        for row in rows
    ]


def named_rows(cursor: sqlite3.Cursor) -> list[dict[str, Any]]:
    names = [name for name, *_ in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def moment_of(started: str) -> float:
    try:
        return datetime.fromisoformat(started).timestamp()
    except (ValueError, TypeError):  # a damaged game still has a line in the history
        return 0.0
