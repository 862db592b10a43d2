"""A group's spellings that are one person. Records keep their names, so a merge can be taken back.

Each spelling keeps the name that it was merged into, which may since have been merged itself.
The person that it counts as is at the end of that chain.
"""

from dataclasses import replace

from farkle.engine.names import name_key
from farkle.store import people
from farkle.store.database import Sql


def all_merges(sql: Sql, group: str) -> dict[str, str]:
    """Each merged spelling, with the name that it counts under."""
    query = "SELECT name, person_name FROM merges WHERE group_id = ? ORDER BY spelling"
    return dict(sql.execute(query, (group,)))


def links(sql: Sql, group: str) -> dict[str, str]:
    """Each merged spelling, with the name that it was merged into. A chain's end comes first."""
    query = "SELECT name, into_name FROM merges WHERE group_id = ?"
    return dict(sql.execute(f"{query} ORDER BY into_name != person_name, spelling", (group,)))


def counted_as(sql: Sql, group: str, name: str) -> str | None:
    query = "SELECT person_name FROM merges WHERE group_id = ? AND spelling = ?"
    row = sql.execute(query, (group, name_key(name))).fetchone()
    return str(row[0]) if row else None


def counted_name(sql: Sql, group: str, name: str) -> str:
    """The name that a spelling counts under: its own, unless it is merged."""
    return counted_as(sql, group, name) or name


def add_merge(sql: Sql, group: str, name: str, into: str) -> None:
    """Count a person, who is not a merged spelling, as someone else, or under a new name."""
    for pair in unmerged_between(sql, group, name, into):
        sql.execute(
            "DELETE FROM unmerges WHERE (group_id, name, other) = (?, ?, ?)", (group, *pair)
        )
    old, new = people.find(sql, group, name), people.find(sql, group, into)
    sql.execute(
        "INSERT INTO merges VALUES (?1, ?2, ?3, ?2, ?3, ?4)", (group, name_key(name), name, into)
    )
    _follow_chains(sql, group)
    if old and new:
        people.remove(sql, old, heir=new)
        people.save(sql, replace(new, guest=old.guest and new.guest))
    elif old:
        people.save(sql, replace(old, name=counted_as(sql, group, name) or into))


def remove_merge(sql: Sql, group: str, name: str) -> None:
    """Make a spelling a person again, along with those that were merged into it."""
    key, this = name_key(name), "group_id = ? AND spelling = ?"
    query = f"SELECT name, into_name, person FROM merges WHERE {this}"
    spelled, into, person = sql.execute(query, (group, key)).fetchone()
    keep_apart(sql, group, spelled, into)
    _move_results(sql, group, key, person, key)
    sql.execute(f"DELETE FROM merges WHERE {this}", (group, key))
    _follow_chains(sql, group)
    people.enrol(sql, group, spelled)


def rename(sql: Sql, group: str, old: str, new: str) -> None:
    """Count a person's games under another name, which may be one that they had before."""
    if name_key(old) == name_key(new):
        query = "UPDATE merges SET into_name = ? WHERE (group_id, into_name) = (?, ?)"
        sql.execute(query, (new, group, old))
    else:
        _move_results(sql, group, name_key(new), name_key(old), name_key(new))
        taken_over = group, name_key(new)
        sql.execute("DELETE FROM merges WHERE (group_id, spelling) = (?, ?)", taken_over)
        sql.execute("DELETE FROM people WHERE (group_id, key) = (?, ?)", taken_over)
        add_merge(sql, group, old, new)
    _follow_chains(sql, group)


def unmerged_between(sql: Sql, group: str, name: str, other: str) -> list[tuple[str, str]]:
    """The merges that were taken back, and would hold again if these two were one."""

    def keys(*names: str) -> set[str]:
        return {name_key(counted_name(sql, group, each)) for each in names}

    return [pair for pair in unmerges(sql, group) if keys(*pair) == keys(name, other)]


def unmerges(sql: Sql, group: str) -> list[tuple[str, str]]:
    query = "SELECT name, other FROM unmerges WHERE group_id = ? ORDER BY name, other"
    return sql.execute(query, (group,)).fetchall()


def keep_apart(sql: Sql, group: str, name: str, other: str) -> None:
    sql.execute("REPLACE INTO unmerges VALUES (?, ?, ?)", (group, name, other))


def _follow_chains(sql: Sql, group: str) -> None:
    into = {name_key(name): target for name, target in links(sql, group).items()}
    query = "SELECT spelling, person, person_name FROM merges WHERE group_id = ?"
    for spelling, was, was_called in sql.execute(query, (group,)).fetchall():
        name = into[spelling]
        for _ in into:  # No chain is longer, and a damaged file may hold a circle.
            if name_key(name) not in into:
                break
            name = into[name_key(name)]
        if name != was_called or name_key(name) != was:
            sql.execute(
                "UPDATE merges SET person = ?, person_name = ? WHERE group_id = ? AND spelling = ?",
                (name_key(name), name, group, spelling),
            )
            _move_results(sql, group, spelling, was, name_key(name))


def _move_results(sql: Sql, group: str, spelling: str, was: str, now: str) -> None:
    sql.execute(
        "UPDATE results SET person = ? WHERE person = ? AND spelling = ? AND group_id = ?",
        (now, was, spelling, group),
    )
