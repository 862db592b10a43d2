"""Getting a game going: who sits where, under which rules, and the rematch."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from farkle.app.errors import WrongPhase
from farkle.app.tables.codes import digest
from farkle.app.tables.match import Match, Undone
from farkle.app.tables.moves import apply
from farkle.app.tables.state import Seat, State
from farkle.engine.errors import BadName, FarkleError
from farkle.engine.names import MAX_PLAYERS, name_key, read_name
from farkle.engine.play.moves import Adjust, Join, Leave, Reseat, read_move
from farkle.engine.records.record import Record
from farkle.language.messages import say
from farkle.store.games import stamped
from farkle.strategy.bots import bot_name

_BOT_NAMES = ("Ace", "Bolt", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ivy", "Jinx")


def sit(state: State, name: str, *, token: str | None = None, bot: str | None = None) -> State:
    """Seat someone: in the lobby, in the game under way, or for the next one if it is over."""
    name = read_name(name)
    known = state.seat_named(name)
    if known and not _may_return(state, known):
        raise _taken(known)
    if known is None:
        if len(state.setup.seats) >= MAX_PLAYERS:
            raise BadName(say("A table has at most {most} seats.", most=MAX_PLAYERS), "table_full")
        state = replace(state, setup=state.setup.with_new_seat(name, bot))
    seat = known or state.setup.seats[-1]
    if token:
        state = state.with_seat(seat.on_device(digest(token)))
    if state.phase != "playing":
        return state.told("join", say("{name} joined.", name=seat.name), player=seat.id)
    state = apply(state, Join(seat.name))
    if bot is None:
        return state
    record = replace(state.begun.record, bots={**state.begun.record.bots, name: bot})
    return replace(state, match=replace(state.begun, record=record))


def _may_return(state: State, seat: Seat) -> bool:
    player = state.game.find(seat.name) if state.phase == "playing" else None
    return player is not None and not player.playing and not seat.bot


def add_bot(state: State, kind: str) -> State:
    spare = (*_BOT_NAMES, *(f"Bot {number}" for number in range(1, MAX_PLAYERS + 2)))
    return sit(state, next(n for n in spare if not state.seat_named(n)), bot=bot_name(kind))


def stand_in(state: State, seat_id: int, kind: str | None) -> State:
    """Have a bot play for someone who has wandered off, or give them their seat back."""
    seat = state.seat(seat_id)
    if seat.bot:
        raise FarkleError(say("{name} is a bot already.", name=seat.name), "is_a_bot")
    text = (
        say("A bot is playing for {name}.", name=seat.name)
        if kind
        else say("{name} is playing again.", name=seat.name)
    )
    if seat.stand_in is None:
        seat = replace(seat, stand_in_from=len(state.match.movers) if state.match else 0)
    seat = replace(seat, stand_in=bot_name(kind) if kind else None)
    return state.with_seat(seat).told("stand_in", text, player=seat.id)


def remove(state: State, seat_id: int) -> State:
    """Give up a seat. In a game the player leaves, and their score stays on the sheet."""
    seat = state.seat(seat_id)
    if state.match and state.game.find(seat.name):
        return apply(state, Leave(seat.name))
    others = (other for other in state.setup.seats if other is not seat)
    return state.with_only(others).told(
        "leave", say("{name} left.", name=seat.name), player=seat.id
    )


def rename(state: State, seat_id: int, name: str) -> State:
    seat, name = state.seat(seat_id), read_name(name)
    if (other := state.seat_named(name)) and other is not seat:
        raise _taken(other)
    state = state.with_seat(replace(seat, name=name))
    if match := state.match:
        undone = (read_move(move) for step in match.redo for move in step.moves)
        if any(isinstance(m, Join) and name_key(m.name) == name_key(name) for m in undone):
            match = match.without_redo()  # The name has gone to somebody else.
        redo = tuple(
            Undone(replace(match.record, moves=moves).renamed(seat.name, name).moves, mover)
            for moves, mover in match.redo
        )
        state = replace(state, match=Match.of(match.record.renamed(seat.name, name), redo))
    return state.told("rename", say("{old} is now {new}.", old=seat.name, new=name), player=seat.id)


def move_seat(state: State, seat_id: int, place: int) -> State:
    """Slot a player in at a place, counted from 1."""
    seat = state.seat(seat_id)
    if state.match:
        return apply(state, Reseat(place, seat.name))
    others = [other for other in state.setup.seats if other is not seat]
    if not 1 <= place <= len(others) + 1:
        raise FarkleError(
            say("The seats run from 1 to {last}.", last=len(others) + 1), "no_such_seat"
        )
    return state.changed(seats=(*others[: place - 1], seat, *others[place - 1 :]))


def shuffle(state: State) -> State:
    _require_lobby(state)
    seats = state.setup.seats
    return state.changed(seats=tuple(secrets.SystemRandom().sample(seats, len(seats))))


def configure(state: State, /, **changes: Any) -> State:
    """Change the table's `Setup`. The rules and the dice are settled once a game starts."""
    if "rules" in changes or "dice" in changes:
        _require_lobby(state)
    return state.changed(**changes)


def start(state: State, scores: Mapping[int, int] | None = None) -> State:
    """Begin the game, with any `scores` carried over from paper, by seat id."""
    _require_lobby(state)
    setup = state.setup
    names = tuple(seat.name for seat in setup.seats)
    bots = {seat.name: seat.bot for seat in setup.seats if seat.bot}
    record = stamped(Record(names, setup.rules, dice=setup.dice, bots=bots))
    state = state.with_match(Match.of(record))
    for seat_id, points in (scores or {}).items():
        if points:
            state = apply(state, Adjust(points, state.seat(seat_id).name))
    return state.told("start", say("The game is on. {name} goes first.", name=names[0]))


def rematch(state: State) -> State:
    """Back to the lobby with those who are still here, and the next player first."""
    if state.phase != "over":
        raise WrongPhase(say("The game is not over yet."), "not_over")
    game = state.game
    order = (*game.seated[1:], game.seated[0])
    stayed = [
        replace(
            seat := state.seat_of(p.id), wins=seat.wins + (p.id in game.winners), stand_in_from=0
        )
        for p in order
        if p.playing
    ]
    played = {name_key(player.name) for player in game.players}
    waiting = [seat for seat in state.setup.seats if name_key(seat.name) not in played]
    return replace(state.changed(seats=(*stayed, *waiting), claims=()), match=None)


def _require_lobby(state: State) -> None:
    if state.match:
        raise WrongPhase(say("The game has already started."), "already_started")


def _taken(seat: Seat) -> BadName:
    return BadName(
        say("{name} is taken. Add an initial, or try a nickname.", name=seat.name), "name_taken"
    )
