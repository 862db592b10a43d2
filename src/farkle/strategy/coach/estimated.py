"""The estimate's answers for one game of the engine."""

from collections.abc import Sequence

import numpy as np

from farkle.engine.play.game import Game
from farkle.engine.rules.settings import STEP
from farkle.strategy.answers import Hint
from farkle.strategy.bots import BOTS, Style
from farkle.strategy.coach import hints
from farkle.strategy.coach.options import Option, options, ranked
from farkle.strategy.estimate import by_points
from farkle.strategy.estimate.by_points import BANK, OVER, ROLL, WINS
from farkle.strategy.estimate.chances import at_turn_start, by_seat
from farkle.strategy.estimate.field import field_of
from farkle.strategy.estimate.race import Race
from farkle.strategy.estimate.turn_tables import TurnTables
from farkle.strategy.estimate.turns_ahead import TurnsAhead, ended
from farkle.strategy.model.arrays import Floats, Ints
from farkle.strategy.model.positions import SEAT, position_of

_THEN = {"roll": ROLL, "adopt": ROLL, "bank": BANK, "farkle": OVER}


class Estimated:
    """Chances in one turn of a game of two or more, which it remembers as it goes."""

    exact = False

    def __init__(self, game: Game, race: Race) -> None:
        self._race, self._position = race, position_of(game)[None]
        self._ahead = TurnsAhead(race, *self._position.shape)

    def chances(self, game: Game, ways: Sequence[Option]) -> list[float]:
        chances = self._ahead.chances(self._position, _rows(ways)[None], np.array([len(ways)]))
        return list(chances[0].tolist())

    def after_farkle(self, game: Game) -> float:
        return float(self._ended([0], 0)[self._position[0, SEAT], 0])

    def shares(self, game: Game) -> list[float]:
        if game.turn.stage == "start":
            shares = at_turn_start(self._race, position_of(game)[None])[0].astype(float)
            return list((shares / shares.sum()).tolist())
        ways, me = options(game), self._position[0, SEAT]
        best, chance = ranked(ways, self.chances(game, ways))[0]
        # The others divide the rest as in a mix of a farkle and of a bank that is good enough.
        points, dice = best.points // STEP, best.dice
        banks = np.array([points])
        if _THEN[best.then] == ROLL:
            mean, dice = max(round(self._race.turn.mean), 1), game.rules.dice_count
            banks = points + mean * np.array([1, 2, 3, 5, 8, 13, 21, 34])
        ends = self._ended([0, *banks], dice)
        enough = np.flatnonzero(ends[me, 1:] >= chance - by_points.LEVEL)
        low, high = ends[:, 0], ends[:, 1 + (enough[0] if len(enough) else -1)]
        rise = high[me] - low[me]
        mix = min(max((chance - low[me]) / rise, 0), 1) if abs(rise) > 1e-12 else 1
        shares = np.maximum(low + mix * (high - low), 1e-300)
        shares[me] = 0
        shares = shares / shares.sum() * (1 - chance)
        shares[me] = chance
        return list(shares.tolist())

    def _ended(self, points: Sequence[int], dice: int) -> Floats:
        """By [seat, bank]."""
        field = field_of(self._race.turn.model, self._position)
        shares = ended(self._race, field, np.array(points, np.intp, ndmin=4), np.array([[dice]]))
        return by_seat(field, shares)[0, :, 0].astype(float)


def choose(
    game: Game, tables: TurnTables, style: Style, ways: Sequence[Option], chances: Sequence[float]
) -> int:
    """The place of the option that a bot of this style takes."""
    aim = by_points.take_aim(tables, style, position_of(game))
    return by_points.choose(tables, aim, _rows(ways), np.array(chances), len(ways))


def hint_by_points(game: Game, tables: TurnTables, style: Style, ways: Sequence[Option]) -> Hint:
    aim = by_points.take_aim(tables, style, position_of(game))
    rows = _rows(ways).tolist()
    worths = [by_points.worth(tables, aim, *row) for row in rows]
    order = ranked(ways, worths)
    best = order[0][0]
    if order[0][1] >= WINS and len(game.playing) == 1:
        return hints.winning(game, best)
    if best.points // STEP < aim.needed:
        reach = {
            way: by_points.chance_of_goal(tables, aim, points, dice) * (then == ROLL)
            for way, (points, dice, then) in zip(ways, rows, strict=True)
        }
        return hints.by_reach(game, tables, [(way, reach[way]) for way, _ in order])
    if by_points.is_finishing(tables, aim):
        needed = tables.turns_to_finish[aim.opened, aim.limit]
        saved = [(way, 0.0 if worth < -WINS / 2 else worth) for way, worth in order]
        return hints.by_turns(
            game, tables, [(way, max(needed - turns, 0.0)) for way, turns in saved]
        )
    sound = [(way, worth % WINS * STEP) for way, worth in order if worth >= WINS]
    sound += [(way, worth * STEP) for way, worth in order if abs(worth) < WINS / 2]
    return hints.by_points(game, tables, sound or [(best, 0.0)])


def turn_averages(game: Game, tables: TurnTables, ways: Sequence[Option]) -> list[float] | None:
    """Each option's expected points, unless the end is so near that points are not the aim."""
    aim = by_points.take_aim(tables, BOTS["expert"].style, position_of(game))
    worths = [by_points.worth(tables, aim, *row) for row in _rows(ways).tolist()]
    if by_points.is_finishing(tables, aim) or max(map(abs, worths)) >= WINS / 2:
        return None
    return [worth * STEP for worth in worths]


def _rows(ways: Sequence[Option]) -> Ints:
    return np.array([(way.points // STEP, way.dice, _THEN[way.then]) for way in ways], np.intp)
