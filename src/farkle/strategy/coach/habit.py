"""What most people would do, which is what advice is worth comparing with."""

from collections.abc import Sequence

from farkle.engine.play.game import Game
from farkle.strategy.coach.options import Option

_BANKS_FROM = 300
_ROLLS_WITH = 4
_ADOPTS_WITH = 3


def habit(game: Game, ways: Sequence[Option]) -> Option:
    """Keep all that scores, then bank 300 or more unless four dice or more are left.

    Bank on reaching the target, and on a last turn roll until ahead. Adopt three dice or more.
    """
    safe = [way for way in ways if way.then != "farkle"] or ways
    if game.turn.stage == "start":
        return safe[-1] if safe[-1].dice >= _ADOPTS_WITH else safe[0]
    most = [way for way in safe if way.keep == safe[0].keep]
    then = "bank" if _would_bank(game, most[0]) else "roll"
    return next((way for way in most if way.then == then), most[0])


def rival(game: Game, order: Sequence[Option], ways: Sequence[Option]) -> Option | None:
    """The habit; or where that is the best, the same keep played the other way, or the next best."""
    best, *others = order
    usual = habit(game, ways)
    if usual in others:
        return usual
    return next((way for way in others if way.keep == best.keep), others[0] if others else None)


def _would_bank(game: Game, way: Option) -> bool:
    score = game.current.score + way.points
    if game.to_beat is not None:
        return score > game.to_beat
    if game.target is not None and score >= game.target:
        return True
    return way.points >= _BANKS_FROM and way.dice < _ROLLS_WITH
