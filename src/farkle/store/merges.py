"""Spellings that are one person. Records keep their names, so a merge can be taken back."""

from farkle.engine.names import name_key
from farkle.store.database import Sql


def all_merges(sql: Sql) -> dict[str, str]:
    """Each merged spelling, with the name that it counts under."""
    return dict(sql.execute("SELECT name, person_name FROM merges ORDER BY spelling"))


def counted_as(sql: Sql, name: str) -> str | None:
    row = sql.execute(
        "SELECT person_name FROM merges WHERE spelling = ?", (name_key(name),)
    ).fetchone()
    return str(row[0]) if row else None


def add_merge(sql: Sql, name: str, into: str) -> None:
    """Count one person as another. Neither is itself a merged spelling."""
    old, new = name_key(name), name_key(into)
    sql.execute("INSERT INTO merges VALUES (?, ?, ?, ?)", (old, name, new, into))
    sql.execute(
        "UPDATE merges SET person = ?, person_name = ? WHERE person IN (?, ?)",
        (new, into, old, new),
    )
    sql.execute("UPDATE results SET person = ? WHERE person = ?", (new, old))


def remove_merge(sql: Sql, name: str) -> None:
    key = name_key(name)
    sql.execute(
        "UPDATE results SET person = spelling"
        " WHERE person = (SELECT person FROM merges WHERE spelling = ?1) AND spelling = ?1",
        (key,),
    )
    sql.execute("DELETE FROM merges WHERE spelling = ?", (key,))
