"""What happens at a table by itself: the bots' moves, and the turn clock running out."""

from collections.abc import Callable, Hashable

from farkle.app.clock import Clock, Timer
from farkle.app.coaching.advisor import Advisor
from farkle.app.tables import bot_turns, turn_clock
from farkle.app.tables.state import State
from farkle.app.tables.table import Table
from farkle.engine.errors import FarkleError
from farkle.store.database import Busy, StoreError

_THINKING_SECONDS = 0.05
_RETRY_SECONDS, _BUSY_RETRY_SECONDS = 3, 0.1
#: Another program's write is usually over by then, and is no trouble to tell of.
_QUIET_RETRIES = 20


class _Countdown:
    """Makes one change to a table after a while, and tries again if it cannot be saved."""

    def __init__(
        self,
        timers: "Timers",
        change: Callable[[State], State],
        ready: Callable[[State], bool] = lambda _: True,
    ) -> None:
        self._timers, self._change, self._ready = timers, change, ready
        self._timer: Timer | None = None
        self._retries = 0
        #: Names what it is running for, if it is running.
        self.purpose: Hashable = None
        self.due = 0.0

    def run_for(self, purpose: Hashable, seconds: float = 0) -> None:
        """It starts again only for a new purpose, and stops for None."""
        if purpose == self.purpose:
            return
        if self._timer:
            self._timer.cancel()
        self.purpose, self._retries, clock = purpose, 0, self._timers.clock
        self.due = clock.now() + seconds
        self._timer = None if purpose is None else clock.call_later(seconds, self._fire)

    def _fire(self) -> None:
        timers, purpose = self._timers, self.purpose
        if not self._ready(timers.table.state):
            self._timer = timers.clock.call_later(_THINKING_SECONDS, self._fire)
            return
        before, self.purpose = timers.table.state, None
        try:
            timers.table.do(self._change)
        except FarkleError as error:  # a full disk, or a terminal on the same game got there first
            if timers.table.state is not before:
                return
            self._retries += 1
            quiet = isinstance(error, Busy) and self._retries < _QUIET_RETRIES
            pause = _BUSY_RETRY_SECONDS if quiet else _RETRY_SECONDS
            self.purpose, self._timer = purpose, timers.clock.call_later(pause, self._fire)
            if isinstance(error, StoreError) and not quiet:
                timers.on_trouble(error.message)


class Timers:
    def __init__(
        self, table: Table, advisor: Advisor, clock: Clock, on_trouble: Callable[[str], None]
    ) -> None:
        """No request is refused when these cannot save, so `on_trouble` is told why instead."""
        self.table, self.clock, self.on_trouble = table, clock, on_trouble
        self._bots = _Countdown(
            self,
            lambda s: bot_turns.bot_move(s, advisor.move, table.roller),
            lambda s: s.together or advisor.has_decided(str(s.to_roll().bot_kind), s.game),
        )
        self._turn = _Countdown(self, lambda s: turn_clock.run_out(s, advisor.move, table.roller))

    @property
    def running(self) -> bool:
        return self._bots.purpose is not None or self._turn.purpose is not None

    @property
    def seconds_left(self) -> float | None:
        """On the turn clock."""
        left = max(self._turn.due - self.clock.now(), 0)
        return None if self._turn.purpose is None else round(left, 1)

    def follow(self, *, watched: bool) -> None:
        """Suit the table as it now is. Unwatched, nothing goes on that could go on for ever."""
        state = self.table.state
        if bot_turns.bot_to_move(state) and (watched or not bot_turns.only_bots(state)):
            self._bots.run_for(state.game.turn, bot_turns.pause(state))
        else:
            self._bots.run_for(None)
        timed = turn_clock.timed(state) if watched else None
        if timed != self._turn.purpose:
            self._turn.run_for(timed, turn_clock.allowed_seconds(state))

    def stop(self) -> None:
        self._bots.run_for(None)
        self._turn.run_for(None)
