"""What the current player could do, ranked by what each would be worth."""

from typing import Literal, NamedTuple, Protocol

from farkle.engine.dice import DICE, Dice
from farkle.engine.errors import FarkleError
from farkle.engine.play import moves
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.language.messages import say

Then = Literal["roll", "bank", "adopt", "farkle"]

#: Chances closer than this are rounding, so points decide between them.
LEVEL = 1e-6


class Worth(Protocol):
    """What the ways on from some point in the current player's turn are worth to them."""

    def roll(self, points: int, dice: int) -> float: ...

    def bank(self, points: int, dice: int) -> float: ...


class Option(NamedTuple):
    """A keep, if a roll awaits one, and what follows it with `points` at stake and `dice` left."""

    keep: Dice
    then: Then
    points: int
    dice: int

    @property
    def move(self) -> Move:
        """The first move of it."""
        return moves.KeepDice(self.keep) if self.keep else _MOVES[self.then]

    def worth(self, worth: Worth) -> float:
        return (worth.bank if self.then == "bank" else worth.roll)(self.points, self.dice)


_MOVES: dict[Then, Move] = {"roll": moves.Roll(), "bank": moves.Bank(), "adopt": moves.Adopt()}


def options(game: Game) -> list[Option]:
    """Every legal way on: the most points first, then the most dice, and a bank before a roll."""
    turn = game.turn
    if game.over:
        raise FarkleError(say("The game is over."), "game_over")
    if turn.stage == "kept":
        return _after_keep(game, (), turn.points, turn.dice_left)
    if turn.stage == "rolled":
        kept = {
            (turn.points + keep.points, turn.dice_left - len(keep.dice) or DICE): keep.dice
            for keep in reversed(game.keeps)
        }
        ordered = sorted(kept.items(), reverse=True)
        return [option for stake, keep in ordered for option in _after_keep(game, keep, *stake)]
    adoption = [Option((), "adopt", turn.offer.points, turn.offer.dice)] if turn.offer else []
    return [Option((), "roll", turn.points, turn.dice_left), *adoption]


def _after_keep(game: Game, keep: Dice, points: int, dice: int) -> list[Option]:
    roll = Option(keep, "roll", points, dice)
    if points < game.minimum or (dice == DICE and game.rules.hot_dice == "must"):
        return [roll]
    return [Option(keep, "bank", points, dice), roll]


def ranked(game: Game, worth: Worth, second: Worth | None = None) -> list[tuple[Option, float]]:
    """The options with their worth, the best first. `second` decides among the level best."""
    valued = [(option, option.worth(worth)) for option in options(game)]
    top = max(value for _, value in valued)
    level = [pair for pair in valued if pair[1] >= top - (LEVEL if second else 0)]
    best = max(level, key=lambda pair: pair[0].worth(second)) if second else level[0]
    return [best, *sorted((pair for pair in valued if pair is not best), key=lambda pair: -pair[1])]
