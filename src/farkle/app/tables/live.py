"""A table while it is in memory: its newest view, its listeners and its bots' clock."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from farkle.app.clock import Clock, Timer
from farkle.app.coaching.advisor import Advisor
from farkle.app.errors import NotYours
from farkle.app.rule_names import as_saved
from farkle.app.tables import bot_turns, teams
from farkle.app.tables.codes import digest, new_token
from farkle.app.tables.shapes import View
from farkle.app.tables.table import Table
from farkle.app.tables.view import view_of
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Turn
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store.database import Busy, StoreError
from farkle.strategy.answers import Chances

PAIRING_SECONDS = 120
#: Bots that play among themselves stop after this long with no listener or request.
UNWATCHED_SECONDS = 60
_THINKING_SECONDS = 0.05
_RETRY_SECONDS, _BUSY_RETRY_SECONDS = 3, 0.1
#: Another program's write is usually over by then, and is no trouble to tell of.
_QUIET_RETRIES = 20


class LiveTable:
    def __init__(
        self, table: Table, advisor: Advisor, clock: Clock, saved: Sequence[RuleSet]
    ) -> None:
        self.table = table
        #: Each is called when there is something new, and then takes the newest view.
        self.listeners: set[Callable[[], None]] = set()
        self.closed = False
        self.used = clock.now()
        self._advisor, self._clock, self._saved = advisor, clock, saved
        self._view: View | None = None
        self._turn: Turn | None = None
        self._turn_seq = table.state.seq
        self._selected: Sequence[int] | None = None
        self._bot_timer: Timer | None = None
        self._bot_retries = 0
        self._trouble: str | None = None
        self._chances: Chances | None = None
        self._coach_asked = False
        self._pairing = ("", 0.0)
        table.on_change = self._changed
        self._changed()

    @property
    def view(self) -> View:
        """Built once for however many screens."""
        if self._view is None:
            self._chances = self._chances_now()
            self._view = view_of(
                self.table.state,
                self.rule_set,
                self._turn_seq,
                self._selected,
                self._chances,
                self._trouble,
            )
        return self._view

    @property
    def rule_set(self) -> RuleSet:
        """The rules in force, with the group's name for them and its own line."""
        state = self.table.state
        saved = as_saved(state.rules, self._saved)
        return saved if state.setup.line is None else replace(saved, line=state.setup.line)

    @property
    def busy(self) -> bool:
        return bool(self.listeners or self._bot_timer)

    def use_saved_sets(self, saved: Sequence[RuleSet]) -> None:
        before, self._saved = self.rule_set, saved
        if self.rule_set != before:
            self._announce()

    def touch(self) -> None:
        """Somebody is here."""
        self.used = self._clock.now()
        if self._bot_timer is None:
            self._time_bot()

    @contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        self.listeners.add(listener)
        try:
            yield
        finally:
            self.listeners.discard(listener)
            self.used = self._clock.now()

    def select(self, places: Sequence[int]) -> None:
        """Show everyone the dice that the player has picked."""
        if self._turn:
            self._selected = sorted({p for p in places if p < len(self._turn.faces)})
            self._announce()

    def want_coach(self) -> None:
        """Somebody has turned to the coach, so it keeps ready for this table's rules."""
        self._coach_asked = True
        self.prepare_coach()

    def prepare_coach(self) -> Rules | None:
        """Keep the coach's work for this table going. Gives the rules, if it wants them solved."""
        state = self.table.state
        coached = state.setup.coach and (self._coach_asked or state.setup.show_chances)
        if not (coached or bot_turns.has_expert(state)):
            return None
        players = len(state.game.playing if state.match else teams.line_up(state))
        self._advisor.prepare(state.rules, max(players, 1))
        if not (self._chances and self._chances.exact):
            self.recheck_chances()
        return state.rules if players <= 2 else None

    def recheck_chances(self) -> None:
        """Better chances arrive in their own time, which is no change to the table."""
        if self._view and self._chances_now() != self._chances:
            self._announce()

    def offer_pairing(self) -> str:
        """A secret that makes one more device a host. It is on show, so it works once, briefly."""
        secret = new_token()
        self._pairing = (digest(secret), self._clock.now() + PAIRING_SECONDS)
        return secret

    @contextmanager
    def using_pairing(self, secret: str) -> Iterator[None]:
        """The secret is spent only if the block succeeds."""
        wanted, until = self._pairing
        if not secrets.compare_digest(wanted, digest(secret)) or self._clock.now() > until:
            why = say("That code has been used or is too old. Ask for a new one.")
            raise NotYours(why, "unpaired")
        yield
        self._pairing = ("", 0.0)

    def close(self) -> None:
        self.closed = True
        self.table.on_change = lambda: None
        self._stop_bot()
        self._announce()

    def _changed(self) -> None:
        state, self._trouble, self._bot_retries, self._view = self.table.state, None, 0, None
        turn = state.game.turn if state.phase == "playing" else None
        if turn is not self._turn:
            self._turn, self._turn_seq, self._selected = turn, state.seq, None
            self._stop_bot()
        self.prepare_coach()
        self._time_bot()
        self._announce()

    def _announce(self) -> None:
        self._view = None
        for listener in self.listeners:
            listener()

    def _chances_now(self) -> Chances | None:
        state = self.table.state
        wanted = state.setup.coach and state.setup.show_chances and state.phase == "playing"
        return self._advisor.chances(state.game) if wanted else None

    def _time_bot(self, seconds: float | None = None) -> None:
        state = self.table.state
        unwatched = not self.listeners and self._clock.now() - self.used > UNWATCHED_SECONDS
        if not bot_turns.bot_to_move(state) or (unwatched and bot_turns.only_bots(state)):
            self._stop_bot()
        elif self._bot_timer is None:
            seconds = seconds or bot_turns.pause(state)
            self._bot_timer = self._clock.call_later(seconds, self._play_bot)

    def _stop_bot(self) -> None:
        if self._bot_timer:
            self._bot_timer.cancel()
            self._bot_timer = None

    def _play_bot(self) -> None:
        self._bot_timer, state = None, self.table.state
        kind = bot_turns.bot_to_move(state)
        if kind and not self._advisor.has_decided(kind, state.game):
            return self._time_bot(_THINKING_SECONDS)
        try:
            self.table.do(bot_turns.bot_move, self._advisor.move, self.table.roller)
        except FarkleError as error:  # a full disk, or a terminal on the same game got there first
            self._bot_retries += 1
            if isinstance(error, Busy) and self._bot_retries < _QUIET_RETRIES:
                return self._time_bot(_BUSY_RETRY_SECONDS)
            if isinstance(error, StoreError):
                # No request was refused, so nobody else would say why the bots have stopped.
                self._trouble = error.message
                self._announce()
            self._time_bot(_RETRY_SECONDS)
