"""The hands of the round that is under way at a table where everyone plays at once."""

from farkle.store.database import Sql


def load(sql: Sql, code: str) -> list[tuple[int, str]]:
    return sql.execute("SELECT player, hand FROM hands WHERE code = ?", (code,)).fetchall()


def count_changes(sql: Sql, code: str) -> int:
    """In all the hands. Each is a JSON list, with its own count in second place."""
    counted = "SELECT total(json_extract(hand, '$[1]')) FROM hands WHERE code = ?"
    return int(sql.execute(counted, (code,)).fetchone()[0])


def save(sql: Sql, code: str, player: int, hand: str) -> None:
    sql.execute("REPLACE INTO hands VALUES (?, ?, ?)", (code, player, hand))


def clear(sql: Sql, code: str) -> None:
    sql.execute("DELETE FROM hands WHERE code = ?", (code,))
