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
    if offer := game.turn.offer:
        then = "adopt" if offer.dice >= _ADOPTS_WITH else "roll"
    else:
        most = max(safe, key=lambda way: (way.points, way.dice))
        safe = [way for way in safe if way.keep == most.keep]
        then = "bank" if _would_bank(game, most) else "roll"
    return next((way for way in safe if way.then == then), safe[0])


def rival(order: Sequence[Option], usual: Option) -> Option | None:
    """The habit; or if that is the best, its keep played the other way, or the next best."""
    best, *others = order
    if usual != best:
        return usual
    return next((way for way in others if way.keep == best.keep), others[0] if others else None)


def _would_bank(game: Game, way: Option) -> bool:
    score = game.current.score + way.points
    if game.to_beat is not None:
        return score > game.to_beat
    if game.target is not None and score >= game.target:
        return True
    return way.points >= _BANKS_FROM and way.dice < _ROLLS_WITH
