"""Playing at a table: the engine's moves, with the table's dice."""

from collections.abc import Sequence
from dataclasses import replace

from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.engine.errors import IllegalMove, MalformedMove
from farkle.engine.play.game import Game
from farkle.engine.play.moves import (
    Adjust,
    Adopt,
    BankTotal,
    Farkle,
    Join,
    KeepDice,
    Leave,
    Move,
    Roll,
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
    """A person's moves, all or nothing. With screen dice, only the table says what came up."""
    for move in moves:
        if state.setup.dice == "screen":
            if isinstance(move, BankTotal | Farkle) or (isinstance(move, Roll) and move.faces):
                raise IllegalMove(
                    str(move),
                    say("At this table the dice are rolled on the screen."),
                    "screen_dice",
                )
            move = rolled(state, move, roller)
        state = apply(state, move)
        if state.game.turn.stage == "start":
            break  # A keep that goes over ends the turn, and the next is somebody else's.
    return state


def usual_keep(game: Game) -> Keep:
    """The dice that come picked: those that score most without going over, if any do."""
    safe = (keep for keep in game.keeps if not game.goes_over(game.turn.points + keep.points))
    return next(safe, game.keeps[0])


def rolled(state: State, move: Move, roller: Roller) -> Move:
    """The move, with the table's dice if it is a roll."""
    # A roll that is about to be refused gets no dice, or the refusal would show them.
    if not isinstance(move, Roll) or state.game.turn.stage == "rolled" or state.game.over:
        return move
    return Roll(roller.roll(state.game.turn.dice_left, len(state.begun.movers)))


def apply(state: State, move: Move, *, by_stand_in: bool = False) -> State:
    match, events = state.begun.after(move, by_stand_in=by_stand_in)
    state = state.with_match(match).told_of(events)
    if not isinstance(move, Join | Leave | Adjust):
        return state
    # Any of these settles whether a seat plays on, and whether a head start is still to be asked.
    seat = state.seat_of(events[0].player)
    late = events[0].kind == "join" and any(player.score > 0 for player in match.game.playing)
    return state.with_seat(replace(seat, late=late, away=None))
