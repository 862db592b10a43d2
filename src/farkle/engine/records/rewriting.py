"""Playing a record's later moves again, after something earlier has changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from farkle.engine.errors import FarkleError, IllegalMove
from farkle.engine.play.commentary import new_result
from farkle.engine.play.moves import Move, Skip
from farkle.engine.play.new_rules import with_rules
from farkle.engine.play.play import play
from farkle.engine.records import notes
from farkle.engine.records.record import Record, RuleChange, Step, replay
from farkle.engine.records.refitting import as_it_was, played, refitted
from farkle.engine.records.sheet import Entry, entry_for
from farkle.engine.records.stretches import Stretch, ends_turn, is_own
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say


@dataclass(frozen=True)
class Later:
    """What becomes of an entry."""

    was: Entry
    #: None if it is dropped.
    now: Entry | None
    #: Why it is dropped or scores nothing, if so.
    why: str | None = None


class Rewriter:
    """A record from one stretch on. With `shifting`, each turn goes to whoever is to play.

    Otherwise a turn stays with its player, or is given up as a whole.
    """

    def __init__(self, record: Record, first: Stretch, *, shifting: bool) -> None:
        self._record, self._shifting = record, shifting
        self.game = first.game
        self.later: list[Later] = []
        kept = record.up_to(first.place)
        self._moves = list(kept.moves)
        self._changes = {change.after: change.rules for change in kept.rule_changes}
        self._adoptions: list[str] = []
        self._notes: list[str] = []

    def enter(self, turn: Sequence[Move], instead_of: Mapping[int, Step] | None = None) -> Entry:
        """Play one whole turn that was not there before."""
        new = played(self.game, turn) if all(map(is_own, turn)) else []
        whole = new and not any(map(ends_turn, new[:-1]))
        entry = entry_for(new[-1], len(self._moves) + len(new) - 1) if whole else None
        if entry is None:
            raise FarkleError(say("Give one whole turn for this entry."), "bad_correction")
        self._notes += notes.gifts(list((instead_of or {}).values()), new, entry.round)
        for step in new:
            self._add(step)
        return entry

    def finish(self, later: Iterable[Stretch]) -> tuple[Record, tuple[str, ...]]:
        """Play the rest. Gives the new record, and what changed, beginning with any adoptions."""
        for stretch in later:
            self._change_rules(stretch.rules)
            self.follow(stretch)
        for change in self._record.rule_changes:
            if change.after == len(self._record.moves):
                self._change_rules(change.rules)
        changes = tuple(RuleChange(*change) for change in self._changes.items())
        record = replace(self._record, moves=tuple(self._moves), rule_changes=changes)
        game = replay(record).game
        result = new_result(replay(self._record).game, game)
        return record, (*self._adoptions, *self._notes, *result)

    def follow(self, stretch: Stretch) -> None:
        own = stretch.own
        if not own:
            self.follow_table_moves(stretch)
        elif not self._obstacle(own) and (same := as_it_was(self.game, stretch)):
            for (place, old), new in zip(stretch.steps.items(), same, strict=True):
                self._add(new)
                self._list(place, old, new)
            self._compare(own, [step for step in same if is_own(step.move)])
        else:
            self._refit(stretch)

    def follow_table_moves(self, stretch: Stretch) -> None:
        """Only the joining, leaving, reseating and adjusting in a stretch."""
        for place, old in stretch.steps.items():
            if is_own(old.move):
                continue
            try:
                new = Step(self.game, old.move, *play(self.game, old.move))
            except IllegalMove as refusal:
                self._notes.append(notes.dropped_move(old, refusal.reason))
                self._list(place, old, None, refusal.reason)
            else:
                self._add(new)
                self._list(place, old, new)

    def _refit(self, stretch: Stretch) -> None:
        """The table's moves first, and then as much of the turn as still fits."""
        self.follow_table_moves(stretch)
        own, (place, last) = stretch.own, max(stretch.steps.items())
        why = self._obstacle(own)
        if why is None and ends_turn(last) and not is_own(last.move):
            why = say("They left before it was finished.")
        new: list[Step] = []
        if why is None:
            try:
                new = refitted(self.game, own)
            except IllegalMove as refusal:
                why = refusal.reason
                new = played(self.game, [Skip()]) if ends_turn(last) else []
        for step in new:
            self._add(step)
        if is_own(last.move):
            self._list(place, last, new[-1] if new else None, why)
        self._compare(own, new, why)

    def _obstacle(self, own: Sequence[Step]) -> str | None:
        if self.game.over:
            return say("The game is over by then.")
        if not self._shifting and self.game.current.name != own[0].before.current.name:
            return say("It is not their turn.")
        return None

    def _change_rules(self, rules: Rules | None) -> None:
        if rules is None:
            return
        try:
            self.game = with_rules(self.game, rules)
            self._changes[len(self._moves)] = rules
        except IllegalMove:
            self._notes.append(say("The change of rules is dropped. The game is over by then."))

    def _add(self, step: Step) -> None:
        self.game = step.after
        self._moves.append(str(step.move))

    def _list(self, place: int, old: Step, new: Step | None, why: str | None = None) -> None:
        """`new`, if there is one, is the step that was added last."""
        if was := entry_for(old, place):
            now = new and entry_for(new, len(self._moves) - 1)
            self.later.append(Later(was, now, why))

    def _compare(self, old: Sequence[Step], new: Sequence[Step], why: str | None = None) -> None:
        adoption, others = notes.about_turn(old, new, why)
        self._adoptions += adoption
        self._notes += others
