"""Bots and coach whose thinking is all in the second worker.

Merely importing NumPy would hold up a tap, so the tables' worker is sent answers, not arrays.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from farkle.app.clock import Clock
from farkle.app.coaching.advisor import Advisor
from farkle.app.jobs import Runner, Unavailable
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.rules.rules import Rules
from farkle.pocket.runner import Done
from farkle.strategy.answers import Chances, Hint
from farkle.strategy.bots import bot_kind
from farkle.strategy.coach import Coach

T = TypeVar("T")

_REMEMBERED = 16


class WorkerAdvisor(Advisor):
    """Where the worker fails, as before it is downloaded, the rule of thumb answers."""

    def __init__(self, folder: Path, runner: Runner, clock: Clock) -> None:
        super().__init__(folder, runner, clock)
        self._asked: LRUCache[tuple[object, ...], asyncio.Task[Any]] = LRUCache(_REMEMBERED)
        self._last_chances: dict[tuple[str, ...], Chances | None] = {}
        #: Called when `chances` has a newer answer.
        self.on_chances: Callable[[], None] = lambda: None

    def prepare(self, rules: Rules, players: int) -> Coach:
        self._ask("warm_up", rules, players)
        return Coach(rules)

    def has_decided(self, kind: str, game: Game) -> bool:
        return self._ask("move", kind, game).done()

    def move(self, kind: str, game: Game, *, repeatable: bool = False) -> Move:
        thinking = self._ask("move", kind, game)
        move: Move | None = thinking.result() if thinking.done() else None
        return move or Coach(game.rules).move(bot_kind(kind), game)

    async def considered_hint(self, game: Game) -> Hint:
        return await self._think("hint", game) or Coach(game.rules).hint(game)

    def chances(self, game: Game) -> Chances | None:
        """Those of the move before, for the moment that the new ones take."""
        thinking, players = self._ask("chances", game), tuple(p.name for p in game.players)
        if thinking.done():
            self._last_chances = {players: thinking.result()}
        return self._last_chances.get(players)

    def _ask(self, question: str, *args: object) -> asyncio.Task[Any]:
        key = (question, *args)
        if key not in self._asked:
            self._asked[key] = asyncio.create_task(self._think(question, *args))
            if question == "chances":
                self._asked[key].add_done_callback(lambda _: self.on_chances())
        return self._asked[key]

    async def _think(self, question: str, *args: object) -> Any:
        with suppress(FarkleError):
            return await self._runner.run(_answer, self._folder, question, *args, queue="coach")


class _NoSolving:
    """The second worker's own runner. Solving needs Numba, so only the build's solutions serve."""

    def start(self, function: Callable[..., T], *args: object, queue: str | None = None) -> Done[T]:
        return Done(_decline if queue else function, *args)

    async def run(self, function: Callable[..., T], *args: object, queue: str | None = None) -> T:
        return self.start(function, *args, queue=queue).result()


def _decline(*_: object) -> Any:
    raise Unavailable("")


@cache
def _advisor(folder: Path) -> Advisor:
    return Advisor(folder, _NoSolving(), Clock(), patient=True)


def _answer(folder: Path, question: str, *args: Any) -> object:
    if question == "warm_up":
        _advisor(folder).prepare(*args)
        return None
    return getattr(_advisor(folder), question)(*args)
