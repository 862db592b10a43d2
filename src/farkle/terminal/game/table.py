"""The terminal's table: its newest view, and a clock and an advisor of its own."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from farkle.app.application import Application
from farkle.app.coaching.advisor import Advisor
from farkle.app.services import Clock, Runner
from farkle.app.tables.operations import play
from farkle.app.tables.turns import Roller
from farkle.app.tables.view_types import PlayerView, TurnView, View
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import Rules
from farkle.store.database import Database
from farkle.store.home import solutions_folder
from farkle.strategy import own_bots
from farkle.strategy.answers import Hint
from farkle.strategy.bots import Bot
from farkle.strategy.coach.coach import Coach
from farkle.terminal.local import CommandRunner, LocalApp, running

P = ParamSpec("P")


def seats(view: View) -> list[PlayerView]:
    """Every seat: the players, their members, and those who wait for the next game."""
    sides = (*view["players"], *view["waiting"])
    return [seat for side in sides for seat in (side, *side.get("members", ()))]


def seat_with(view: View, seat_id: int) -> PlayerView:
    return next(seat for seat in seats(view) if seat["id"] == seat_id)


def seat_named(view: View, name: str) -> PlayerView | None:
    return next((seat for seat in seats(view) if name_key(seat["name"]) == name_key(name)), None)


def rules_of(view: View) -> Rules:
    return read_rules(view["rules"])


def turn_of(view: View) -> TurnView:
    if view["turn"] is None:
        raise FarkleError("The game is over. Type y for a rematch, or q to quit.")
    return view["turn"]


def bot_to_move(view: View) -> bool:
    if view["phase"] != "playing":
        return False
    roller = seat_with(view, turn_of(view)["roller"])
    return bool(roller["bot"] or roller["stand_in"])


@dataclass(eq=False)
class _Timer:
    due: float
    then: Callable[[], None]
    pending: list["_Timer"]

    def cancel(self) -> None:
        if self in self.pending:
            self.pending.remove(self)


class _SteppedClock(Clock):
    """Its timers fire only when the terminal says so, which may be early.

    So nothing moves while someone is typing, and a bot's pause can be cut short.
    """

    def __init__(self) -> None:
        self._pending: list[_Timer] = []
        self._skipped = 0.0

    def now(self) -> float:
        return super().now() + self._skipped

    def call_later(self, seconds: float, then: Callable[[], None]) -> _Timer:
        timer = _Timer(self.now() + seconds, then, self._pending)
        self._pending.append(timer)
        self._pending.sort(key=lambda timer: timer.due)
        return timer

    def seconds_to_next(self) -> float:
        return max(self._pending[0].due - self.now(), 0)

    def fire_next(self) -> None:
        self._skipped += self.seconds_to_next()
        self._pending.pop(0).then()


class _OwnAdvisor(Advisor):
    """It plays people's own bots too. If `repeatable`, no move depends on when a solve ends."""

    def __init__(self, runner: Runner, clock: Clock, repeatable: bool) -> None:
        super().__init__(solutions_folder(), runner, clock, patient=True)
        self._repeatable, self._hinted = repeatable, False
        #: The bot from a file that is to move, if one is.
        self.own: Bot | None = None
        #: The table retries a failed move in silence, so these tell the terminal how one went.
        self.asked = False
        self.failure: FarkleError | None = None

    def move(self, kind: str, game: Game) -> Move:
        self.asked = True
        if self.own is None:
            return Coach().move(kind, game) if self._repeatable else super().move(kind, game)
        try:
            return own_bots.ask(self.own, game)
        except own_bots.BadBot as failure:
            self.failure = failure
            raise

    def prepare(self, rules: Rules, players: int) -> None:
        if self._hinted or not self._repeatable:
            super().prepare(rules, players)

    async def considered_hint(self, game: Game) -> Hint:
        self._hinted = True
        return await super().considered_hint(game)


@dataclass
class Table:
    app: LocalApp
    roller: Roller
    _own_bots: Mapping[str, Bot]
    _clock: _SteppedClock
    _advisor: _OwnAdvisor
    view: View = field(init=False)

    def host(self, code: str) -> None:
        self.app.code = code
        self.change(play.view)

    def refresh(self) -> bool:
        """Whether the table has changed since its `view`."""
        before = self.view["seq"]
        self.change(play.view)
        return self.view["seq"] != before

    def change(
        self, operation: Callable[Concatenate[Any, P], View], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.view = self.app.ask(operation, *args, **kwargs)

    def wait_for_bot(self, pause: Callable[[float], str | None] = lambda _: None) -> str | None:
        """Let the bot move, unless a line is typed during a `pause`: that is returned instead."""
        advisor, roller = self._advisor, seat_with(self.view, turn_of(self.view)["roller"])
        advisor.own, advisor.asked = self._own_bots.get(roller["bot"] or ""), False
        while not self.refresh():
            if advisor.asked:
                why = self.view["trouble"] or "The bot's move could not be saved."
                raise advisor.failure or FarkleError(why, "bot_stopped")
            if (line := pause(self._clock.seconds_to_next())) is not None:
                return line
            self._clock.fire_next()
        return None


@contextmanager
def local_table(
    seed: int | None, bots: Mapping[str, Bot], *, watched: bool, group: str | None = None
) -> Iterator[Table]:
    """A `Table` that has yet to `host`. `bots` are people's own, by kind."""
    with Database() as database, CommandRunner() as runner:
        clock, roller = _SteppedClock(), Roller(seed)
        # Unwatched bots do not pause, and would be done before a solve had ended.
        advisor = _OwnAdvisor(runner, clock, repeatable=seed is not None or not watched)
        application = Application(
            database, runner, clock, solutions_folder(), None, advisor, roller, bots
        )
        with running(application, group) as app:
            yield Table(app, roller, bots, clock, advisor)
