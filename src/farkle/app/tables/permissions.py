"""Who is asking, what is theirs to do, and getting a seat back."""

from collections.abc import Sequence
from dataclasses import dataclass

from farkle.app.errors import NoToken, NotYours
from farkle.app.tables.codes import digest
from farkle.app.tables.state import MAX_DEVICES, Claim, State
from farkle.app.tables.undo import last_step
from farkle.engine.errors import NotFound
from farkle.engine.play.moves import Join, Leave, Move, TurnMove, read_move
from farkle.language.messages import say


@dataclass(frozen=True)
class Who:
    """The host, or the holder of a seat (or of more, if friends have borrowed the phone)."""

    host: bool = False
    seats: tuple[int, ...] = ()


def holder(state: State, token: str | None) -> Who:
    key = digest(token or "")
    if key in state.setup.hosts:
        return Who(host=True)
    return Who(seats=tuple(seat.id for seat in state.setup.seats if key in seat.tokens))


def identify(state: State, token: str | None) -> Who:
    """The holder of a token, which must be good for something."""
    who = holder(state, token)
    if who.host or who.seats:
        return who
    if is_waiting(state, token):
        raise NoToken(say("The host has not let you in yet."), "claim_waiting")
    raise NoToken(say("You have no seat at this table. Join it first."))


def is_waiting(state: State, token: str | None) -> bool:
    return any(claim.token == digest(token or "") for claim in state.setup.claims)


def require_host(who: Who) -> None:
    if not who.host:
        raise NotYours(say("Only the host can do that."), "host_only")


def require_seat(who: Who, seat_id: int) -> None:
    if not who.host and seat_id not in who.seats:
        raise NotYours(say("That is somebody else's seat."))


def require_turn(who: Who, state: State) -> None:
    if state.phase == "playing" and not (who.host or _seat_to_play(state) in who.seats):
        raise NotYours(say("It is {name}'s turn.", name=state.game.current.name), "not_your_turn")


def require_may_leave(who: Who, state: State, seat_id: int) -> None:
    require_seat(who, seat_id)
    if not who.host and state.phase == "playing" and _seat_to_play(state) == seat_id:
        raise NotYours(say("Finish your turn before you leave."), "finish_turn")


def require_may_make(who: Who, state: State, moves: Sequence[Move]) -> None:
    move = moves[0]
    seat = state.seat_named(move.name) if isinstance(move, Join | Leave) else None
    if isinstance(move, TurnMove):
        require_turn(who, state)
    elif seat is None:
        require_host(who)
    elif isinstance(move, Leave):
        require_may_leave(who, state, seat.id)
    else:
        require_seat(who, seat.id)
        if not who.host:
            require_unlocked(state)


def require_unlocked(state: State) -> None:
    if state.setup.locked:
        raise NotYours(say("This table is locked. Ask the host to let you in."), "locked")


def undoer(state: State) -> int | None:
    """The seat that may undo besides the host: whoever made the last entry with real dice."""
    step = last_step(state) if state.setup.dice == "real" else None
    if step is None or state.begun.uncorrected:
        return None
    own = isinstance(read_move(step.moves[0]), TurnMove)
    followed = any(undone.mover != step.mover for undone in state.begun.redo)
    return state.seat_of(step.mover).id if own and not followed else None


def require_may_undo(who: Who, state: State) -> None:
    if not who.host and undoer(state) not in who.seats:
        raise NotYours(
            say("You can only undo your own entry, until the next is made. Ask the host.")
        )


def add_host(state: State, token: str) -> State:
    return state.changed(hosts=(*state.setup.hosts, digest(token))[-MAX_DEVICES:])


def share_hosting(state: State, token: str) -> State:
    """One more host, which every screen is told of."""
    return add_host(state, token).told("host", say("Another device is now a host too."))


def claim(state: State, seat_id: int, token: str) -> State:
    seat, setup = state.seat(seat_id), state.setup
    if seat.bot:
        raise NotYours(say("{name} is a bot.", name=seat.name), "is_a_bot")
    claims = (*setup.claims, Claim(setup.next_id, seat.id, digest(token)))
    return state.changed(claims=claims[-MAX_DEVICES:], next_id=setup.next_id + 1)


def answer_claim(state: State, claim_id: int, *, approve: bool) -> State:
    asked = next((claim for claim in state.setup.claims if claim.id == claim_id), None)
    if asked is None:
        raise NotFound(say("That request has been answered already."), "no_such_claim")
    state = state.changed(claims=tuple(c for c in state.setup.claims if c is not asked))
    if not approve:
        return state
    seat = state.seat(asked.seat)
    state = state.with_seat(seat.on_device(asked.token))
    return state.told("claim", say("{name} is on a new device.", name=seat.name), player=seat.id)


def _seat_to_play(state: State) -> int:
    return state.seat_of(state.game.turn.player).id
