"""Playing at a table: the engine's moves, with the table's dice."""

from collections.abc import Sequence
from dataclasses import replace

from farkle.app.tables import calls, show
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.app.tables.together.waiting import put_off_move
from farkle.engine.errors import IllegalMove, MalformedMove
from farkle.engine.play.game import Game
from farkle.engine.play.moves import (
    Adjust,
    Adopt,
    BankTotal,
    Farkle,
    Join,
    KeepDice,
    LastRound,
    Leave,
    Move,
    NamedMove,
    Roll,
    Skip,
    TurnMove,
    read_move,
)
from farkle.engine.rules.scoring import Keep
from farkle.language.messages import say


def read_moves(text: str) -> tuple[Move, ...]:
    """One move, or a keep or an adoption with what follows it: `keep 1 5; roll`."""
    head, joined, tail = text.partition(";")
    # A name may hold a semicolon.
    if not joined or head.strip().lower().startswith(("join", "leave", "seat", "adjust")):
        return (read_move(text),)
    first, second = read_move(head), read_move(tail)
    if not isinstance(first, KeepDice | Adopt) or not isinstance(second, TurnMove):
        raise MalformedMove(text, say("Only a keep or an adoption can be joined to the next move."))
    return first, second


def make(state: State, moves: Sequence[Move], roller: Roller) -> State:
    """A person's moves, all or nothing."""
    for move in moves:
        if state.together and isinstance(move, TurnMove | Skip):
            why = say("At this table everyone plays at once, each in their own hand.")
            raise IllegalMove(str(move), why, "together")
        require_right_dice(state, move)
        if state.setup.dice == "screen":
            move = rolled(state.game, move, roller, len(state.begun.movers))
        state = apply(state, move)
        if state.game.turn.stage == "start":
            break  # A keep that goes over ends the turn, and the next is somebody else's.
    return state


def require_right_dice(state: State, move: Move) -> None:
    """With screen dice, only the table says what came up."""
    told = isinstance(move, BankTotal | Farkle) or (isinstance(move, Roll) and move.faces)
    if told and state.setup.dice == "screen":
        why = say("At this table the dice are rolled on the screen.")
        raise IllegalMove(str(move), why, "screen_dice")


def usual_keep(game: Game) -> Keep:
    """The dice that come picked: those that score most without going over, if any do."""
    safe = (keep for keep in game.keeps if not game.goes_over(game.turn.points + keep.points))
    return next(safe, game.keeps[0])


def rolled(game: Game, move: Move, roller: Roller, place: int | str) -> Move:
    """The move, with the table's dice if it is a roll."""
    # A roll that is about to be refused gets no dice, or the refusal would show them.
    if not isinstance(move, Roll) or game.turn.stage == "rolled" or game.over:
        return move
    return Roll(roller.roll(game.turn.dice_left, place))


def apply(before: State, move: Move, *, by_stand_in: bool = False) -> State:
    if before.mid_round and isinstance(move, NamedMove | LastRound):
        return put_off_move(before, move)
    match, events = before.begun.after(move, by_stand_in=by_stand_in)
    state = before.with_match(match).told_of(events, **show.news_details(before, move))
    if isinstance(move, Roll):
        return calls.paid(before, state, events)
    if not isinstance(move, Join | Leave | Adjust):
        return state
    # Any of these settles whether a seat plays on, and whether a head start is still to be asked.
    seat = state.seat_of(events[0].player)
    late = events[0].kind == "join" and any(player.score > 0 for player in match.game.playing)
    state = state.with_seat(replace(seat, late=late, away=None))
    return replace(state, match=match.with_bot(seat.name, seat.bot)) if seat.bot else state
