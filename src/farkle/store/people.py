"""A group's people: its roster, and its guests. Every name in its games is one of them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from farkle.engine.names import name_key
from farkle.store.database import Sql, value

#: How many colours the client has. They go by number, from 0.
COLOURS = 10
Animal = Literal[
    "fox", "octopus", "bee", "frog", "unicorn", "panda", "penguin", "tiger",
    "owl", "turtle", "monkey", "whale", "lion", "rabbit", "koala", "dinosaur",
    "pig", "cat", "dog", "ladybird", "butterfly", "crab", "dragon", "hedgehog",
]  # fmt: skip
ANIMALS: tuple[Animal, ...] = get_args(Animal)


@dataclass(frozen=True)
class Profile:
    id: int
    name: str
    avatar: Animal
    colour: int
    #: Off the roster: their games are kept, but they hold no records and are not offered.
    guest: bool


def _profiles(sql: Sql, condition: str, *values: object, merged: bool = False) -> list[Profile]:
    if not merged:
        spelling = "SELECT 1 FROM merges WHERE (group_id, spelling) = (people.group_id, people.key)"
        condition = f"NOT EXISTS ({spelling}) AND {condition}"
    rows = sql.execute(
        f"SELECT id, name, avatar, colour, guest FROM people WHERE {condition}", values
    )
    # Those who played before there were groups have no avatar stored.
    return [
        Profile(id, name, avatar or ANIMALS[(id - 1) % len(ANIMALS)], colour, bool(guest))
        for id, name, avatar, colour, guest in rows
    ]


def roster(sql: Sql, group: str) -> list[Profile]:
    """In order of name, guests included."""
    return _profiles(sql, "group_id = ? ORDER BY key", group)


def for_backup(sql: Sql, group: str) -> list[Profile]:
    """In the order that they came, with the guests who are merged into somebody."""
    return _profiles(sql, "group_id = ? ORDER BY id", group, merged=True)


def has_any(sql: Sql, group: str) -> bool:
    return bool(value(sql, "SELECT 1 FROM people WHERE group_id = ? LIMIT 1", group))


def by_id(sql: Sql, group: str, person: int | None) -> Profile | None:
    # As text, since a number from a request may be too large for SQLite.
    return next(iter(_profiles(sql, "group_id = ? AND id = ?", group, str(person))), None)


def by_key(sql: Sql, group: str, key: str) -> Profile | None:
    return next(iter(_profiles(sql, "group_id = ? AND key = ?", group, key)), None)


def find(sql: Sql, group: str, name: str) -> Profile | None:
    """By any name that counts as theirs."""
    key = "coalesce((SELECT person FROM merges WHERE group_id = ?1 AND spelling = ?2), ?2)"
    return next(iter(_profiles(sql, f"group_id = ?1 AND key = {key}", group, name_key(name))), None)


def enrol(
    sql: Sql,
    group: str,
    name: str,
    avatar: str | None = None,
    colour: int | None = None,
    *,
    guest: bool = False,
) -> Profile | None:
    """The person of this name, who is added if they are new. A loose id has no people."""
    if known := find(sql, group, name):
        return known
    if avatar not in ANIMALS or colour is None:
        # Among hundreds, looks repeat anyway, and an import would read them all for each new name.
        others = _profiles(sql, "group_id = ? LIMIT 200", group)
        spare = spare_looks((each.avatar, each.colour) for each in others)
        avatar = avatar if avatar in ANIMALS else spare[0]
        colour = spare[1] if colour is None else colour
    sql.execute(
        "INSERT INTO people SELECT NULL, id, coalesce((SELECT person FROM merges"
        " WHERE group_id = ?1 AND spelling = ?2), ?2), coalesce((SELECT person_name FROM merges"
        " WHERE group_id = ?1 AND spelling = ?2), ?3), ?4, ?5, ?6, 0 FROM groups WHERE id = ?1",
        (group, name_key(name), name, avatar, colour, guest),
    )
    return find(sql, group, name)


def spare_looks(taken: Iterable[tuple[Animal | None, int]]) -> tuple[Animal, int]:
    """The avatar and the colour that are used least."""
    looks = list(taken)
    avatars, colours = [avatar for avatar, _ in looks], [colour for _, colour in looks]
    return min(ANIMALS, key=avatars.count), min(range(COLOURS), key=colours.count)


def save(sql: Sql, person: Profile) -> None:
    """Somebody who is put on the roster like this stays there, with or without a game."""
    sql.execute(
        "UPDATE people SET (key, name, avatar, colour, guest, lasting) = (?, ?, ?, ?, ?, NOT ?5)"
        " WHERE id = ?6",
        (name_key(person.name), person.name, person.avatar, person.colour, person.guest, person.id),
    )


def forget_unless_seen(sql: Sql, group: str, names: Iterable[str]) -> None:
    """Drop those who came with a game and are in none any more, such as a misspelling."""
    sql.executemany(
        """DELETE FROM people WHERE (group_id, key) = (?1, ?2) AND NOT lasting
            AND NOT EXISTS (SELECT 1 FROM merges WHERE (group_id, person) = (?1, ?2))
            AND NOT EXISTS (SELECT 1 FROM merges WHERE (group_id, spelling) = (?1, ?2))
            AND NOT EXISTS (SELECT 1 FROM devices WHERE person = people.id)
            AND NOT EXISTS (
                SELECT 1 FROM results WHERE (group_id, person) = (?1, ?2) AND game NOT IN outdated
            )
            AND NOT EXISTS (
                SELECT 1 FROM outdated JOIN games ON number = game WHERE group_id = ?1
                AND (avatars = '{}' OR instr(avatars, ?3))
            )""",
        ((group, name_key(name), f"{json.dumps(name)}:") for name in names),
    )


def remove(sql: Sql, person: Profile, heir: Profile) -> None:
    """Their devices become the `heir`'s. A guest stays unseen, to be one again after an unmerge."""
    sql.execute("UPDATE devices SET person = ? WHERE person = ?", (heir.id, person.id))
    sql.execute("DELETE FROM people WHERE id = ? AND NOT guest", (person.id,))
