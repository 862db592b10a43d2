"""Around the game: calling rolls, reacting, and the awards at the end.

Someone with no seat sends a random token of their own, by which they are told apart.
"""

from cachetools import LRUCache, cached
from typing_extensions import TypedDict

from farkle.app.errors import NoToken, NotYours
from farkle.app.history.awards import Won, awards_of
from farkle.app.operations import operation
from farkle.app.roles import Host, Visitor
from farkle.app.tables import calls, permissions
from farkle.app.tables.state import Caller, Outcome, State
from farkle.app.tables.view_types import Reaction, View
from farkle.app.tokens import digest, own_token
from farkle.language.messages import say, say_counted


class Called(TypedDict):
    #: Names the asker among the view's `callers`.
    caller: str


@operation
def call_roll(at: Visitor, roll: int, side: Outcome, seat: int | None = None) -> Called:
    """Say how the view's `next_roll` will go. It can be changed until the dice are rolled."""
    caller = _caller(at, seat)
    at.table.do(calls.with_call, caller, roll, side)
    return {"caller": caller.id}


@operation
def react(at: Visitor, reaction: Reaction, seat: int | None = None) -> None:
    if not at.state.settings.reactions:
        raise NotYours(say("The host has switched reactions off."), "reactions_off")
    caller = _caller(at, seat)
    at.live.react(caller.id, caller.seat, reaction)


def _caller(at: Visitor, seat: int | None) -> Caller:
    if not at.call.token:
        raise NoToken(say("You have no seat at this table. Join it first."))
    who = permissions.holder(at.state, at.call.token)
    if seat is not None:
        permissions.require_seat(who, at.state, at.state.seat(seat).id)
    elif who.seats:
        seat = who.seats[0]
    else:
        return Caller(digest(digest(own_token(at.call.token)))[:12], None)
    return Caller(str(seat), seat)


class Award(TypedDict):
    seat: int
    emoji: str
    title: str
    text: str


@operation
def awards(at: Visitor) -> list[Award]:
    """Those of the game that has just ended, in the order of giving."""
    at.state.require_over()
    return _awards(at.state)


# Every screen asks at the same moment, and the answer takes a replay.
@cached(LRUCache(maxsize=8), key=lambda state: (state.begun.record.id, state.code, state.seq))
def _awards(state: State) -> list[Award]:
    seating, won = state.seating, awards_of(state.begun.record)
    # A spectator has no name, so only those with a seat can be the best caller.
    callers = [c for c in state.callers if c.right and c.seat in seating.by_id]
    best = max(callers, key=lambda caller: caller.points, default=None)
    if best and best.seat is not None:
        name = state.seat(best.seat).name
        text = say_counted(
            "{name} guessed {right} of {count} roll",
            "{name} guessed {right} of {count} rolls",
            best.made,
            name=name,
            right=best.right,
        )
        won.insert(0, Won(name, "🔮", say("Fortune teller"), text))
    return [
        {"seat": seat.id, "emoji": emoji, "title": title, "text": text}
        for name, emoji, title, text in won
        if (seat := seating.named(name))
    ]


@operation
def skip_show(at: Host) -> View:
    """Every screen goes straight to the whole result."""
    at.state.require_over()
    return at.do(lambda state: state.told("show_skipped", say("The host skipped to the result.")))
