"""Moving games between groups, and the owner's view of all that the server holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from farkle.app.operations import operation
from farkle.app.roles import Anyone, Member, Organiser, Owner
from farkle.app.tables import roster, storing
from farkle.app.tables.state import State
from farkle.app.tokens import digest
from farkle.store import games, groups, merges, people, tables
from farkle.store.database import Sql
from farkle.store.groups import GroupLine, LooseGame

_LOOSE_SHOWN = 200


@dataclass(frozen=True)
class Holdings:
    groups: list[GroupLine]
    #: The latest of the games that belong to no group, and how many there are in all.
    loose: list[LooseGame]
    loose_count: int
    #: The id of the one that was stored last.
    newest_loose: str | None
    anyone_makes_groups: bool


@operation
async def holdings(owner: Owner) -> Holdings:
    def read(sql: Sql) -> Holdings:
        ids = groups.loose_game_ids(sql)
        return Holdings(
            groups.group_lines(sql),
            groups.loose_games(sql, _LOOSE_SHOWN),
            len(ids),
            ids[-1] if ids else None,
            groups.anyone_may_make(sql),
        )

    return await owner.app.read(read)


@operation
def allow_groups(owner: Owner, anyone: bool) -> None:
    """Whether `anyone` may make a group, or only the owner."""
    with owner.app.database.writing() as sql:
        groups.let_anyone_make(sql, anyone)


@operation
def move_game(organiser: Organiser, game: str, to: str) -> None:
    """To another of the asker's groups. A table that holds it goes along."""
    to = Member(organiser.call, to).group
    with organiser.app.database.writing() as sql:
        if games.group_of(sql, game) != organiser.group:
            raise games.NoSuchGame
        if to != organiser.group:
            move_games(sql, organiser, [game], to)
    organiser.app.refresh_tables()


def move_games(sql: Sql, asker: Anyone, ids: Sequence[str], to: str) -> None:
    """People who are new there keep their names and looks, and guests stay guests."""
    has_guests = people.has_any(sql, to)  # The first games make the roster.
    codes: list[str] = []
    for game in ids:
        was = str(games.group_of(sql, game))
        for name in games.people_in(sql, game):
            if (known := people.find(sql, was, name)) and not people.find(sql, to, name):
                guest = has_guests and known.guest
                people.enrol(sql, to, known.name, known.avatar, known.colour, guest=guest)
                if not people.find(sql, to, name):  # They have been renamed since this game.
                    merges.add_merge(sql, to, name, known.name)
        games.move_game(sql, game, to)
        codes += filter(None, [tables.table_holding(sql, game)])
    storing.change_all(sql, to, lambda state: settled_in(sql, asker, state), only=codes)


def settled_in(sql: Sql, asker: Anyone, state: State) -> State:
    """A table in its new group. A host reads that group's records, so no outsider stays one."""
    own = [digest(key) for key in (asker.call.token, asker.call.device) if key]
    access = state.access
    known = groups.devices_with(sql, [*access.hosts, *access.devices.values()])
    insiders = {*own, *(device.digest for device in known if device.group == state.group)}
    hosts = tuple(key for key in access.hosts if insiders & {key, access.devices.get(key)})
    return roster.as_on_roster(sql, replace(state, access=replace(access, hosts=hosts)))


@operation
async def move_loose_games(
    owner: Owner, to: str, ids: Sequence[str] | None = None, newest: str | None = None
) -> int:
    """These games that have no group, or all such, but none after the `newest`. Gives how many."""
    to = Member(owner.call, to).group
    return await _with_loose(owner, ids, newest, lambda sql, few: move_games(sql, owner, few, to))


@operation
async def delete_loose_games(
    owner: Owner, ids: Sequence[str] | None = None, newest: str | None = None
) -> int:
    """These games that have no group, or all such, but none after the `newest`. Gives how many."""
    return await _with_loose(owner, ids, newest, games.erase)


async def _with_loose(
    owner: Owner,
    ids: Sequence[str] | None,
    newest: str | None,
    change: Callable[[Sql, Sequence[str]], None],
) -> int:
    def if_still_loose(sql: Sql, batch: Sequence[str]) -> None:
        change(sql, [game for game in batch if groups.is_loose(games.group_of(sql, game) or "")])

    with owner.app.database.reading() as sql:
        # Without that game, nothing tells the later ones apart: the next one takes its number.
        if newest and not games.group_of(sql, newest):
            raise games.NoSuchGame
        loose = groups.loose_game_ids(sql, newest)
    chosen = loose if ids is None else [*filter(set(ids).__contains__, loose)]
    await owner.app.in_batches(chosen, if_still_loose)
    owner.app.refresh_tables()
    return len(chosen)
