"""Running a line-up for many games."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from time import perf_counter
from typing import Protocol

from farkle.engine.errors import FarkleError
from farkle.strategy.bots import Bot, BotKind
from farkle.strategy.coach import Coach
from farkle.strategy.simulation.replayed import BuiltIn, EngineGames
from farkle.strategy.simulation.tally import Tally, new_tally

#: No game is played for longer than this.
_MOST_ROUNDS, _MOST_TURNS = 20_000, 500_000
#: If most of the first so many games are cut off, the rest are not tried.
_TRIAL_GAMES = 8
_BATCH_SECONDS = 0.25
_MOST_THREADS = 8


class Endless(FarkleError):
    code = "endless"


class Games(Protocol):
    def play(self, first: int, last: int, tally: Tally, /) -> None: ...


def round_limit(coach: Coach, players: int) -> int:
    """Where a game is cut off: far beyond what its target should take."""
    assert coach.plan
    most = min(_MOST_ROUNDS, _MOST_TURNS // players)
    if coach.rules.target > most * coach.plan.mean * 10:
        raise Endless(f"A game under these rules would last more than {most:,} rounds.")
    return min(2000 + 5 * round(coach.rules.target / coach.plan.mean), most)


def simulate(
    coach: Coach,
    line_up: Sequence[BotKind | Bot],
    games: int,
    seed: int,
    progress: Callable[[float], object] = lambda _: None,
) -> Tally:
    """The same seed gives the same tally. Raises `Endless` if games hardly ever end."""
    rounds, tally = round_limit(coach, len(line_up)), new_tally(len(line_up))
    kinds = [bot for bot in line_up if isinstance(bot, BotKind)]
    most_turns = rounds * len(line_up)
    make: Callable[[], Games]
    if len(kinds) == len(line_up):
        from farkle.strategy.simulation.compiled import CompiledGames

        make = partial(CompiledGames, coach, kinds, seed, most_turns)
        threads = min(os.cpu_count() or 1, _MOST_THREADS, 1 + games // 1000)
    else:
        bots = [BuiltIn(bot, coach) if isinstance(bot, BotKind) else bot for bot in line_up]
        make, threads = partial(EngineGames, coach.rules, bots, seed, most_turns), 1
    tables, trial = [make() for _ in range(threads)], min(games, _TRIAL_GAMES)
    _Batches(0, trial, tally).play(tables[:1], lambda: None)
    if tally.cut_off > tally.finished:
        raise Endless(
            f"These games hardly ever end: {tally.cut_off} of the first {trial}"
            f" were cut off after {rounds:,} rounds."
        )
    _Batches(trial, games, tally).play(
        tables, lambda: progress((tally.finished + tally.cut_off) / games)
    )
    return tally


class _Batches:
    """Games dealt out to threads, which leaves the caller's free for progress and Ctrl-C."""

    def __init__(self, first: int, last: int, tally: Tally) -> None:
        self._next, self._last, self._tally = first, last, tally
        self._lock = threading.Lock()

    def play(self, tables: Sequence[Games], report: Callable[[], object]) -> None:
        ends: list[Future[None]] = [Future() for _ in tables]
        for games, end in zip(tables, ends, strict=True):
            threading.Thread(target=self._work, args=(games, end), daemon=True).start()
        try:
            while wait(ends, timeout=0.1).not_done:
                report()
        finally:
            self._last = 0
        for end in ends:
            end.result()
        report()

    def _work(self, games: Games, end: Future[None]) -> None:
        size = _TRIAL_GAMES
        try:
            while batch := self._take(size):
                tally, began = new_tally(len(self._tally.by_bot)), perf_counter()
                games.play(batch.start, batch.stop, tally)
                size *= 2 if perf_counter() - began < _BATCH_SECONDS / 2 else 1
                with self._lock:
                    self._tally.include(tally)
        except BaseException as error:
            end.set_exception(error)
        else:
            end.set_result(None)

    def _take(self, size: int) -> range:
        with self._lock:
            # Toward the end the batches shrink, so that the threads finish together.
            size = min(size, max((self._last - self._next) // _MOST_THREADS, 256))
            batch = range(self._next, min(self._next + size, self._last))
            self._next += len(batch)
            return batch
