"""Fitting an old turn into a game that has changed.

An adopter keeps what their own dice added, on top of whatever is now there to adopt. That holds
whether the turn was given by its total or roll by roll.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from farkle.engine.errors import IllegalMove
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Adopt, Bank, BankTotal, Farkle, Move
from farkle.engine.play.play import play
from farkle.engine.records.record import Step
from farkle.engine.records.sheet import entry_for
from farkle.engine.records.stretches import Stretch, ends_turn


def played(game: Game, moves: Iterable[Move]) -> list[Step]:
    new = []
    for move in moves:
        new.append(Step(game, move, *play(game, move)))
        game = new[-1].after
    return new


def as_it_was(game: Game, stretch: Stretch) -> list[Step] | None:
    """The same moves in the same order, if they are allowed and the turn ends where it did."""
    old = list(stretch.steps.values())
    with suppress(IllegalMove):
        new = _again(game, old)
        if list(map(ends_turn, new)) == list(map(ends_turn, old)):
            return new
    return None


def refitted(game: Game, own: Sequence[Step]) -> list[Step]:
    """A turn's own moves as far as they go, or else its sum. Raises `IllegalMove` if neither do."""
    try:
        new = _again(game, own)
    except IllegalMove:
        if isinstance(own[0].move, Adopt) and ends_turn(own[-1]):
            return played(game, _summed_up(game, own[-1]))
        raise
    if ends_turn(own[-1]) and not ends_turn(new[-1]):  # Its last keep no longer goes over.
        return new + played(new[-1].after, [Bank()])
    return new


def _again(game: Game, old: Sequence[Step]) -> list[Step]:
    """Stops early if the turn now does."""
    new: list[Step] = []
    for step in old:
        move = step.move
        if isinstance(move, BankTotal):
            move = replace(move, points=move.points - step.before.turn.points + game.turn.points)
        new += played(game, [move])
        game = new[-1].after
        if ends_turn(new[-1]):
            break
    return new


def _summed_up(game: Game, last: Step) -> list[Move]:
    """An adopter's turn without its rolls, which were of dice that are no longer on offer."""
    offer, entry = game.turn.offer, entry_for(last, 0)
    if entry is None or entry.kind == "instant_win":
        return [last.move]
    if entry.kind == "bank" or entry.over:
        points = entry.points - entry.adopted + (offer.points if offer else 0)
        end: Move = BankTotal(points, entry.left)
    else:
        end = Farkle() if entry.kind == "farkle" else last.move
    return [Adopt(), end] if offer else [end]
