"""Tending a group's people: adding, renaming, restyling and removing them."""

from dataclasses import dataclass, replace
from functools import partial

from farkle.app import limits
from farkle.app.errors import NotYours
from farkle.app.groups.membership import put_on_roster, require_nobodys_other_name
from farkle.app.operations import operation
from farkle.app.roles import Member, Organiser
from farkle.app.tables import storing
from farkle.app.tables.operations.devices import without_device
from farkle.app.tables.roster import as_on_roster, read_colour, with_todays_names
from farkle.engine.errors import BadName, NotFound
from farkle.engine.names import read_name
from farkle.language.messages import say
from farkle.store import daily, groups, merges, people
from farkle.store.database import Sql
from farkle.store.people import Animal, Profile


@dataclass(frozen=True)
class Roster:
    #: Guests too.
    people: list[Profile]
    #: Who each merged spelling counts as.
    merges: dict[str, str]


@operation
async def roster(member: Member) -> Roster:
    # The people of a game that was moved here are added.
    await member.app.summaries.catch_up(member.group)
    with member.app.database.reading() as sql:
        return Roster(people.roster(sql, member.group), merges.all_merges(sql, member.group))


@operation
def add_person(organiser: Organiser, name: str) -> Profile:
    """Somebody new, or a guest, whose games then count."""
    with organiser.using(limits.MEMBERS), organiser.app.database.writing() as sql:
        require_nobodys_other_name(sql, organiser.group, name := read_name(name))
        person = put_on_roster(sql, organiser.group, name)
        show_at_tables(sql, organiser.group)
    organiser.app.refresh_tables(organiser.group)
    return person


@operation
def change_person(
    member: Member,
    person: int,
    name: str | None = None,
    avatar: Animal | None = None,
    colour: int | None = None,
) -> Profile:
    """A member may choose their own avatar and colour. A new name keeps the old one's games."""
    if not (member.organises or (member.device and member.device.person == person and not name)):
        raise NotYours(say("Only an organiser can do that."), "organiser_only")
    with member.app.database.writing() as sql:
        old = _person(sql, member.group, person)
        new = replace(
            old,
            name=old.name if name is None else _renamed(sql, member.group, old, read_name(name)),
            avatar=avatar or old.avatar,
            colour=old.colour if colour is None else read_colour(colour),
        )
        people.save(sql, new)
        show_at_tables(sql, member.group)
    member.app.refresh_tables(member.group)
    return new


def _renamed(sql: Sql, group: str, person: Profile, name: str) -> str:
    other = people.find(sql, group, name)
    if other and other != person:
        require_nobodys_other_name(sql, group, name)
        why = say("There is a {name} already. If it is the same person, merge them.", name=name)
        raise BadName(why, "name_taken")
    merges.rename(sql, group, person.name, name)
    daily.rename(sql, group, person.name, name)
    return name


@operation
async def remove_person(organiser: Organiser, person: int) -> None:
    """Their devices go too. Anyone who has played becomes a guest, and their games stay."""
    app, group, this = organiser.app, organiser.group, organiser.device

    def remove(sql: Sql) -> None:
        gone = _person(sql, group, person)
        for device in groups.devices_of(sql, group):
            if device.person == person and device != this:
                groups.remove_device(sql, device.id)
                storing.change_all(sql, group, partial(without_device, device=device.digest))
        people.save(sql, replace(gone, guest=True))
        show_at_tables(sql, group)
        people.forget_unless_seen(sql, group, [gone.name])

    await app.summaries.catch_up(group)
    await app.write(remove)
    app.refresh_tables(group)


def _person(sql: Sql, group: str, person: int) -> Profile:
    if found := people.by_id(sql, group, person):
        return found
    raise NotFound(say("That person is no longer in the group."), "no_such_person")


def show_at_tables(sql: Sql, group: str) -> None:
    storing.change_all(sql, group, lambda state: as_on_roster(sql, with_todays_names(sql, state)))
