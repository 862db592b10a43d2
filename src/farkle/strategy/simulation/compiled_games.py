"""Games between built-in bots, in the compiled loop. This imports Numba."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from farkle.engine.rules.rules import Rules
from farkle.strategy.bots import BotKind
from farkle.strategy.coach.evaluators import ByPoints, Estimated, Solved
from farkle.strategy.compiling import compiled
from farkle.strategy.estimate.by_points import DICE, POINTS, ROLL, THEN
from farkle.strategy.estimate.turns_ahead import TurnsAhead
from farkle.strategy.model.arrays import Floats, Ints
from farkle.strategy.model.positions import new_position
from farkle.strategy.model.rolls import Outcomes, classes_by_way, outcomes
from farkle.strategy.simulation import game_loop
from farkle.strategy.simulation.dice import mixed
from farkle.strategy.simulation.game_loop import OpenGames, RunSetup
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.solver.lookup import Lookup, bank_chance, new_lookup, roll_chance


class CompiledGames:
    """Each thread needs its own. Experts play games `at_once`, to solve their turns together."""

    def __init__(
        self,
        rules: Rules,
        evaluator: ByPoints | Estimated | Solved,
        kinds: Sequence[BotKind],
        seed: int,
        most_turns: int,
        at_once: int,
    ) -> None:
        table, distinct = outcomes(rules), list(dict.fromkeys(kinds))
        waits = [kind.plays_to_win and len(kinds) > 1 for kind in kinds]
        bots = [(*k.style, w, distinct.index(k)) for k, w in zip(kinds, waits, strict=True)]
        start = new_position(evaluator.tables.model, len(kinds))
        self._setup = RunSetup(
            # Numba would compile anew for arrays that differ in being read-only.
            evaluator.tables._replace(outcomes=table),
            table,
            classes_by_way(rules).astype(np.int16),
            np.array(bots, np.float64),
            start,
            np.uint64(mixed(seed)),
            most_turns,
        )
        self._games = _new_games(table, at_once if any(waits) else 1, len(start), len(distinct))
        #: Only experts with a rival wait for chances.
        self._fill: Callable[[Ints, Ints, Ints, Floats], None]
        if isinstance(evaluator, Solved):
            self._fill = partial(_fill, new_lookup(evaluator.solution))
        elif isinstance(evaluator, Estimated):
            self._fill = TurnsAhead(evaluator.race, *self._games.positions.shape).fill

    def log(self, games: int, turns: int) -> Ints:
        """Where the first games will leave their positions, as `OpenGames.log` says."""
        log = np.zeros((games, turns, len(self._setup.start)), np.intp)
        self._games = self._games._replace(log=log)
        return log

    def play(self, first: int, last: int, tally: Tally) -> Iterator[None]:
        games = self._games
        games.numbers[:] = first, last
        game_loop.play_on(self._setup, games, tally)
        while games.counts.any():
            yield
            self._fill(games.positions, games.options, games.counts, games.chances)
            game_loop.play_on(self._setup, games, tally)


def _new_games(table: Outcomes, count: int, position_length: int, kinds: int) -> OpenGames:
    most_options = 2 * int(np.diff(table.first_keep).max())
    return OpenGames(
        np.zeros((count, position_length), np.intp),
        np.full((count, game_loop.ROLLS + 1), game_loop.IDLE, np.int64),
        np.zeros((count, most_options, 3), np.intp),
        np.zeros((count, most_options)),
        np.zeros(count, np.intp),
        np.zeros(2, np.int64),
        np.zeros((kinds, 2, game_loop.REMEMBERED_STAKES, len(table.chance)), np.int32),
        np.zeros((0, 1, position_length), np.intp),
    )


@compiled
def _fill(lookup: Lookup, positions: Ints, options: Ints, counts: Ints, chances: Floats) -> None:
    """As `TurnsAhead.fill`, in a solved game of two."""
    for game in range(len(positions)):
        position = positions[game]
        for place in range(counts[game]):
            points, dice = options[game, place, POINTS], options[game, place, DICE]
            if options[game, place, THEN] == ROLL:
                chances[game, place] = roll_chance(lookup, position, points, dice)
            else:
                chances[game, place] = bank_chance(lookup, position, points, dice)
