"""What every method of valuing a position answers with, and how a worse option is judged."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from farkle.engine.play.game import Game
from farkle.strategy.answers import Chances, Verdict
from farkle.strategy.bots import Style
from farkle.strategy.coach.options import Option

if TYPE_CHECKING:
    from farkle.strategy.estimate.turn_tables import TurnTables

#: What a worth is: the chance to win, the expected final score, this turn's expected points, or
#: minus the turns that an exact finish will take.
Unit = Literal["chance", "score", "points", "turns"]

#: So many turns are given to `Evaluator.foresee` at the most.
TURNS_AT_ONCE = 24

#: By unit, the largest cost that is only rounding, and the smallest that is a slip. For a chance,
#: that is a part of a fair share, so that a table of eight has slips as a table of two does.
_MARGINS = {"chance": (1e-6, 0.004), "score": (0.5, 20), "points": (0.5, 20), "turns": (1e-3, 0.04)}


@dataclass(frozen=True)
class Ranking:
    game: Game
    #: The best first.
    worths: Mapping[Option, float]
    #: None where the worths only give an order, and are no figures to show.
    unit: Unit | None
    exact: bool
    #: For giving reasons. The rule of thumb has none.
    tables: "TurnTables | None"

    @property
    def best(self) -> Option:
        return next(iter(self.worths))

    def cost(self, way: Option) -> float:
        return max(self.worths[self.best] - self.worths[way], 0.0)

    def slips(self, way: Option) -> float:
        """The cost in smallest slips, by which games of any kind can be compared."""
        assert self.unit
        sharing = self.game.playing_count if self.unit == "chance" else 1
        return self.cost(way) * sharing / _MARGINS[self.unit][1]

    def verdict(self, way: Option) -> Verdict:
        assert self.unit
        if self.cost(way) <= _MARGINS[self.unit][0]:
            return "best"
        # However slim a chance is, throwing most of it away matters.
        thrown_away = self.unit == "chance" and self.cost(way) > self.worths[way]
        return "slip" if thrown_away or self.slips(way) >= 1 else "close"


class Evaluator(Protocol):
    """One method of valuing positions, under one set of rules."""

    def covers(self, game: Game) -> bool:
        return True

    def rank(self, game: Game, ways: Sequence[Option], style: Style) -> Ranking:
        """`style` says how to play for points, which also decides between equal chances."""

    def foresee(self, games: Sequence[Game]) -> None:
        """These turns of as many players are about to be asked about. Together they cost less."""
        return

    def chances(self, game: Game) -> Chances | None:
        """Everyone's chance to win, if this method knows chances."""
        return None


def best_first(ways: Iterable[Option], worths: Iterable[float]) -> dict[Option, float]:
    return dict(sorted(zip(ways, worths, strict=True), key=lambda pair: -pair[1]))
