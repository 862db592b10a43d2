"""How much worse than the best an option is."""

from typing import Literal

from farkle.engine.play.game import Game
from farkle.language.messages import say

#: The chance to win; or for a lone player, the points to expect.
Measure = Literal["chance", "points"]
#: As good as the best; hardly worse; or worse enough to learn from.
Verdict = Literal["best", "close", "slip"]

HARDLY_MATTERS = say("It hardly matters.")

_LEVEL = {"chance": 1e-6, "points": 0.5}
#: Of a fair share of the wins, so that a table of eight has slips as a table of two does.
_SLIP_OF_A_SHARE = 0.004
_SLIP_POINTS = 20


def in_slips(game: Game, measure: Measure, cost: float) -> float:
    """A cost in units of the smallest slip, by which games of any kind can be compared."""
    return cost / (_SLIP_POINTS if measure == "points" else _SLIP_OF_A_SHARE / len(game.playing))


def verdict(game: Game, measure: Measure, best: float, worth: float) -> Verdict:
    if best - worth <= _LEVEL[measure]:
        return "best"
    # However slim a chance is, throwing most of it away matters.
    thrown_away = measure == "chance" and worth < best / 2
    return "slip" if thrown_away or in_slips(game, measure, best - worth) >= 1 else "close"
