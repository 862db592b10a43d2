"""Making a group, getting into one, and being shut out again.

Membership belongs to a device. Whoever has the link may say that they are anyone on the roster,
which is how a second device joins, but that never makes them an organiser.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from typing_extensions import TypedDict

from farkle.app import limits
from farkle.app.errors import NotYours
from farkle.app.operations import operation
from farkle.app.roles import Anyone, Member, Organiser
from farkle.app.services import Invitation
from farkle.app.tables import storing
from farkle.app.tables.operations.devices import without_device
from farkle.app.tokens import digest, new_token
from farkle.engine.errors import BadName, FarkleError, NotFound
from farkle.engine.names import read_name
from farkle.language.messages import say
from farkle.store import games, groups, merges, people
from farkle.store.database import Sql
from farkle.store.groups import HOME, Device
from farkle.store.people import Profile


@dataclass(frozen=True)
class GroupView:
    id: str
    name: str
    #: The roster, in order of name.
    people: list[Profile]
    #: Whether the asker organises it, and who they are in it.
    organiser: bool = False
    me: Profile | None = None


class Membership(TypedDict):
    #: The group's.
    id: str
    #: None for a browser, whose cookie serves.
    token: str | None


class NewGroup(Membership):
    #: The secret in the members' link.
    invite: str


@dataclass(frozen=True)
class DeviceView:
    id: int
    person: int | None
    organiser: bool
    added: str
    #: It is the one that asks.
    this: bool


def group_view(
    sql: Sql, group: str, device: Device | None = None, *, owner: bool = False
) -> GroupView:
    roster = [person for person in people.roster(sql, group) if not person.guest]
    me = people.by_id(sql, group, device.person) if device else None
    organiser = owner or bool(device and device.organiser)
    return GroupView(group, groups.name_of(sql, group) or "", roster, organiser, me)


def groups_of(asker: Anyone) -> list[GroupView]:
    """This device's groups. The one that the application runs on has them all."""
    owner, devices = asker.is_owner, asker.devices
    with asker.app.database.reading() as sql:
        own = groups.all_groups(sql) if asker.call.on_own_device else [HOME] if owner else []
        ids = dict.fromkeys([*own, *devices])
        return [group_view(sql, group, devices.get(group), owner=owner) for group in ids]


def may_make_group(asker: Anyone) -> bool:
    owner = asker.is_owner
    with asker.app.database.reading() as sql:
        return owner or groups.anyone_may_make(sql)


def require_may_make_group(asker: Anyone) -> None:
    if not may_make_group(asker):
        raise NotYours(say("Here, only whoever runs the server makes groups."), "owner_only")


@operation
def group(member: Member) -> GroupView:
    with member.app.database.reading() as sql:
        return group_view(sql, member.group, member.device, owner=member.organises)


@operation
def make_group(asker: Anyone, name: str, in_browser: bool = False) -> NewGroup:
    """The token organises it, or `in_browser`, the device that asks."""
    require_may_make_group(asker)
    name, invite, (key, token) = read_name(name), new_token(), _key(asker, in_browser)
    with asker.using(limits.GROUPS), asker.app.database.writing() as sql:
        made = found_group(sql, asker, name, key)
        groups.add_invite(sql, made, digest(invite))
    return {"id": made, "token": token, "invite": invite}


def found_group(sql: Sql, asker: Anyone, name: str, key: str) -> str:
    """A new group, which the holder of this key organises."""
    group = groups.add_group(sql, name)
    asker.note_address(sql, group, new=True)
    if not asker.call.on_own_device:
        groups.add_device(sql, group, digest(key), organiser=True)
    return group


def _key(asker: Anyone, in_browser: bool) -> tuple[str, str | None]:
    """What is to be a member, and the token to answer with."""
    if not in_browser or asker.call.on_own_device:
        return (token := new_token()), token
    if not asker.call.device:
        raise FarkleError(
            say("Groups need cookies. Allow them, and reload this page."), "no_cookie"
        )
    return asker.call.device, None


@operation
def rename_group(organiser: Organiser, name: str) -> None:
    with organiser.app.database.writing() as sql:
        groups.rename(sql, organiser.group, read_name(name))


@operation
async def delete_group(organiser: Organiser) -> None:
    """With its people, rules, games and tables."""
    if organiser.group == HOME:
        raise FarkleError(say("The owner's own group cannot be deleted."), "home_group")
    app, group = organiser.app, organiser.group
    with app.database.reading() as sql:
        played = games.ids_in(sql, group)
    await app.in_batches(played, games.erase)
    await app.write(groups.delete_group, group)
    app.database.scrub()
    app.refresh_tables(group)


@operation
def group_invitation(organiser: Organiser, address: str | None = None) -> Invitation:
    """A link for members, which is good until `renew_link`."""
    invite = new_token()
    invitation = organiser.invite(f"/g/{organiser.group}/join#invite={invite}", address)
    with organiser.app.database.writing() as sql:
        groups.add_invite(sql, organiser.group, digest(invite))
    return invitation


@operation
def renew_link(organiser: Organiser) -> None:
    """End every link that was given out. Those who have joined stay."""
    with organiser.app.database.writing() as sql:
        groups.delete_invites(sql, organiser.group)


@operation
def invited_to(asker: Anyone, group: str, invite: str) -> GroupView:
    """What the link's page shows."""
    device = asker.devices.get(group)
    with asker.app.database.reading() as sql:
        _require_invite(sql, group, invite)
        return group_view(sql, group, device)


@operation
def join_group(
    asker: Anyone, group: str, invite: str, name: str, in_browser: bool = False
) -> Membership:
    """As somebody on the roster, or as somebody new."""
    with asker.using(limits.MEMBERS, group), asker.app.database.writing() as sql:
        _require_invite(sql, group, invite)
        require_nobodys_other_name(sql, group, name := read_name(name))
        key, token = _key(asker, in_browser)
        groups.add_device(sql, group, digest(key), put_on_roster(sql, group, name).id)
    return {"id": group, "token": token}


def put_on_roster(
    sql: Sql, group: str, name: str, avatar: str | None = None, colour: int | None = None
) -> Profile:
    person = people.enrol(sql, group, name, avatar, colour)
    assert person, group
    people.save(sql, person := replace(person, guest=False))
    return person


def require_nobodys_other_name(sql: Sql, group: str, name: str) -> None:
    """Games keep the name that somebody had before, so a newcomer with it would take them over."""
    if person := merges.counted_as(sql, group, name):
        why = say(
            "{name} is now called {person}. For somebody else, add an initial.",
            name=name,
            person=person,
        )
        raise BadName(why, "name_taken")


def _require_invite(sql: Sql, group: str, invite: str) -> None:
    if not groups.is_invite(sql, group, digest(invite)):
        raise NotYours(say("This link no longer works. Ask for a new one."), "bad_invite")


@operation
def group_devices(organiser: Organiser) -> list[DeviceView]:
    with organiser.app.database.reading() as sql:
        return [
            DeviceView(
                each.id,
                each.person,
                bool(each.organiser),
                datetime.fromtimestamp(each.added, UTC).isoformat(timespec="seconds"),
                each == organiser.device,
            )
            for each in groups.devices_of(sql, organiser.group)
        ]


@operation
def set_organiser(organiser: Organiser, device: int, organises: bool) -> None:
    with organiser.app.database.writing() as sql:
        found = _device(sql, organiser.group, device)
        if not organises:
            _require_another_organiser(sql, organiser, found)
        groups.set_organiser(sql, found.id, organises)


@operation
def remove_device(organiser: Organiser, device: int) -> None:
    """It loses its seats at the group's tables too, and hosts none of them."""
    _shut_out(organiser, device)


@operation
def leave_group(member: Member) -> None:
    """This device is a member no longer. Its person stays on the roster."""
    if member.device:
        _shut_out(member, member.device.id)


def _shut_out(asker: Member, device: int) -> None:
    with asker.app.database.writing() as sql:
        found = _device(sql, asker.group, device)
        _require_another_organiser(sql, asker, found)
        groups.remove_device(sql, found.id)
        storing.change_all(sql, asker.group, lambda state: without_device(state, found.digest))
    asker.app.refresh_tables(asker.group)


def _device(sql: Sql, group: str, device: int) -> Device:
    for each in groups.devices_of(sql, group):
        if each.id == device:
            return each
    raise NotFound(say("That device is no longer in the group."), "no_such_device")


def _require_another_organiser(sql: Sql, asker: Member, device: Device) -> None:
    organisers = [each for each in groups.devices_of(sql, asker.group) if each.organiser]
    if organisers == [device] and not asker.is_owner:
        raise FarkleError(say("Make another device an organiser first."), "last_organiser")
