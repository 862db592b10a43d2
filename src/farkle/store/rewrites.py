"""A game's corrections and the like, in order, so that they can be undone."""

from collections.abc import Iterable

from farkle.store.database import Sql


def load(sql: Sql, game_id: str) -> list[str]:
    rows = sql.execute("SELECT step FROM rewrites WHERE game = ? ORDER BY place", (game_id,))
    return [step for (step,) in rows]


def replace_from(sql: Sql, game_id: str, first: int, steps: Iterable[str] = ()) -> None:
    sql.execute("DELETE FROM rewrites WHERE game = ? AND place >= ?", (game_id, first))
    rows = ((game_id, place, step) for place, step in enumerate(steps, first))
    sql.executemany("INSERT INTO rewrites VALUES (?, ?, ?)", rows)
