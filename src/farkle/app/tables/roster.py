"""A group's people at its table. A seat is the person whom its name counts as."""

from collections.abc import Iterable
from dataclasses import replace

from farkle.app.tables.seating import Seat
from farkle.app.tables.state import State
from farkle.engine.errors import BadName, FarkleError
from farkle.engine.names import name_key
from farkle.language.messages import say
from farkle.store import people
from farkle.store.database import Sql
from farkle.store.people import COLOURS, Profile


def with_person(sql: Sql, state: State, name: str, *, guest: bool = False) -> State:
    """With one more seat. Somebody new is a `guest` or not, and looks like nobody else."""
    seating = state.seating.with_new_seat(name)
    seat = seating.seats[-1]
    if person := people.find(sql, state.group, name):
        spelled = person.name if name_key(person.name) == name_key(name) else name
        seat = replace(_as(seat, person), name=spelled)
    else:
        known = [(each.avatar, each.colour) for each in people.roster(sql, state.group)]
        here = [(each.animal, each.colour) for each in state.seating.seats if not each.members]
        # Those at the table count twice, since it matters most to differ from them.
        avatar, colour = people.spare_looks([*known, *here, *here])
        seat = replace(seat, avatar=avatar, colour=colour, guest=guest)
    return replace(state, seating=seating).with_seat(seat)


def as_on_roster(sql: Sql, state: State, only: int | None = None) -> State:
    """With everyone whom the group knows, or `only` one seat, looking as they do there."""
    for seat in state.seating.seats if only is None else [state.seat(only)]:
        person = person_at(sql, state, seat)
        if person and _as(seat, person) != seat:
            state = state.with_seat(_as(seat, person))
    return state


def with_todays_names(sql: Sql, state: State) -> State:
    """After a rename or a merge. A game that has begun keeps its names."""
    for seat in () if state.seating.players else state.seating.seats:
        person = person_at(sql, state, seat)
        if person and person.name != seat.name and state.seating.named(person.name) in (None, seat):
            state = state.with_seat(replace(seat, name=person.name))
    return state


def person_at(sql: Sql, state: State, seat: Seat) -> Profile | None:
    return people.find(sql, state.group, seat.name) if seat.is_person else None


def seat_of(sql: Sql, state: State, person: Profile) -> Seat | None:
    return next((s for s in state.seating.seats if person_at(sql, state, s) == person), None)


def seat_named(sql: Sql, state: State, name: str) -> Seat | None:
    """By any name that counts as theirs, so that nobody plays against themselves."""
    person = people.find(sql, state.group, name)
    return state.seating.named(name) or (seat_of(sql, state, person) if person else None)


def require_different_people(sql: Sql, group: str, seats: Iterable[Seat]) -> None:
    """Somebody who sat under two of their names would be given another's results."""
    seated: dict[Profile, Seat] = {}
    for seat in seats:
        person = people.find(sql, group, seat.name) if seat.is_person else None
        if person and seated.setdefault(person, seat) is not seat:
            why = say(
                "{name} and {other} are one person in this group. Add an initial to one.",
                name=seated[person].name,
                other=seat.name,
            )
            raise BadName(why, "name_taken")


def read_colour(colour: int) -> int:
    if colour not in range(COLOURS):
        why = say("The colours run from 0 to {last}.", last=COLOURS - 1)
        raise FarkleError(why, "bad_request")
    return colour


def _as(seat: Seat, person: Profile) -> Seat:
    return replace(seat, avatar=person.avatar, colour=person.colour, guest=person.guest)
