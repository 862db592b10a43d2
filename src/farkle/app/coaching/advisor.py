"""Bots and coach for live games, where nobody may be kept waiting.

What a coach knows of a set of rules arrives in stages, and each answer uses the best so far: a rule
of thumb for the first instant, then the one-turn answer, the estimate, and for two players the
exact solution.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from farkle.app.clock import Clock
from farkle.app.jobs import Job, Runner
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.rules.rules import Rules
from farkle.strategy import jobs
from farkle.strategy.answers import Chances, Hint
from farkle.strategy.bots import bot_kind
from farkle.strategy.coach import Coach, cached_solution

#: How many rule sets keep their coach, and how many of those their solution.
MOST_RULE_SETS = 32
MOST_SOLUTIONS = 8
#: A job that failed is not asked for again sooner than this.
RETRY_SECONDS = 30.0

_NOT_YET: Any = object()


@dataclass
class _Preparation:
    """A coach, and the jobs that teach it, by the name of their stage."""

    coach: Coach
    running: dict[str, Job[Any]] = field(default_factory=dict)
    results: dict[str, Any] = field(default_factory=dict)
    not_before: dict[str, float] = field(default_factory=dict)

    def stop(self, stage: str) -> None:
        if job := self.running.pop(stage, None):
            job.cancel()


class _Coaches(LRUCache[Rules, _Preparation]):
    def popitem(self) -> tuple[Rules, _Preparation]:
        rules, preparation = super().popitem()
        preparation.stop("solve")
        return rules, preparation


class Advisor:
    def __init__(self, folder: Path, runner: Runner, clock: Clock, *, patient: bool = False):
        """`folder` holds solved rules. With no other table to keep waiting it may be `patient`,
        and then spends a moment on all but a solve."""
        self._folder, self._runner, self._clock, self._patient = folder, runner, clock, patient
        self._coaches = _Coaches(MOST_RULE_SETS)
        self._solved: list[_Preparation] = []
        self._solving: dict[Rules, _Preparation] = {}

    def prepare(self, rules: Rules, players: int) -> Coach:
        """Take in the work that is done, and start whatever else this many players will need."""
        preparation = self._coaches.setdefault(rules, _Preparation(Coach(rules)))
        coach = preparation.coach
        queue = None if self._patient else "estimates"
        coach.turn_tables = self._result(preparation, "turn", jobs.turn_tables)
        if players > 1:
            coach.race = self._result(preparation, "race", jobs.race, queue)
        elif players == 1 and rules.rounds:
            coach.solo = self._result(preparation, "solo", jobs.solo, queue)
        if players == 2 and coach.solution is None:
            self._seek_solution(preparation)
        return coach

    def stop_unwanted(self, wanted: Collection[Rules]) -> None:
        """Stop solving any rules but these."""
        for rules in self._solving.keys() - wanted:
            self._solving.pop(rules).stop("solve")

    def has_solved(self, rules: Rules) -> bool:
        return any(preparation.coach.rules == rules for preparation in self._solved)

    def move(self, kind: str, game: Game, *, repeatable: bool = False) -> Move:
        """The next move of this kind of bot. A roll has no faces.

        A `repeatable` move comes from the estimate, so that a solve finishing cannot change it.
        """
        bot = bot_kind(kind)
        # A bot that plays for points needs nothing that depends on the number of players.
        players = len(game.playing) if bot.plays_to_win else 0
        if repeatable:
            return jobs.estimating(game.rules, alone=players == 1).move(bot, game)
        return self.prepare(game.rules, players).move(bot, game)

    def hint(self, game: Game) -> Hint:
        return self.prepare(game.rules, len(game.playing)).hint(game)

    async def considered_hint(self, game: Game) -> Hint:
        """This and `has_decided` are where an advisor that thinks elsewhere is waited for."""
        return self.hint(game)

    def has_decided(self, kind: str, game: Game) -> bool:
        return True

    def chances(self, game: Game) -> Chances | None:
        """None for a lone player, and until the estimate is ready."""
        return self.prepare(game.rules, len(game.playing)).chances(game)

    def _seek_solution(self, preparation: _Preparation) -> None:
        rules, folder = preparation.coach.rules, self._folder
        found = self._stage(preparation, "look", jobs.look_for_solution, folder)
        if found in ("small", "large"):
            self._solving[rules] = preparation
            queue = f"{found} solves"
            if self._stage(preparation, "solve", jobs.solve, folder, queue=queue) is _NOT_YET:
                return
            del self._solving[rules]
            found = self._stage(preparation, "load", cached_solution, folder)
        if found is not _NOT_YET and found is not None:
            preparation.coach.solution = found
            self._solved.append(preparation)
            if len(self._solved) > MOST_SOLUTIONS:
                self._forget_solution(self._solved.pop(0))

    def _forget_solution(self, preparation: _Preparation) -> None:
        preparation.coach.solution = None
        for stage in ("look", "solve", "load"):
            preparation.results.pop(stage, None)
        # Or busy tables would push each other's solutions out in a loop.
        preparation.not_before["look"] = self._clock.now() + RETRY_SECONDS

    def _result(
        self,
        preparation: _Preparation,
        stage: str,
        work: Callable[..., Any],
        queue: str | None = None,
    ) -> Any:
        result = self._stage(preparation, stage, work, queue=queue)
        return None if result is _NOT_YET else result

    def _stage(
        self,
        preparation: _Preparation,
        stage: str,
        work: Callable[..., Any],
        *args: object,
        queue: str | None = None,
    ) -> Any:
        """The stage's result, or `_NOT_YET`. Its job is started if it is due."""
        if stage in preparation.results:
            return preparation.results[stage]
        if self._clock.now() < preparation.not_before.get(stage, 0):
            return _NOT_YET
        if stage not in preparation.running:
            preparation.running[stage] = self._runner.start(
                work, preparation.coach.rules, *args, queue=queue
            )
        if preparation.running[stage].done() or (self._patient and queue is None):
            try:
                preparation.results[stage] = preparation.running.pop(stage).result()
            except FarkleError:
                preparation.not_before[stage] = self._clock.now() + RETRY_SECONDS
        return preparation.results.get(stage, _NOT_YET)
