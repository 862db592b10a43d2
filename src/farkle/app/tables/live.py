"""A table while it is in memory: its newest view, its listeners and its timers."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from farkle.app.clock import Clock
from farkle.app.coaching.advisor import Advisor
from farkle.app.errors import NotYours
from farkle.app.rule_names import rules_in_force
from farkle.app.tables import bot_turns, teams
from farkle.app.tables.codes import digest, new_token
from farkle.app.tables.listeners import Listener, Listeners
from farkle.app.tables.reactions import Reactions
from farkle.app.tables.shapes import Reaction, View
from farkle.app.tables.table import Table
from farkle.app.tables.timers import Timers
from farkle.app.tables.view import view_of
from farkle.engine.play.game import Turn
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.strategy.answers import Chances
from farkle.strategy.coach.together import round_chances

PAIRING_SECONDS = 120
#: The turn clock, and bots that play among themselves, stop when unwatched for this long.
UNWATCHED_SECONDS = 60


class LiveTable:
    def __init__(
        self, table: Table, advisor: Advisor, clock: Clock, saved: Sequence[RuleSet]
    ) -> None:
        self.table = table
        self.listeners = Listeners(clock)
        self.closed = False
        self.used = clock.now()
        self._advisor, self._clock, self._saved = advisor, clock, saved
        self._view: View | None = None
        self._turn: Turn | None = None
        self._turn_seq = table.state.seq
        self._selected: Sequence[int] | None = None
        self._told_seq: int | None = None
        self._timers = Timers(table, advisor, clock, self._tell_of_trouble)
        self._reactions = Reactions(clock)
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
            view = view_of(
                self.table.state, self.rule_set, self._turn_seq, self._selected, self._chances
            )
            view["trouble"], view["clock_left"] = self._trouble, self._timers.seconds_left
            view["reacted"] = self._reactions.latest()
            self._view = view
        return self._view

    @property
    def rule_set(self) -> RuleSet:
        return rules_in_force(self.table.state, self._saved)

    @property
    def busy(self) -> bool:
        return bool(self.listeners or self._timers.running)

    def use_saved_sets(self, saved: Sequence[RuleSet]) -> None:
        before, self._saved = self.rule_set, saved
        if self.rule_set != before:
            self._announce()

    def touch(self) -> None:
        """Somebody is here."""
        self.used = self._clock.now()
        self._follow()
        if self._timers.seconds_left is not None:
            self._view = None  # Or it would tell of the time that was left when it was made.

    @contextmanager
    def listening(self, listener: Listener, *, brief: bool = False) -> Iterator[None]:
        self.listeners.add(listener, brief=brief)
        try:
            yield
        finally:
            self.listeners.remove(listener)
            self.used = self._clock.now()

    def select(self, places: Sequence[int]) -> None:
        """Show everyone the dice that the player has picked."""
        if self._turn:
            self._selected = sorted({p for p in places if p < len(self._turn.faces)})
            self._announce()

    def react(self, sender: str, seat: int | None, reaction: Reaction) -> None:
        self._reactions.add(sender, seat, reaction)
        self._view = None
        self.listeners.tell_soon()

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
        self._timers.stop()
        self._announce()

    def _changed(self) -> None:
        state, self._trouble, self._view = self.table.state, None, None
        turn = state.game.turn if state.phase == "playing" else None
        if turn is not self._turn:
            self._turn, self._turn_seq, self._selected = turn, state.seq, None
        self._follow()
        if state.seq == self._told_seq:
            self.listeners.tell_soon()
        else:
            self._told_seq = state.seq
            self.prepare_coach()
            self._announce()

    def _announce(self) -> None:
        self._view = None
        self.listeners.tell_now()

    def _chances_now(self) -> Chances | None:
        state = self.table.state
        wanted = state.setup.coach and state.setup.show_chances and state.phase == "playing"
        if wanted and state.together:
            return round_chances(self._advisor.chances, state.game)
        return self._advisor.chances(state.game) if wanted else None

    def _follow(self) -> None:
        lately = self._clock.now() - self.used <= UNWATCHED_SECONDS
        self._timers.follow(watched=lately or bool(self.listeners))

    def _tell_of_trouble(self, sentence: str) -> None:
        self._trouble = sentence
        self._announce()
