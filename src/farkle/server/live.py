"""A table while screens are on it: its newest view, its listeners and its bots' clock."""

import asyncio
import secrets
import time
from collections.abc import Sequence

from pydantic_core import to_json

from farkle.app.coaching.advisor import Advisor, Chances
from farkle.app.errors import NotYours
from farkle.app.tables import bot_turns
from farkle.app.tables.codes import digest, new_token
from farkle.app.tables.table import Table
from farkle.app.tables.view import View, view_of
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Turn
from farkle.store.database import StoreError
from farkle.strategy.bots import BOTS

_PAIRING_SECONDS = 120
_RETRY_SECONDS = 3


class Live:
    def __init__(self, table: Table, advisor: Advisor) -> None:
        self.table = table
        #: Each is set when there is something new; its listener then takes the newest view.
        self.listeners: set[asyncio.Event] = set()
        self.closed = False
        self.used = time.monotonic()
        self._advisor = advisor
        self._json: bytes | None = None
        self._turn: Turn | None = None
        self._turn_seq = table.state.seq
        self._selected: Sequence[int] | None = None
        self._bot_clock: asyncio.TimerHandle | None = None
        self._chances: Chances | None = None
        self._pairing = ("", 0.0)
        self._trouble: str | None = None
        table.on_change = self._changed
        self._changed()

    @property
    def json(self) -> bytes:
        """The view, built once for however many screens."""
        if self._json is None:
            self._json = to_json(self.view())
        return self._json

    @property
    def busy(self) -> bool:
        return bool(self.listeners or self._bot_clock)

    def view(self) -> View:
        state = self.table.state
        view = view_of(state, self._selected)
        # Lets a page tell a 409 caused by somebody joining from one that means "already played".
        view["turn_seq"] = self._turn_seq
        # Why the bots have stopped. No request of theirs was refused, so nobody else would say.
        view["trouble"] = self._trouble
        self._chances = chances = self._chances_now()
        if chances:
            for player, shown in zip(state.game.seats, view["players"], strict=True):
                shown["chance"] = round(chances.by_player[player], 4)
            view["chances_exact"] = chances.exact
        return view

    def look_for_better_chances(self) -> None:
        """The coach's tables arrive in their own time, which is no change to the table."""
        settled = self._chances and self._chances.exact
        if self.listeners and not settled and self._chances_now() != self._chances:
            self._announce()

    def _chances_now(self) -> Chances | None:
        state = self.table.state
        wanted = state.setup.coach and state.setup.show_chances and state.phase == "playing"
        return self._advisor.chances(state.game) if wanted else None

    def select(self, places: Sequence[int]) -> None:
        """Show everyone the dice that the player has picked."""
        if self._turn:
            self._selected = sorted({p for p in places if p < len(self._turn.faces)})
            self._announce()

    def offer_pairing(self) -> str:
        """A secret that makes one more device a host. It is on show, so it works once, briefly."""
        secret = new_token()
        self._pairing = (digest(secret), time.monotonic() + _PAIRING_SECONDS)
        return secret

    def take_pairing(self, secret: str) -> None:
        wanted, until = self._pairing
        if not secrets.compare_digest(wanted, digest(secret)) or time.monotonic() > until:
            raise NotYours("That code has been used or is too old. Ask for a new one.", "unpaired")
        self._pairing = ("", 0.0)

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()

    def close(self) -> None:
        self.closed = True
        self.table.on_change = lambda: None
        self._stop_bot_clock()
        self.wake()

    def _changed(self) -> None:
        state, self._trouble = self.table.state, None
        turn = state.game.turn if state.phase == "playing" else None
        if turn is not self._turn:
            self._turn, self._turn_seq, self._selected = turn, state.seq, None
            self._stop_bot_clock()
        setup = state.setup
        seated = {seat.bot or seat.stand_in for seat in setup.seats}
        experts = any(bot.plays_to_win for kind, bot in BOTS.items() if kind in seated)
        if state.phase != "over" and (experts or (setup.coach and setup.show_chances)):
            self.prepare()
        if bot_turns.bot_to_move(state):
            self._start_bot_clock(bot_turns.pause(state))
        else:
            self._stop_bot_clock()
        self._announce()

    def prepare(self) -> None:
        """Have these rules solved in the background, for as many as are playing."""
        state = self.table.state
        players = len(state.game.playing if state.match else state.setup.seats)
        self._advisor.prepare(state.setup.rules, max(players, 1))

    def _announce(self) -> None:
        self._json = None
        self.wake()

    def _start_bot_clock(self, seconds: float) -> None:
        if self._bot_clock is None:
            self._bot_clock = asyncio.get_running_loop().call_later(seconds, self._play_bot)

    def _stop_bot_clock(self) -> None:
        if self._bot_clock:
            self._bot_clock.cancel()
            self._bot_clock = None

    def _play_bot(self) -> None:
        self._bot_clock = None
        try:
            self.table.do(bot_turns.bot_move, self._advisor, self.table.roller)
        except FarkleError as error:  # a full disk, or a terminal on the same game got there first
            if isinstance(error, StoreError):
                self._trouble = str(error)
                self._announce()
            if bot_turns.bot_to_move(self.table.state):
                self._start_bot_clock(_RETRY_SECONDS)
