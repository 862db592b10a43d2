"""Groups, their links, their members' devices and the owner's keys. Secrets are kept as digests.

Whatever a device makes outside any group is stored under a loose id, which stands where a group's
would. So games, tables and rule sets have one kind of keeper, and a loose one has no row here.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import uuid4

from farkle.language.messages import say_as
from farkle.store.database import Sql, column, value

#: The owner's group, which is there from the start.
HOME = "home"
#: Its name, in each reader's language, until it is given one.
UNNAMED = say_as("the owner's group", "Home")
#: It sorts after every character of a group's id.
_LOOSE = "~"
#: Games and rule sets that one address may keep, loose or in groups that it made.
MOST_KEPT = 20_000
#: A group counts as this many of those, and has room for this many whatever its address keeps.
_A_GROUP, GROUPS_SHARE = 100, 1000
#: Each showing of a link makes a new secret, since the earlier ones cannot be read back.
#: So does each sign-in of the owner's, and a browser signs in at each start.
_SECRETS_KEPT = 500


class Device(NamedTuple):
    id: int
    group: str
    digest: str
    #: Whose it is, by their id on the roster. A shared screen is nobody's.
    person: int | None
    organiser: bool
    #: In seconds since 1970.
    added: float


@dataclass(frozen=True)
class GroupLine:
    id: str
    name: str
    people: int
    games: int


@dataclass(frozen=True)
class LooseGame:
    id: str
    started: str
    players: list[str]


def loose_id(digest: str) -> str:
    return _LOOSE + digest


def is_loose(group: str) -> bool:
    return group.startswith(_LOOSE)


def add_group(sql: Sql, name: str, group: str | None = None) -> str:
    group = group or uuid4().hex[:12]
    sql.execute("INSERT INTO groups VALUES (?, ?)", (group, name))
    return group


def name_of(sql: Sql, group: str) -> str | None:
    return _shown(group, value(sql, "SELECT name FROM groups WHERE id = ?", group))


def _shown(group: str, name: str) -> str:
    return UNNAMED if (group, name) == (HOME, UNNAMED) else name


def all_groups(sql: Sql) -> dict[str, str]:
    """Each one's name by its id, the oldest first."""
    return dict(sql.execute("SELECT id, name FROM groups ORDER BY rowid"))


def group_lines(sql: Sql) -> list[GroupLine]:
    """The oldest first."""
    rows = sql.execute(
        "SELECT id, name, (SELECT count(*) FROM people WHERE group_id = groups.id AND NOT guest),"
        " (SELECT count(*) FROM games WHERE group_id = groups.id) FROM groups ORDER BY rowid"
    )
    return [GroupLine(id, _shown(id, name), *counts) for id, name, *counts in rows]


def loose_game_ids(sql: Sql, newest: str | None = None) -> list[str]:
    """In the order that they were stored, and no further than the game with this id."""
    query = """SELECT id FROM games WHERE group_id >= ?
        AND number <= coalesce((SELECT number FROM games WHERE id = ?), number) ORDER BY +number"""
    return column(sql, query, _LOOSE, newest)


def loose_games(sql: Sql, limit: int) -> list[LooseGame]:
    """The one played last first."""
    rows = sql.execute(
        "SELECT id, started, players FROM games WHERE group_id >= ? ORDER BY played DESC LIMIT ?",
        (_LOOSE, limit),
    )
    return [LooseGame(id, started, json.loads(names)) for id, started, names in rows]


def note_address(sql: Sql, group: str, address: str) -> None:
    sql.execute("REPLACE INTO addresses VALUES (?, ?)", (group, address))


def out_of_room(sql: Sql) -> set[str]:
    """The addresses that keep too much, and those of their groups that are past their share."""
    rows = sql.execute(
        """WITH keepers AS MATERIALIZED (
            SELECT address, group_id,
                (SELECT count(*) FROM games WHERE group_id = addresses.group_id)
                + (SELECT count(*) FROM rule_sets WHERE group_id = addresses.group_id) AS kept
            FROM addresses
        ), crowded AS (
            SELECT address FROM keepers GROUP BY address HAVING sum(kept + ? * (group_id < ?)) >= ?
        ) SELECT address FROM crowded
        UNION SELECT group_id FROM keepers WHERE address IN crowded AND kept >= ?""",
        (_A_GROUP, _LOOSE, MOST_KEPT, GROUPS_SHARE),
    )
    return {each for (each,) in rows}


def forget_addresses(sql: Sql) -> None:
    """Those under which nothing is kept any more."""
    sql.execute(
        "DELETE FROM addresses WHERE group_id NOT IN (SELECT id FROM groups"
        " UNION SELECT group_id FROM tables UNION SELECT group_id FROM rule_sets"
        " UNION SELECT group_id FROM games WHERE group_id >= ?)",
        (_LOOSE,),
    )


def rename(sql: Sql, group: str, name: str) -> None:
    sql.execute("UPDATE groups SET name = ? WHERE id = ?", (name, group))


def delete_group(sql: Sql, group: str) -> None:
    # These may be loose, so no foreign key reaches them. All else hangs on them or on the group.
    for table in ("tables", "games", "rule_sets", "deleted_games", "import_offers", "addresses"):
        sql.execute(f"DELETE FROM {table} WHERE group_id = ?", (group,))
    sql.execute("DELETE FROM daily WHERE device = ?", (group,))
    sql.execute("DELETE FROM groups WHERE id = ?", (group,))


def add_invite(sql: Sql, group: str, digest: str) -> None:
    sql.execute("INSERT INTO invites VALUES (?, ?)", (group, digest))
    sql.execute(
        "DELETE FROM invites WHERE rowid IN"
        " (SELECT rowid FROM invites WHERE group_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (group, _SECRETS_KEPT),
    )


def is_invite(sql: Sql, group: str, digest: str) -> bool:
    return bool(
        value(sql, "SELECT 1 FROM invites WHERE (group_id, digest) = (?, ?)", group, digest)
    )


def delete_invites(sql: Sql, group: str) -> None:
    sql.execute("DELETE FROM invites WHERE group_id = ?", (group,))


def add_device(
    sql: Sql, group: str, digest: str, person: int | None = None, *, organiser: bool = False
) -> None:
    """One that is here already keeps its rights, and its person unless it is given another."""
    sql.execute(
        "INSERT INTO devices VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (digest, group_id) DO UPDATE"
        " SET person = coalesce(excluded.person, person),"
        " organiser = organiser OR excluded.organiser",
        (group, digest, person, organiser, time.time()),
    )


def devices_of(sql: Sql, group: str) -> list[Device]:
    rows = sql.execute("SELECT * FROM devices WHERE group_id = ? ORDER BY id", (group,))
    return [Device(*row) for row in rows]


def devices_with(sql: Sql, digests: Sequence[str]) -> list[Device]:
    """What these keys are in any group, the oldest first."""
    marks = ", ".join("?" * len(digests))
    rows = sql.execute(f"SELECT * FROM devices WHERE digest IN ({marks}) ORDER BY id", digests)
    return [Device(*row) for row in rows]


def has_device(sql: Sql, person: int) -> bool:
    return bool(value(sql, "SELECT 1 FROM devices WHERE person = ?", person))


def set_organiser(sql: Sql, device: int, organiser: bool) -> None:
    sql.execute("UPDATE devices SET organiser = ? WHERE id = ?", (organiser, device))


def remove_device(sql: Sql, device: int) -> None:
    sql.execute("DELETE FROM devices WHERE id = ?", (device,))


def anyone_may_make(sql: Sql) -> bool:
    return bool(value(sql, "SELECT anyone_makes_groups FROM server"))


def let_anyone_make(sql: Sql, allowed: bool) -> None:
    sql.execute("UPDATE server SET anyone_makes_groups = ?", (allowed,))


def add_owner_key(sql: Sql, digest: str) -> None:
    newest = sql.execute("INSERT INTO owner_keys (digest) VALUES (?)", (digest,)).lastrowid
    sql.execute("DELETE FROM owner_keys WHERE number <= ? - ?", (newest, _SECRETS_KEPT))


def delete_owner_keys(sql: Sql) -> None:
    sql.execute("DELETE FROM owner_keys")


def is_owner_key(sql: Sql, digest: str) -> bool:
    return bool(value(sql, "SELECT 1 FROM owner_keys WHERE digest = ?", digest))
