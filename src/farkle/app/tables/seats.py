"""Sitting down, moving, and getting up again."""

from dataclasses import replace

from farkle.app.colours import COLOURS
from farkle.app.errors import WrongPhase
from farkle.app.tables.codes import digest
from farkle.app.tables.moves import apply
from farkle.app.tables.setup import MAX_DEVICES, Seat
from farkle.app.tables.shapes import Animal
from farkle.app.tables.state import State
from farkle.app.tables.teams import default_name
from farkle.app.tables.together.round_end import settle
from farkle.engine.errors import BadName, FarkleError
from farkle.engine.names import MAX_PLAYERS, read_name
from farkle.engine.play.moves import Adjust, Join, Leave, Reseat
from farkle.language.messages import say
from farkle.strategy.bots import bot_name

_BOT_NAMES = ("Ace", "Bolt", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ivy", "Jinx")


def sit(state: State, name: str, *, token: str | None = None, bot: str | None = None) -> State:
    """Seat someone: in the lobby, in the game under way, or for the next one if it is over."""
    name = read_name(name)
    known = state.seat_named(name)
    if known and not has_left(state, known):
        raise _taken(known.name)
    if known is None:
        if len(state.setup.seats) >= MAX_PLAYERS:
            raise BadName(say("A table has at most {most} seats.", most=MAX_PLAYERS), "table_full")
        state = replace(state, setup=state.setup.with_new_seat(name, bot))
    seat = known or state.setup.seats[-1]
    return come_in(state.with_seat(seat.on_device(digest(token)) if token else seat), seat.id)


def has_left(state: State, seat: Seat) -> bool:
    """Whether this is a person who could come back."""
    player = state.player_of(seat) if state.phase == "playing" else None
    return not seat.bot and (state.sits_out(seat) or bool(player and not player.playing))


def come_in(state: State, seat_id: int) -> State:
    """Someone who has a seat takes part again: in the game under way, or else in the next."""
    seat, playing = state.seat(seat_id), state.phase == "playing"
    for person in map(state.seat, {seat.id, *seat.members}):
        state = state.with_seat(replace(person, away=None if playing else False, stand_in=None))
    player = state.player_of(seat)
    if playing and not (seat.away and player and player.playing):
        return apply(state, Join(state.side_of(seat).name))
    return state.told("join", say("{name} joined.", name=seat.name), player=seat.id)


def add_bot(state: State, kind: str) -> State:
    spare = (*_BOT_NAMES, *(f"Bot {number}" for number in range(1, MAX_PLAYERS + 2)))
    return sit(state, next(n for n in spare if not state.seat_named(n)), bot=bot_name(kind))


def stand_in(state: State, seat_id: int, kind: str | None) -> State:
    """Have a bot play for someone who has wandered off, or give them their seat back."""
    seat = state.seat(seat_id)
    if seat.bot:
        raise FarkleError(say("{name} is a bot already.", name=seat.name), "is_a_bot")
    bot = bot_name(kind) if kind else None
    for person in map(state.seat, seat.members or (seat.id,)):
        # A member who had left is back in their team, and so in the next game too.
        away = None if state.phase == "playing" and not kind else person.away
        state = state.with_seat(replace(person, stand_in=bot, away=away))
    if kind:
        text = say("A bot is playing for {name}.", name=seat.name)
    else:
        text = say("{name} is playing again.", name=seat.name)
    return state.told("stand_in", text, player=seat.id)


def leave(state: State, seat_id: int, *, removed: bool = False) -> State:
    """Stop taking part. A score stays on the sheet, and a seat with wins waits for its holder."""
    seat = state.seat(seat_id)
    in_game = state.player_of(seat) is not None
    if state.phase == "playing" and in_game:
        if state.side_of(seat) is not seat:
            return _leave_team(state, seat)
        return settle(apply(state, Leave(seat.name)))
    if in_game or (seat.wins and not seat.bot and not seat.away):
        for person in map(state.seat, {seat.id, *seat.members}):
            state = state.with_seat(replace(person, away=True))
    else:
        state = state.with_only(other for other in state.setup.seats if other is not seat)
        earlier = (token for token in state.setup.removed if token not in seat.tokens)
        state = state.changed(removed=(*earlier, *(seat.tokens if removed else ()))[-MAX_DEVICES:])
    return state.told("leave", say("{name} left.", name=seat.name), player=seat.id)


def _leave_team(state: State, seat: Seat) -> State:
    """Members are fixed, so a bot takes a leaver's turns. The team leaves with its last member."""
    team = state.side_of(seat)
    state = state.with_seat(replace(seat, away=True, stand_in=seat.stand_in or "steady"))
    if all(state.seat(member).away for member in team.members):
        return leave(state, team.id)
    text = say("{name} left, and a bot takes their turns.", name=seat.name)
    return state.told("leave", text, player=seat.id)


def rename(state: State, seat_id: int, name: str) -> State:
    seat, name = state.seat(seat_id), read_name(name)
    team = state.side_of(seat)
    follows = team is not seat and team.name == default_name(state, team)
    state = _renamed(state, seat, name)
    if follows:
        state = _renamed(state, team, default_name(state, team))
    return state.told("rename", say("{old} is now {new}.", old=seat.name, new=name), player=seat.id)


def personalise(
    state: State, seat_id: int, avatar: Animal | None, colour: int | None, finds_dice: bool | None
) -> State:
    """Whatever is None stays as it is. A team looks like the first of its members."""
    if colour is not None and colour not in range(COLOURS):
        why = say("The colours run from 0 to {last}.", last=COLOURS - 1)
        raise FarkleError(why, "bad_request")
    seat = state.seat(seat_id)
    seat = replace(
        seat,
        avatar=avatar or seat.avatar,
        colour=seat.colour if colour is None else colour,
        finds_dice=seat.finds_dice if finds_dice is None else finds_dice,
    )
    team = state.side_of(seat)
    if team.members[:1] == (seat.id,):
        state = state.with_seat(replace(team, avatar=seat.avatar, colour=seat.colour))
    return state.with_seat(seat)


def _renamed(state: State, seat: Seat, name: str) -> State:
    other = state.seat_named(name)
    if other and other.id != seat.id:
        raise _taken(other.name)
    if other is None and state.match and state.match.undo_brings_back(name):
        raise _taken(name)
    state = state.with_seat(replace(seat, name=name))
    return replace(state, match=state.match and state.match.renamed(seat.name, name))


def move_seat(state: State, seat_id: int, place: int) -> State:
    """Slot a player in at a place, counted from 1."""
    seat = state.seat(seat_id)
    if state.match:
        return apply(state, Reseat(place, state.side_of(seat).name))
    others = [other for other in state.setup.seats if other is not seat]
    others.sort(key=state.sits_out)
    last = sum(not state.sits_out(other) for other in others) + 1
    if not 1 <= place <= last:
        raise FarkleError(say("The seats run from 1 to {last}.", last=last), "no_such_seat")
    return state.changed(seats=(*others[: place - 1], seat, *others[place - 1 :]))


def give_head_start(state: State, seat_id: int, points: int) -> State:
    """Answer for a latecomer. With 0 points they get none."""
    seat = state.seat(seat_id)
    if not seat.late:
        raise WrongPhase(say("That has been answered already."), "answered")
    state = state.with_seat(replace(seat, late=False))
    return apply(state, Adjust(points, seat.name)) if points else state


def _taken(name: str) -> BadName:
    why = say("{name} is taken. Add an initial, or try a nickname.", name=name)
    return BadName(why, "name_taken")
