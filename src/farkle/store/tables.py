"""Tables in the database. What a table's JSON holds is the application's business."""

import time
from typing import NamedTuple

from farkle.store import hands, rewrites
from farkle.store.database import Sql


class TableRow(NamedTuple):
    code: str
    seq: int
    game: str | None
    setup: str
    recent: str
    redo: str


def add_table(sql: Sql, row: TableRow) -> None:
    sql.execute(
        "INSERT INTO tables (code, seq, game, setup, recent, redo, touched)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*row, time.time()),
    )


def update_table(sql: Sql, row: TableRow) -> None:
    """Save all but which game it holds."""
    sql.execute(
        "UPDATE tables SET seq = ?, setup = ?, recent = ?, redo = ?, touched = ?, found_idle = NULL"
        " WHERE code = ?",
        (row.seq, row.setup, row.recent, row.redo, time.time(), row.code),
    )


def put_game_on(sql: Sql, code: str, game_id: str | None) -> None:
    sql.execute("UPDATE tables SET game = ? WHERE code = ?", (game_id, code))


def load_table(sql: Sql, code: str) -> TableRow | None:
    row = sql.execute(
        "SELECT code, seq, game, setup, recent, redo FROM tables WHERE code = ?", (code,)
    ).fetchone()
    return TableRow(*row) if row else None


def table_seq(sql: Sql, code: str) -> int | None:
    row = sql.execute("SELECT seq FROM tables WHERE code = ?", (code,)).fetchone()
    return int(row[0]) if row else None


def table_holding(sql: Sql, game_id: str) -> str | None:
    row = sql.execute("SELECT code FROM tables WHERE game = ?", (game_id,)).fetchone()
    return str(row[0]) if row else None


def game_was_replaced(sql: Sql, game_id: str) -> None:
    """Make whoever has this game on a table reload it. Its steps were those of another copy."""
    rewrites.replace_from(sql, game_id, 0)
    if code := table_holding(sql, game_id):
        hands.clear(sql, code)
    sql.execute("UPDATE tables SET seq = seq + 1, redo = '[]' WHERE game = ?", (game_id,))


def close_table_of(sql: Sql, game_id: str) -> None:
    """Take a game off its table, and forget the steps that were taken there."""
    rewrites.replace_from(sql, game_id, 0)
    sql.execute("DELETE FROM tables WHERE game = ?", (game_id,))


def count_tables(sql: Sql) -> int:
    return int(sql.execute("SELECT count(*) FROM tables").fetchone()[0])


def expire_tables(sql: Sql, idle_seconds: float, grace_seconds: float) -> None:
    """Free the codes of idle tables. Their games stay.

    A table goes only a while after it was first found idle, since the clock may just have jumped.
    """
    now = time.time()
    sql.execute("DELETE FROM tables WHERE found_idle < ?", (now - grace_seconds,))
    sql.execute(
        "UPDATE tables SET found_idle = ? WHERE touched < ? AND found_idle IS NULL",
        (now, now - idle_seconds),
    )


def drop_idlest_table(sql: Sql, idle_seconds: float) -> None:
    sql.execute(
        "DELETE FROM tables WHERE code ="
        " (SELECT code FROM tables WHERE touched < ? ORDER BY touched LIMIT 1)",
        (time.time() - idle_seconds,),
    )
