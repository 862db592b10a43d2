"""Sums over the results of many games."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle.engine.names import name_key
from farkle.store.database import Sql
from farkle.store.summaries import FACE_COLUMNS, Person


class Totals(NamedTuple):
    person: Person
    games: int
    finished: int
    wins: int
    turns: int
    banked: int
    farkles: int
    best_turn: int
    biggest_loss: int
    #: The finished games that had someone to beat.
    contests: int

    @property
    def points_a_turn(self) -> float | None:
        return self.banked / self.turns if self.turns else None

    @property
    def farkle_rate(self) -> float | None:
        return self.farkles / self.turns if self.turns else None


class Rivalry(NamedTuple):
    """How someone finished against `rival`."""

    rival: Person
    ahead: int
    behind: int
    level: int


class Best(NamedTuple):
    value: int
    person: Person
    game: str
    started: str


# Two merged spellings may sit in one game, which is still one game.
_TOTALS = """
    SELECT person, count(DISTINCT game) AS games,
        count(DISTINCT game) FILTER (WHERE place),
        count(DISTINCT game) FILTER (WHERE place = 1 AND NOT alone) AS wins,
        sum(turns), sum(banked), sum(farkles), max(best_turn), max(biggest_loss),
        count(DISTINCT game) FILTER (WHERE place AND NOT alone)
    FROM results WHERE {} GROUP BY person ORDER BY wins DESC, games DESC, person LIMIT ? OFFSET ?
"""


def standings(sql: Sql, limit: int = -1, skip: int = 0) -> list[Totals]:
    """Everyone, those with the most wins first."""
    return _totals(sql, "true", limit, skip)


def standings_between(sql: Sql, start: float, end: float) -> list[Totals]:
    chosen = "game IN (SELECT game FROM summaries WHERE moment >= ? AND moment < ?)"
    return _totals(sql, chosen, start, end, -1, 0)


def games_between(sql: Sql, start: float, end: float) -> int:
    query = "SELECT count(*) FROM summaries WHERE moment >= ? AND moment < ?"
    return int(sql.execute(query, (start, end)).fetchone()[0])


def totals_of(sql: Sql, person: Person) -> Totals:
    return _totals(sql, "person = ?", person.key, 1, 0)[0]


def _totals(sql: Sql, chosen: str, *values: object) -> list[Totals]:
    rows = sql.execute(_TOTALS.format(chosen), values).fetchall()
    return [Totals(_person(sql, key), *sums) for key, *sums in rows]


def rivalries(sql: Sql, person: Person, limit: int = -1) -> list[Rivalry]:
    """Head to head in finished games, the most frequent rival first. A teammate is none."""
    rows = sql.execute(
        """SELECT rival, sum(mine < theirs), sum(mine > theirs), sum(mine = theirs) FROM (
            SELECT game, person AS rival, min(place) AS theirs, player AS their_side FROM results
            WHERE game IN (SELECT game FROM results WHERE person = ?1 AND place) AND person != ?1
            GROUP BY game, person
        ) JOIN (
            SELECT game, min(place) AS mine, player AS my_side FROM results
            WHERE person = ?1 GROUP BY moment, game
        ) USING (game) WHERE my_side != their_side
        GROUP BY rival ORDER BY count(*) DESC, rival LIMIT ?2""",
        (person.key, limit),
    ).fetchall()
    return [Rivalry(_person(sql, key), *counts) for key, *counts in rows]


def games_together(sql: Sql, person: Person, other: Person) -> int:
    query = (
        "SELECT count(DISTINCT game) FROM results"
        " WHERE person = ? AND game IN (SELECT game FROM results WHERE person = ?)"
    )
    return int(sql.execute(query, (person.key, other.key)).fetchone()[0])


def bests(sql: Sql, figures: Sequence[str]) -> dict[str, Best]:
    """The highest of each of these figures of `Result`, by the person who got there first."""
    highest = ", ".join(f"nullif(max(0, max({figure})), 0)" for figure in figures)
    values = sql.execute(f"SELECT {highest} FROM results WHERE bot IS NULL").fetchone()
    holders = sql.execute(
        f"SELECT person, game, {', '.join(figures)} FROM results WHERE bot IS NULL"
        f" AND ({' OR '.join(f'{figure} = ?' for figure in figures)}) ORDER BY moment, game, seat",
        values,
    ).fetchall()
    found = {}
    for place, (figure, value) in enumerate(zip(figures, values, strict=True), 2):
        if value:
            key, number, *_ = next(row for row in holders if row[place] == value)
            game = sql.execute("SELECT id, started FROM games WHERE number = ?", (number,))
            if row := game.fetchone():  # In a damaged file, a result may have lost its game.
                found[figure] = Best(value, _person(sql, key), *row)
    return found


def faces_rolled(sql: Sql, person: Person | None = None) -> tuple[int, ...]:
    sums = ", ".join(f"coalesce(sum({face}), 0)" for face in FACE_COLUMNS)
    chosen, values = ("person = ?", (person.key,)) if person else ("true", ())
    return tuple(sql.execute(f"SELECT {sums} FROM results WHERE {chosen}", values).fetchone())


def known_as(sql: Sql, key: str) -> Person | None:
    """A person by the name that they were merged under, or else as last spelled."""
    row = sql.execute(
        "SELECT coalesce((SELECT person_name FROM merges WHERE person = ?1), name), bot"
        " FROM results WHERE person = ?1 ORDER BY moment DESC, game DESC LIMIT 1",
        (key,),
    ).fetchone()
    return Person(*row) if row else None


def last_colour(sql: Sql, person: Person) -> int:
    """The colour that someone had in their latest game."""
    row = sql.execute(
        "SELECT colour FROM results WHERE person = ? ORDER BY moment DESC, game DESC LIMIT 1",
        (person.key,),
    ).fetchone()
    return int(row[0]) if row else 0


def bots_called(sql: Sql, name: str) -> list[Person]:
    rows = sql.execute(
        "SELECT DISTINCT person FROM results WHERE person > ?1 || char(9)"
        " AND person < ?1 || char(10)",
        (name_key(name),),
    ).fetchall()
    return [_person(sql, key) for (key,) in rows]


def people(sql: Sql, limit: int) -> list[Person]:
    """Those who are not bots, in order of name."""
    rows = sql.execute(
        "SELECT DISTINCT person FROM results WHERE bot IS NULL ORDER BY person LIMIT ?", (limit,)
    ).fetchall()
    return [_person(sql, key) for (key,) in rows]


def _person(sql: Sql, key: str) -> Person:
    return known_as(sql, key) or Person(key)
