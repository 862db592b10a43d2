"""What the current player could do. The engine is asked, so this holds under any setting."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle.engine.dice import Dice
from farkle.engine.errors import FarkleError
from farkle.engine.play import moves
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.play.play import legal_moves, play
from farkle.engine.play.turns import bank_refusal
from farkle.language.messages import say
from farkle.strategy.answers import Then

_MOVES: dict[Then, Move] = {
    "roll": moves.Roll(),
    "bank": moves.Bank(),
    "adopt": moves.Adopt(),
    "farkle": moves.Farkle(),
}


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

    def kept(self, game: Game) -> Game:
        """The game once its keep, if it has one, is made."""
        return play(game, self.move).game if self.keep else game


def options(game: Game) -> list[Option]:
    """Every legal way on: the most points first, then the most dice, and a bank before a roll."""
    turn = game.turn
    if game.over:
        raise FarkleError(say("The game is over."), "game_over")
    if turn.stage != "rolled":
        return _ways_on(game, ())
    kept = {(keep.points, _left_by(game, keep.dice)): keep.dice for keep in reversed(game.keeps)}
    found = []
    for (points, dice), keep in sorted(kept.items(), reverse=True):
        after = play(game, moves.KeepDice(keep)).game
        if after.turn.stage == "kept":
            found += _ways_on(after, keep)
        else:
            found.append(Option(keep, "farkle", turn.points + points, dice))
    return found


def _after_keep(game: Game, dice: Dice) -> tuple[int, int]:
    """The stake and the dice left after a legal keep."""
    points = next(keep.points for keep in game.keeps if keep.dice == tuple(sorted(dice)))
    return game.turn.points + points, _left_by(game, dice)


def _left_by(game: Game, keep: Dice) -> int:
    return game.turn.dice_left - len(keep) or game.rules.dice_count


def taken(game: Game, ways: Sequence[Option], move: Move) -> list[Option]:
    """Those that begin with this move, in order. A farkle declared after a keep was a roll."""
    if isinstance(move, moves.KeepDice):
        kept = _after_keep(game, move.faces)
        return [way for way in ways if (way.points, way.dice) == kept]
    if isinstance(move, moves.Roll) or (move == moves.Farkle() and game.turn.stage == "kept"):
        move = moves.Roll()
    return [way for way in ways if way.move == move]


def keeps_of(game: Game, way: Option) -> list[Dice]:
    """Every keep that comes to this option's points and leaves as many dice."""
    return [keep.dice for keep in game.keeps if _after_keep(game, keep.dice) == way[2:]] or [()]


def bank_refused(game: Game, way: Option) -> str:
    """Why the points that this option rolls on with cannot be banked, if they cannot."""
    hot = way.dice == game.rules.dice_count
    refusal = way.then == "roll" and way.points and bank_refusal(game, way.points, hot=hot)
    return refusal.message if refusal else ""


def _ways_on(game: Game, keep: Dice) -> list[Option]:
    turn, legal = game.turn, legal_moves(game)
    ways = [
        Option(keep, then, turn.points, turn.dice_left)
        for then in ("bank", "roll")
        if _MOVES[then] in legal
    ]
    if turn.offer and _MOVES["adopt"] in legal:
        ways.append(Option((), "adopt", turn.offer.points, turn.offer.dice))
    return ways
