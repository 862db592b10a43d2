"""From a table into a group: remembering who played, and letting their phones in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from farkle.app import limits
from farkle.app.groups.membership import (
    GroupView,
    found_group,
    groups_of,
    may_make_group,
    put_on_roster,
    require_may_make_group,
)
from farkle.app.groups.moving import move_games, settled_in
from farkle.app.operations import operation
from farkle.app.roles import Host, Member, Organiser
from farkle.app.tables import roster, storing
from farkle.app.tables.seating import Seat
from farkle.app.tables.state import State
from farkle.app.tables.view_types import View
from farkle.engine.errors import FarkleError
from farkle.engine.names import MAX_NAME
from farkle.language.messages import say
from farkle.store import games, groups, people, rule_sets, tables
from farkle.store.database import Sql


@dataclass(frozen=True)
class Unremembered:
    #: Guests, and people whose phones are not members.
    seats: list[int]
    #: At a table that has no group, the asker's own.
    groups: list[GroupView]


@operation
def unremembered(at: Host) -> Unremembered:
    """Whom the asker could `remember`. One person alone is no group."""
    seats = _people(at.state.seating.seats)
    if groups.is_loose(at.state.group):
        own = groups_of(at)
        possible = seats[1:] and (own or may_make_group(at))
        return Unremembered([seat.id for seat in seats if possible], own)
    with at.app.database.reading() as sql:
        new = [s.id for s in seats if s.guest or _outsiders(sql, at.state, at.state.group, s)]
    return Unremembered(new if at.member else [], [])


@operation
def remember(at: Host, seats: Sequence[int] | None = None, to: str | None = None) -> View:
    """Put these people, or all, on the roster, and make members of their phones.

    The table goes with its games `to` another of the asker's groups, or with "" to a new one.
    Without that it stays in its group, or gets a new one if it has none.
    """
    state, loose = at.state, groups.is_loose(at.state.group)
    chosen = _people(state.seating.seats if seats is None else map(state.seat, seats))
    group = to or ("" if loose or to == "" else state.group)
    if not loose and group != state.group:
        Organiser(at.call, state.group)
    if group:
        Member(at.call, group)
    else:
        require_may_make_group(at)
    if not chosen:
        return at.live.view
    limit = limits.MEMBERS if group else limits.GROUPS
    with at.using(limit, group), at.app.database.writing() as sql:
        group = group or _founded(sql, at, _named_after(chosen))
        for seat in chosen:
            person = put_on_roster(sql, group, seat.name, seat.animal, seat.colour)
            for device in _outsiders(sql, state, group, seat):
                groups.add_device(sql, group, device, person.id)
        if group != state.group:
            for seat in _people(state.seating.seats):  # Those who were not chosen.
                people.enrol(sql, group, seat.name, seat.animal, seat.colour, guest=True)
            move_games(sql, at, games.played_at(sql, state.group, state.code), group)
            tables.move_table(sql, state.code, group)
        text = say("Saved in the group {name}.", name=groups.name_of(sql, group) or "")

        def shown(table: State) -> State:
            if table.code != state.code:
                return roster.as_on_roster(sql, table)
            table = table if group == state.group else settled_in(sql, at, table)
            return roster.as_on_roster(sql, table).told("group", text)

        storing.change_all(sql, group, shown)
    at.app.refresh_tables()
    return at.live.view


def _people(seats: Iterable[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.is_person and not seat.removed]


def _outsiders(sql: Sql, state: State, group: str, seat: Seat) -> set[str]:
    """A seat's devices that are nobody in the group. A borrowed phone stays its own person's."""
    devices = [state.access.devices.get(token, token) for token in seat.tokens]
    known = groups.devices_with(sql, devices)
    return set(devices) - {each.digest for each in known if each.group == group and each.person}


def _founded(sql: Sql, at: Host, name: str) -> str:
    """A new group, which the asker organises. It gets the table's rules, if they have a name."""
    group = found_group(sql, at, name, str(at.call.device or at.call.token))
    if (own := at.live.rule_set).name:
        rule_sets.save_rules(sql, group, own.name, at.state.chosen_rules, own.line, imported=True)
    return group


def _named_after(seats: Sequence[Seat]) -> str:
    """Ann, Bo & Cy, which reads the same in any language."""
    *first, last = [seat.name for seat in seats]
    name = f"{', '.join(first)} & {last}" if first else last
    return name if len(name) <= MAX_NAME and len(first) < 4 else f"{seats[0].name[:40]} & co."


@operation
def set_guest(at: Host, seat: int, guest: bool) -> View:
    """Whether somebody who is new to the group plays without joining its roster."""
    with at.app.database.reading() as sql:
        known = roster.person_at(sql, at.state, chosen := at.state.seat(seat))
    if known and known.guest != guest:
        why = say("{name} has played before. Change that in the group's settings.", name=known.name)
        raise FarkleError(why, "known_person")
    return at.do(lambda state: state.with_seat(replace(chosen, guest=guest)))
