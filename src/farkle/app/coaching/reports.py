"""The coach's slower answers: each is worked out once, and only while someone waits for it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from farkle.app.coaching.advisor import Advisor
from farkle.app.daily.game import experts_game
from farkle.app.jobs import Runner
from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.strategy import jobs
from farkle.strategy.answers import Forecast, Odds, Review
from farkle.strategy.walks import Judged, Walk, WalkStep

T = TypeVar("T")

MOST_REMEMBERED = 32
#: An evening's longest game has fewer moves, and is reviewed in about a second.
_LONG_GAME = 1500


class Reports:
    def __init__(self, folder: Path, runner: Runner, advisor: Advisor) -> None:
        self._folder, self._runner, self._advisor = folder, runner, advisor
        self._remembered: LRUCache[Hashable, Any] = LRUCache(MOST_REMEMBERED)
        self._running: dict[Hashable, asyncio.Task[Any]] = {}
        self._waiting: Counter[Hashable] = Counter()

    async def review(self, record: Record) -> Review:
        return await self._look_back(jobs.review, record)

    async def walk(self, record: Record, player: int) -> Walk:
        return await self._look_back(jobs.walk, record, player)

    async def judge(self, record: Record, player: int) -> Judged:
        return await self._look_back(jobs.judge, record, player)

    async def puzzle(self, record: Record, place: int) -> WalkStep:
        return await self._look_back(jobs.puzzle, record, place)

    async def experts_day(self, date: str) -> Record:
        return await self._answer(date, "reviews", experts_game, date)

    async def forecast(self, rules: Rules, players: int) -> Forecast:
        return await self._answer((rules, players), "forecasts", jobs.forecast, rules, players)

    async def odds(self, rules: Rules) -> Odds:
        return await self._answer(rules, "estimates", jobs.odds, rules)

    async def _look_back(self, work: Callable[..., T], record: Record, *args: int) -> T:
        # An estimated answer is forgotten once the exact one can be had.
        played_by = (record.rules, *(change.rules for change in record.rule_changes))
        key = (work, repr(record), args, *map(self._advisor.has_solved, played_by))
        queue = "long reviews" if len(record.moves) > _LONG_GAME else "reviews"
        record = replace(record, bots=dict(record.bots))
        return await self._answer(key, queue, work, record, self._folder, *args)

    async def _answer(self, key: Hashable, queue: str, work: Callable[..., T], *args: object) -> T:
        answer: T | None = self._remembered.get(key)
        if answer is not None:
            return answer
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._runner.run(work, *args, queue=queue))
        self._waiting[key] += 1
        try:
            # One caller giving up must not cancel another's answer.
            found: T = await asyncio.shield(self._running[key])
            self._remembered[key] = found
            return found
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]
                self._running.pop(key).cancel()
