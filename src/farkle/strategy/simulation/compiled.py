"""Setting the compiled simulator up for a line-up of built-in bots."""

from collections.abc import Callable, Sequence
from functools import partial

from farkle.strategy.bots import BotKind
from farkle.strategy.coach import Coach
from farkle.strategy.model.positions import new_position
from farkle.strategy.simulation import players
from farkle.strategy.simulation.table import new_games, new_table
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.turn import Ints


class CompiledGames:
    """Each thread needs its own. Only the code that the line-up needs is compiled."""

    def __init__(self, coach: Coach, kinds: Sequence[BotKind], seed: int, most_turns: int) -> None:
        assert coach.plan and coach.race
        if len(kinds) == 1:
            kinds = [kinds[0]._replace(plays_to_win=False)]
        self.table = new_table(coach.rules, len(kinds), seed, most_turns)
        self._bots = players.new_bots(kinds, coach.plan, self.table)
        self._games = new_games(self.table, LANES)
        #: Give this rows with `new_games`, and the first games are left in them as they ended.
        self.log: Ints = new_games(self.table, 0)
        self._play: Callable[..., None] = players.play_games
        if not any(kind.plays_to_win for kind in kinds):
            return
        if coach.duel and len(kinds) == 2:
            from farkle.strategy.simulation import duelist
            from farkle.strategy.solver.lookup import new_lookup

            row = new_position(coach.duel.tables.model, 2)
            self._play = partial(duelist.play_games, new_lookup(coach.duel), row)
        else:
            from farkle.strategy.simulation import expert

            bench = expert.new_bench(self.table, coach.plan.ladder, coach.race)
            self._play = partial(expert.play_games, bench)

    def play(self, first: int, last: int, tally: Tally) -> None:
        self._play(self.table, self._bots, self._games, first, last, tally, self.log)
