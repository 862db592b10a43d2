"""What exports and imports ask of the database, and the reports of imports that a page began."""

from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from farkle.store.database import Sql, column
from farkle.store.games import game_row
from farkle.store.groups import is_loose
from farkle.store.summaries import moment_of

_REPORTS_KEPT = 50
_LAST_CHARACTER = "\U0010ffff"


class Kept(NamedTuple):
    """A stored game, and what is kept beside its record."""

    id: str
    file_id: str
    group: str
    #: As JSON.
    colours: bytes
    avatars: bytes
    has_undone: bool
    has_rewrites: bool
    table: str | None
    #: In milliseconds. These rise in the order of play, whatever the clock did.
    last_played: int


def kept_games(sql: Sql, group: str | None) -> list[Kept]:
    """One group's or all, the oldest first."""
    rows = sql.execute(
        f"""SELECT started, number, touched, id, file_id, games.group_id,
            CAST(colours AS BLOB), CAST(avatars AS BLOB),
            id IN (SELECT game FROM undone), id IN (SELECT game FROM rewrites),
            (SELECT code FROM tables WHERE game = id)
        FROM games WHERE {"group_id = :group" if group else "1"}
        ORDER BY group_id, played, touched, number""",
        {"group": group},
    )
    kept = []
    for _, games in groupby(rows, itemgetter(5)):
        last = 0
        for started, number, touched, *row in games:
            last = max(last + 1, round(touched * 1000))
            kept.append((moment_of(started), number, Kept._make((*row, last))))
    return [game for *_, game in sorted(kept)]


def loose_ids_with_rules(sql: Sql) -> list[str]:
    rows = sql.execute("SELECT DISTINCT group_id FROM rule_sets ORDER BY group_id")
    return [group for (group,) in rows if is_loose(group)]


def days(sql: Sql, keeper: str, *, guests: bool) -> list[tuple[str, str, str, str, float]]:
    """A group's daily challenges, and those of `guests` who are in none, the last played last."""
    others = "OR device NOT IN (SELECT id FROM groups)" if guests else ""
    query = f"SELECT device, name, date, moves, touched FROM daily WHERE device = ? {others}"
    return sql.execute(f"{query} ORDER BY rowid", (keeper,)).fetchall()


def opened_alike(sql: Sql, group: str, opening: str) -> list[tuple[str, str, str]]:
    """The ids and start of each game whose opening is a prefix of this one, or the reverse."""
    shorter = [opening[: end + 1] for end, mark in enumerate(opening) if mark == "\n"]
    return sql.execute(
        "SELECT id, file_id, started FROM games WHERE +group_id = ? AND number IN ("
        " SELECT game FROM sheets WHERE opening BETWEEN ? AND ? UNION"
        f" SELECT game FROM sheets WHERE opening IN ({', '.join('?' * len(shorter))}))",
        (group, opening, opening + _LAST_CHARACTER, *shorter),
    ).fetchall()


def final_scores(sql: Sql, group: str) -> list[tuple[str, str, bool, str, int, bool]]:
    """Of each finished game: its file id, start and whether it has moves; and then, a row for each
    person, their key, their score and whether they won."""
    return sql.execute(
        "SELECT file_id, started, EXISTS (SELECT 1 FROM moves WHERE game = number),"
        " person, score, place = 1 FROM games CROSS JOIN results ON game = number"
        " WHERE games.group_id = ? AND finished ORDER BY number",
        (group,),
    ).fetchall()


def played_elsewhere(sql: Sql, game_id: str, moment: float) -> None:
    """Date an imported game. It ranks by that among the others, behind any that was played here."""
    sql.execute("UPDATE games SET touched = ? WHERE id = ?", (moment, game_id))


def note_source(sql: Sql, game_id: str, source: bytes) -> None:
    """Remember that a game, as it now stands, has all that some text of a file has."""
    sql.execute(
        "REPLACE INTO imported SELECT id, ?, group_id, ? FROM games WHERE id = ?",
        (source, _fingerprint(sql, game_id), game_id),
    )


def is_imported(sql: Sql, source: bytes) -> bool:
    """Whether that text was imported, and its game has not been changed, moved or damaged since."""
    rows = sql.execute(
        "SELECT id, fingerprint FROM imported JOIN games ON id = game"
        " WHERE source = ? AND imported.group_id = games.group_id",
        (source,),
    )
    return any(was == _fingerprint(sql, game_id) for game_id, was in rows.fetchall())


def _fingerprint(sql: Sql, game_id: str) -> bytes:
    return sha256("\0".join(map(str, game_row(sql, game_id))).encode()).digest()[:16]


def add_report(sql: Sql, group: str | None, report: str) -> int:
    added = sql.execute("INSERT INTO imports VALUES (NULL, ?, ?)", (group, report))
    for old in report_numbers(sql, group)[:-_REPORTS_KEPT]:
        remove_report(sql, old)
    return added.lastrowid or 0


def report_numbers(sql: Sql, group: str | None) -> list[int]:
    """Of the imports into a group. Those that the owner began for all have none."""
    return column(sql, "SELECT number FROM imports WHERE group_id IS ? ORDER BY number", group)


def load_report(sql: Sql, number: int) -> str:
    return str(sql.execute("SELECT report FROM imports WHERE number = ?", (number,)).fetchone()[0])


def save_report(sql: Sql, number: int, report: str) -> None:
    sql.execute("UPDATE imports SET report = ? WHERE number = ?", (report, number))


def remove_report(sql: Sql, number: int) -> None:
    sql.execute("DELETE FROM imports WHERE number = ?", (number,))


class Offer(NamedTuple):
    """A file's copy of a game, which awaits an answer."""

    game: str
    group_id: str
    started: str
    #: Of the stored game when the offer was made. A deleted game has none.
    revision: int | None
    #: Both as JSON.
    differences: str
    copy: str


def add_offer(sql: Sql, number: int, offer: Offer) -> None:
    sql.execute(
        f"REPLACE INTO import_offers (import, {', '.join(Offer._fields)})"
        " SELECT number, ?, ?, ?, ?, ?, ? FROM imports WHERE number = ?",
        (*offer, number),
    )


def offers(sql: Sql, number: int, game: str | None = None) -> list[Offer]:
    rows = sql.execute(
        f"SELECT {', '.join(Offer._fields)} FROM import_offers"
        " WHERE import = ? AND game = coalesce(?, game) ORDER BY rowid",
        (number, game),
    )
    return [Offer(*row) for row in rows]


def remove_offer(sql: Sql, number: int, game: str) -> None:
    sql.execute("DELETE FROM import_offers WHERE (import, game) = (?, ?)", (number, game))
