"""Bots and coach for a live game, where nobody may be kept waiting.

Every method returns at once and may be called from any thread. The tables for a set of rules
arrive in stages, and each answer uses the best so far: a rule of thumb for the first instant,
then the one-turn answer, the estimate, and for two players the exact solution.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.strategy import jobs
from farkle.strategy.answers import Chances, Forecast, Hint, Odds, Review
from farkle.strategy.bots import bot_kind
from farkle.strategy.coach import Coach, cached_duel
from farkle.strategy.worker import Worker

__all__ = ["Advisor", "Chances", "Forecast", "Hint", "Odds", "Review"]

T = TypeVar("T")

#: How many rule sets keep their tables, how many of those their solution, and how many reviews,
#: forecasts and odds are remembered. Whatever was used longest ago goes first.
MOST_RULE_SETS = 32
MOST_SOLUTIONS = 8
MOST_ANSWERS = 32
#: How many solves may wait their turn.
MOST_SOLVES = 4
#: A job that failed is not asked for again sooner than this.
RETRY_SECONDS = 30.0


@dataclass
class _Study:
    """A coach, and the jobs that fill its tables."""

    coach: Coach
    jobs: dict[str, Future[Any]] = field(default_factory=dict)
    asked: dict[str, float] = field(default_factory=dict)


class Advisor:
    def __init__(self, folder: Path) -> None:
        """`folder` holds the cache of solved rules. Nothing starts until it is needed."""
        self._folder = folder
        self._lock = threading.RLock()
        self._studies: OrderedDict[Rules, _Study] = OrderedDict()
        self._answers: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._planner, self._loader = ThreadPoolExecutor(1, "plan"), ThreadPoolExecutor(1, "load")
        # Apart, so that nothing quick waits for a solve, or for the simulator to compile.
        self._quick, self._solver, self._simulator = Worker(), Worker(MOST_SOLVES), Worker()
        self._closed = False

    def prepare(self, rules: Rules, players: int) -> None:
        """Start on whatever a game of this many players will need."""
        self._coach(rules, players)

    def move(self, kind: str, game: Game) -> Move:
        """The next move of this kind of bot. A roll has no faces."""
        bot = bot_kind(kind)
        return self._coach(game.rules, len(game.playing) if bot.plays_to_win else 1).move(bot, game)

    def hint(self, game: Game) -> Hint:
        return self._coach(game.rules, len(game.playing)).hint(game)

    def chances(self, game: Game) -> Chances | None:
        """None for a lone player, and until the estimate is ready."""
        return self._coach(game.rules, len(game.playing)).chances(game)

    def review(self, record: Record) -> Future[Review]:
        with self._lock:
            study = self._studies.get(record.rules)
            solved = bool(study and study.coach.duel)
        # An estimated review is forgotten once the exact one can be had.
        key = ("review", record.players, record.rules, record.moves, solved)
        return self._answer(key, self._quick, jobs.review, replace(record, bots={}), self._folder)

    def forecast(self, rules: Rules, players: int) -> Future[Forecast]:
        key = ("forecast", rules, players)
        return self._answer(key, self._simulator, jobs.forecast, rules, players)

    def odds(self, rules: Rules) -> Future[Odds]:
        return self._answer(("odds", rules), self._quick, jobs.odds, rules)

    def close(self) -> None:
        """End the workers. Answers still to come fail with a `FarkleError`."""
        with self._lock:
            self._closed = True
        for threads in (self._planner, self._loader):
            threads.shutdown(cancel_futures=True)
        for worker in (self._quick, self._solver, self._simulator):
            worker.close()

    def _coach(self, rules: Rules, players: int) -> Coach:
        with self._lock:
            study = self._studies.get(rules) or _Study(Coach(rules))
            self._studies[rules] = study
            self._studies.move_to_end(rules)
            if len(self._studies) > MOST_RULE_SETS:
                for job in self._studies.popitem(last=False)[1].jobs.values():
                    job.cancel()
            self._fetch(study, "plan", lambda: self._planner.submit(_plan, rules))
            if players > 1:
                self._fetch(study, "race", lambda: self._quick.submit(jobs.race, rules))
            if players == 2:
                self._fetch(study, "duel", lambda: self._duel(rules))
            return study.coach

    def _fetch(self, study: _Study, table: str, start: Callable[[], Future[Any]]) -> None:
        job = study.jobs.get(table)
        due = job is None or (_failed(job) and monotonic() > study.asked[table] + RETRY_SECONDS)
        if self._closed or not due:
            return

        def arrived(job: Future[Any]) -> None:
            if not _failed(job):
                setattr(study.coach, table, job.result())
                self._drop_old_solutions()

        study.asked[table] = monotonic()
        study.jobs[table] = job = start()
        job.add_done_callback(arrived)

    def _duel(self, rules: Rules) -> Future[Any]:
        """From the cache if it is there, so as not to queue behind another table's solve."""
        duel: Future[Any] = Future()

        def load(then: Callable[[Future[Any]], None]) -> None:
            with suppress(RuntimeError):  # closed meanwhile
                self._loader.submit(cached_duel, rules, self._folder).add_done_callback(then)

        def looked(cached: Future[Any]) -> None:
            if _failed(cached) or cached.result():
                _pass_on(cached, duel)
            else:
                job = self._solver.submit(jobs.solve, rules, self._folder)
                duel.add_done_callback(lambda _: job.cancel())
                job.add_done_callback(solved)

        def solved(job: Future[Any]) -> None:
            if _failed(job):
                _pass_on(job, duel)
            else:
                load(lambda cached: _pass_on(cached, duel))

        load(looked)
        return duel

    def _drop_old_solutions(self) -> None:
        with self._lock:
            solved = [study for study in self._studies.values() if study.coach.duel]
            for study in solved[:-MOST_SOLUTIONS]:
                # It counts as a failure, so that busy tables do not evict each other in a loop.
                study.coach.forget_duel()
                study.jobs["duel"], study.asked["duel"] = Future(), monotonic()
                study.jobs["duel"].cancel()

    def _answer(
        self, key: Hashable, worker: Worker, job: Callable[..., T], *arguments: object
    ) -> Future[T]:
        with self._lock:
            shared = self._answers.pop(key, None)
            if shared is None or _failed(shared):
                shared = worker.submit(job, *arguments)
            self._answers[key] = shared
            if len(self._answers) > MOST_ANSWERS:
                self._answers.popitem(last=False)
        # Each caller has their own future, so that one who gives up cancels it for nobody else.
        mine: Future[T] = Future()
        shared.add_done_callback(lambda done: _pass_on(done, mine))
        return mine


def _plan(rules: Rules) -> object:
    from farkle.strategy.estimate.plan import make_plan

    return make_plan(rules)


def _failed(job: Future[Any]) -> bool:
    return job.done() and (job.cancelled() or job.exception() is not None)


def _pass_on(done: Future[T], follower: Future[T]) -> None:
    if done.cancelled():
        follower.cancel()
    elif follower.set_running_or_notify_cancel():
        if error := done.exception():
            follower.set_exception(error)
        else:
            follower.set_result(done.result())
