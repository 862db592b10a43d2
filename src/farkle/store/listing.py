"""Finding and listing stored games."""

from farkle.engine.records.record import DiceKind
from farkle.store.database import Sql, column
from farkle.store.summaries import Summary, results_of
from farkle.store.tallies import Scope

_LAST_CHARACTER = "\U0010ffff"
#: A rematch that nobody has played in is not yet a game to look back on.
_UNPLAYED = """SELECT number FROM games AS later WHERE group_id = :group AND NOT finished
    AND EXISTS (SELECT 1 FROM games WHERE table_code = later.table_code AND number < later.number)
    AND EXISTS (SELECT 1 FROM results WHERE game = later.number AND NOT counted)"""


def count_games(sql: Sql, scope: Scope) -> int:
    """With no dates or person, those that have no summary yet are among them."""
    everything = f"games WHERE group_id = :group AND number NOT IN ({_UNPLAYED})"
    chosen = everything if scope == Scope(scope.group) else f"({_moments(scope)})"
    return int(sql.execute(f"SELECT count(*) FROM {chosen}", scope._asdict()).fetchone()[0])


def list_games(sql: Sql, scope: Scope, limit: int) -> list[tuple[str, str, DiceKind, Summary]]:
    """Each one's id, start, dice and summary without its sheet. The latest to start is first."""
    rows = sql.execute(
        "SELECT id, started, dice, state, rounds FROM"
        f" ({_moments(scope)} ORDER BY moment DESC, game DESC LIMIT :limit) AS chosen"
        " CROSS JOIN summaries USING (game) CROSS JOIN games ON number = game"
        " ORDER BY chosen.moment DESC, game DESC",
        scope._asdict() | {"limit": limit},
    ).fetchall()
    return [
        (id, started, dice, Summary(state, rounds, results_of(sql, id)))
        for id, started, dice, state, rounds in rows
    ]


def _moments(scope: Scope) -> str:
    table = "results" if scope.person else "summaries"
    chosen = f"{scope.where} AND game NOT IN ({_UNPLAYED})"
    return f"SELECT DISTINCT moment, game FROM {table} WHERE {chosen}"


def ids_starting(sql: Sql, group: str, prefix: str, limit: int) -> list[str]:
    query = "SELECT id FROM games WHERE id BETWEEN ? AND ? AND group_id = ? ORDER BY id LIMIT ?"
    return column(sql, query, prefix, prefix + _LAST_CHARACTER, group, limit)
