"""Daily challenges: one for each keeper, person and date. A keeper is a device or a group."""

import json
from typing import NamedTuple

from farkle.engine.names import name_key
from farkle.store.database import Sql, column
from farkle.store.groups import HOME

#: In place of a token's digest, for every device of whoever runs the server.
OWNER = ""


def keeper_of(group: str) -> str:
    return OWNER if group == HOME else group


class Day(NamedTuple):
    #: Its column is called `device`.
    keeper: str
    name: str
    date: str
    moves: tuple[str, ...] = ()
    #: None until the game is over.
    score: int | None = None
    #: How well it was played, as JSON, once that has been worked out.
    judged: str | None = None
    #: When its last move was saved.
    touched: float = 0.0

    @property
    def key(self) -> tuple[str, str, str]:
        return self.keeper, name_key(self.name), self.date

    def replaces(self, other: "Day | None") -> bool:
        """Of two games of one person and date, a finished one stands, or else the longer."""
        if other is None or other.score is not None:
            return other is None
        return self.score is not None or len(self.moves) > len(other.moves)


_SELECT = "SELECT device, name, date, moves, score, judged, touched FROM daily"
_ONE = "device = ? AND person = ? AND date = ?"


def load(sql: Sql, day: Day) -> Day | None:
    return next(iter(_days(sql, f"WHERE {_ONE}", *day.key)), None)


def save(sql: Sql, day: Day) -> None:
    row = (*day.key, day.name, json.dumps(day.moves), day.score, day.touched)
    sql.execute("REPLACE INTO daily VALUES (?, ?, ?, ?, ?, ?, NULL, ?)", row)


def save_judged(day: Day, sql: Sql, judged: str) -> None:
    sql.execute(f"UPDATE daily SET judged = ? WHERE {_ONE}", (judged, *day.key))


def latest_finished(sql: Sql, keeper: str, name: str, limit: int) -> list[Day]:
    chosen = "WHERE device = ? AND person = ? AND score IS NOT NULL ORDER BY date DESC LIMIT ?"
    return _days(sql, chosen, keeper, name_key(name), limit)


def finished_dates(sql: Sql, keeper: str, name: str) -> set[str]:
    query = "SELECT date FROM daily WHERE device = ? AND person = ? AND score IS NOT NULL"
    return set(column(sql, query, keeper, name_key(name)))


def names(sql: Sql, keeper: str) -> list[str]:
    """Everyone who has played under a keeper, whoever moved last first."""
    query = "SELECT name, max(rowid) FROM daily WHERE device = ? GROUP BY person ORDER BY 2 DESC"
    return column(sql, query, keeper)


def finished_on(sql: Sql, keeper: str, date: str) -> list[Day]:
    """The earliest first."""
    chosen = "WHERE device = ? AND date = ? AND score IS NOT NULL ORDER BY touched"
    return _days(sql, chosen, keeper, date)


def further_on(sql: Sql, device: str, keeper: str, name: str | None) -> list[Day]:
    """A device's games, under any name or this one, that are further on than the keeper's."""
    chosen = "WHERE device = ? AND person = coalesce(?, person) ORDER BY rowid"
    played = _days(sql, chosen, device, name and name_key(name))
    return [day for day in played if day.replaces(load(sql, day._replace(keeper=keeper)))]


def hand_over(sql: Sql, day: Day, keeper: str) -> None:
    sql.execute(f"UPDATE OR REPLACE daily SET device = ? WHERE {_ONE}", (keeper, *day.key))


def rename(sql: Sql, group: str, old: str, new: str) -> None:
    sql.execute(
        "UPDATE OR IGNORE daily SET person = ?, name = ? WHERE device = ? AND person = ?",
        (name_key(new), new, keeper_of(group), name_key(old)),
    )


def _days(sql: Sql, chosen: str, *values: object) -> list[Day]:
    rows = sql.execute(f"{_SELECT} {chosen}", values)
    return [Day(*row)._replace(moves=tuple(json.loads(row[3]))) for row in rows]
