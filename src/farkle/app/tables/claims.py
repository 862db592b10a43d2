"""Getting a seat, or the hosting, onto another device."""

from contextlib import suppress
from dataclasses import replace

from farkle.app.errors import NotYours
from farkle.app.tables import seats
from farkle.app.tables.codes import digest
from farkle.app.tables.setup import MAX_DEVICES, Claim
from farkle.app.tables.state import State
from farkle.engine.errors import FarkleError, IllegalMove, NotFound
from farkle.language.messages import say


def add_host(state: State, token: str, *, owner: bool) -> State:
    hosts = (*state.setup.hosts, digest(token))[-MAX_DEVICES:]
    return state.changed(hosts=hosts, owners=owner or state.setup.owners)


def share_hosting(state: State, token: str, *, owner: bool) -> State:
    """One more host, which every screen is told of."""
    return add_host(state, token, owner=owner).told(
        "host", say("Another device is now a host too.")
    )


def claim(state: State, seat_id: int, token: str, *, rejoins: bool = False) -> State:
    seat, setup = state.seat(seat_id), state.setup
    if seat.bot:
        raise NotYours(say("{name} is a bot.", name=seat.name), "is_a_bot")
    if seat.members:
        raise NotYours(say("{name} is a team. Choose one of its members.", name=seat.name))
    if rejoins:
        seats.come_in(state, seat_id)  # Only to be refused now, rather than after the wait.
    others = (c for c in setup.claims if (c.seat, c.token) != (seat.id, digest(token)))
    claims = (*others, Claim(setup.next_id, seat.id, digest(token), rejoins))
    return state.changed(claims=claims[-MAX_DEVICES:], next_id=setup.next_id + 1)


def withdraw(state: State, token: str) -> State:
    return state.changed(claims=tuple(c for c in state.setup.claims if c.token != digest(token)))


def answer(state: State, claim_id: int, *, approve: bool) -> State:
    asked = next((claim for claim in state.setup.claims if claim.id == claim_id), None)
    if asked is None:
        raise NotFound(say("That request has been answered already."), "no_such_claim")
    state = state.changed(claims=tuple(c for c in state.setup.claims if c is not asked))
    if not approve:
        return state
    seat = state.seat(asked.seat)
    state = state.with_seat(seat.on_device(asked.token))
    state = state.told("claim", say("{name} is on a new device.", name=seat.name), player=seat.id)
    if asked.rejoins and seats.has_left(state, seat):
        with suppress(IllegalMove):  # A final round has begun meanwhile. The seat is theirs anyway.
            return seats.come_in(state, seat.id)
    return state


def release(state: State, seat_id: int, token: str) -> State:
    """A shared phone stops playing one of its seats."""
    seat, key = state.seat(seat_id), digest(token)
    if sum(key in other.tokens for other in state.setup.seats) < 2:
        raise FarkleError(say("This phone is not being shared."), "not_shared")
    state = state.with_seat(replace(seat, tokens=tuple(t for t in seat.tokens if t != key)))
    text = say("{name} no longer shares a phone.", name=seat.name)
    return state.told("release", text, player=seat.id)
