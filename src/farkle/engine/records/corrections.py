"""Correcting the sheet: an entry replaced, a forgotten turn put in, or a doubled one taken out.

The later turns are then played again. An adopter keeps what their own dice added, on top of
whatever is now there to adopt, whether the turn was given by its total or roll by roll.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import NamedTuple

from farkle.engine.errors import FarkleError, IllegalMove
from farkle.engine.names import name_key
from farkle.engine.play.commentary import new_result
from farkle.engine.play.game import Game, Player
from farkle.engine.play.moves import Adjust, Adopt, Bank, BankTotal, Farkle, Move, Roll, Skip
from farkle.engine.play.play import play
from farkle.engine.play.start import Start, with_rules
from farkle.engine.play.steps import Step, Transition, steps_of, take_step
from farkle.engine.records import notes
from farkle.engine.records.record import Mark, Record, replay
from farkle.engine.records.sheet import Entry, entry_for
from farkle.engine.records.turns import recorded_turns
from farkle.language.messages import say

Moves = Sequence[Transition]


@dataclass(frozen=True)
class Later:
    """What becomes of an entry."""

    was: Entry
    #: None if it is dropped.
    now: Entry | None
    #: Why it is dropped or scores nothing, if so.
    why: str | None = None


class Rewriter:
    """A record from one `place` on. A turn stays with its player, or is given up as a whole.

    With `shifting`, a turn that a person entered goes instead to whichever person is to play.
    """

    def __init__(self, record: Record, game: Game, place: int, *, shifting: bool = False) -> None:
        self._record, self._shifting = record, shifting
        self.game, self._place = game, place
        #: The new record's moves, by their places.
        self.played: dict[int, Transition] = {}
        self._followed: list[tuple[Transition, Transition | None, str | None]] = []
        self._steps = list(record.up_to(self._place).steps)
        self._changes = {at: rules for at, rules in record.rule_changes if at > self._place}
        self._bots = set(map(name_key, record.bots))
        self._adoptions: list[str] = []
        self._notes: list[str] = []

    @property
    def later(self) -> tuple[Later, ...]:
        return tuple(
            Later(was, new and entry_for(new), why)
            for old, new, why in self._followed
            if (was := entry_for(old))
        )

    def enter(self, moves: Sequence[Move], instead_of: Moves = ()) -> Entry:
        """Play one whole turn that was not there before."""
        new = take_step(self.game, moves, place=self._place)
        whole = new and len(new) == len(moves) and all(each.of_turn for each in new)
        entry = entry_for(new[-1]) if whole else None
        if entry is None:
            raise FarkleError(say("Give one whole turn for this entry."), "bad_correction")
        self._notes += notes.gifts(instead_of, new, entry.round)
        self._add(new)
        return entry

    def finish(self, later: Iterable[Moves], was: Game) -> tuple[Record, tuple[str, ...]]:
        """Play the rest. Gives the new record, and what changed from the end as it `was`."""
        turns = list(later)
        # Among people alone the order stands, and looking ahead would cost a round for each turn.
        reorders = self._shifting and (self._bots or any(map(rolled_by_a_bot, turns)))
        while turns:
            if self._changes:
                self._change_rules(turns[0][0].place)
            due = self._due(turns) if reorders else 0
            if due is None:
                self._add(take_step(self.game, [Skip()]))
            else:
                self.follow(turns.pop(due))
        self._change_rules(len(self._record.moves))
        record = replace(self._record, steps=tuple(self._steps))
        result = new_result(was, self.game)
        return record, (*result, *self._adoptions, *self._notes)

    def follow(self, turn: Moves) -> None:
        own = [each for each in turn if each.of_turn]
        if not own:
            self.follow_table_moves(turn)
        elif not self._obstacle(own) and (same := _as_it_was(self.game, turn)):
            self._followed += zip(turn, self._add(same), repeat(None))
            self._compare(own, [each for each in same if each.of_turn])
        else:
            self._refit(turn, own)

    def follow_table_moves(self, turn: Moves) -> None:
        """Only the joining, leaving, reseating and adjusting in a turn."""
        for old in (each for each in turn if not each.of_turn):
            try:
                (new,) = self._add(take_step(self.game, [old.move]))
                self._followed.append((old, new, None))
            except IllegalMove as refusal:
                self._notes.append(notes.dropped_move(old, refusal.reason))
                self._followed.append((old, None, refusal.reason))

    def _due(self, turns: Sequence[Moves]) -> int | None:
        """Which comes next, now that people's turns have moved and those of bots have not.

        None if a bot is to play and has rolled no more turns, while people's are still to come.
        """
        game, entered = self.game, None
        if game.over or not turns[0][0].of_turn:
            return 0
        for at, turn in enumerate(turns):
            was = turn[0].before
            if not rolled_by_a_bot(turn):
                entered = at if entered is None else entered
            elif was.current.name == game.current.name and was.round <= game.round:
                return at
            if entered is not None and was.round > game.round:
                break
        if entered is None:
            return 0
        # In a playoff among bots, skipping them would go on for ever.
        people = any(game.has_turn_left(p.id) and not self._is_bot(p) for p in game.playing)
        waits = people and self._is_bot(game.current) and turns[entered][0].of_turn
        return None if waits else entered

    def _is_bot(self, player: Player) -> bool:
        return name_key(player.name) in self._bots

    def _refit(self, turn: Moves, own: Moves) -> None:
        """The table's moves first, and then as much of the turn as still fits."""
        self.follow_table_moves(turn)
        why, last = self._obstacle(own), turn[-1]
        if why is None and last.ends_turn and not last.of_turn:
            why = say("They left before it was finished.")
        new: Moves = ()
        if why is None:
            try:
                new = _refitted(self.game, own)
            except IllegalMove as refusal:
                why = refusal.reason
                new = take_step(self.game, [Skip()], last.author) if last.ends_turn else ()
        new = self._add(new)
        if last.of_turn:
            self._followed.append((last, new[-1] if new else None, why))
        self._compare(own, new, why)

    def _obstacle(self, own: Moves) -> str | None:
        if self.game.over:
            return say("The game is over by then.")
        stays = not self._shifting or rolled_by_a_bot(own) or self._is_bot(self.game.current)
        if stays and self.game.current.name != own[0].before.current.name:
            return say("It is not their turn.")
        return None

    def _change_rules(self, up_to: int) -> None:
        for place in [place for place in self._changes if place <= up_to]:
            rules = self._changes.pop(place)
            try:
                self.game = with_rules(self.game, rules)
            except IllegalMove:
                self._notes.append(say("The change of rules is dropped. The game is over by then."))
                continue
            if self._steps and self._steps[-1].rules:  # The turn between the two has gone.
                self._steps.pop()
            self._steps.append(Step((), rules=rules))

    def _add(self, moves: Moves) -> Moves:
        """Gives them back with their places in the new record."""
        placed = [Transition(*each[:-1], at) for at, each in enumerate(moves, self._place)]
        if placed:
            self.game, self._place = placed[-1].after, self._place + len(placed)
            self.played.update(enumerate(placed, placed[0].place))
            self._steps += steps_of(placed)
        return placed

    def _compare(self, old: Moves, new: Moves, why: str | None = None) -> None:
        adoption, others = notes.about_turn(old, new, why)
        self._adoptions += adoption
        self._notes += others


def rolled_by_a_bot(turn: Moves) -> bool:
    """Nobody entered such a turn, so it cannot have been entered for the wrong player."""
    return any(each.author in ("bot", "stand_in") for each in turn)


def _as_it_was(game: Game, old: Moves) -> Moves | None:
    """The same moves in the same order, if they are allowed and the turn ends where it did."""
    try:
        new = _again(game, old)
    except IllegalMove:
        return None
    return new if len(new) == len(old) and new[-1].ends_turn == old[-1].ends_turn else None


def _refitted(game: Game, own: Moves) -> Moves:
    """A turn's own moves as far as they go, or else its sum. Raises `IllegalMove` if neither do."""
    last = own[-1]
    try:
        new = _again(game, own)
    except IllegalMove:
        if isinstance(own[0].move, Adopt) and last.ends_turn:
            return take_step(game, _summed_up(game, last), last.author)
        raise
    if last.ends_turn and not new[-1].ends_turn:  # Its last keep no longer goes over.
        return [*new, *take_step(new[-1].after, [Bank()], last.author)]
    return new


def _again(game: Game, old: Moves) -> Moves:
    """Stops early if the turn now does."""
    new: list[Transition] = []
    for each in old:
        move = each.move
        if isinstance(move, BankTotal) and (more := game.turn.points - each.before.turn.points):
            move = replace(move, points=move.points + more)
        new.append(Transition(game, move, *play(game, move), each.step))
        game = new[-1].after
        if new[-1].ends_turn:
            break
    return new


def _summed_up(game: Game, last: Transition) -> list[Move]:
    """An adopter's turn without its rolls, which were of dice that are no longer on offer."""
    offer, entry = game.turn.offer, entry_for(last)
    if entry is None or entry.kind == "instant_win":
        return [last.move]
    if entry.kind == "bank" or entry.over:
        points = entry.points - entry.adopted + (offer.points if offer else 0)
        end: Move = BankTotal(points, entry.left)
    else:
        end = Farkle() if entry.kind == "farkle" else last.move
    return [Adopt(), end] if offer else [end]


class Correction(NamedTuple):
    record: Record
    was: Entry
    now: Entry
    #: What else would change, beyond the sums. Anything here needs the host's consent.
    consequences: tuple[str, ...]
    played: Mapping[int, Transition]


class Shift(NamedTuple):
    record: Record
    #: The one that was put in or taken out.
    entry: Entry
    #: What becomes of each entry after it.
    later: tuple[Later, ...]
    #: What else would change, beyond whose each turn is.
    consequences: tuple[str, ...]
    played: Mapping[int, Transition]


def correct(
    record: Record,
    move: int,
    replacement: Sequence[Move],
    since: Mark | None = None,
    *,
    afresh: bool = False,
) -> Correction:
    """The record with the entry made by its `move` (from 0) played as `replacement` instead.

    Later turns stay with their players. The turn is still an adoption if it was one, unless
    `afresh`, and a total without `left` leaves as many dice as the turn did.
    """
    turn, later, was, end = _find(record, move, since)
    rewriter = Rewriter(record, turn[0].before, turn[0].place)
    if was.kind == "adjust":
        now = _readjust(rewriter, turn, move, replacement)
    else:
        rewriter.follow_table_moves(turn)
        now = rewriter.enter(_completed(replacement, was, rewriter.game, afresh), turn)
    changed, consequences = rewriter.finish(later, end)
    return Correction(changed, was, now, consequences, rewriter.played)


def insert(
    record: Record, move: int, forgotten: Sequence[Move], since: Mark | None = None
) -> Shift:
    """The record with a `forgotten` turn put in ahead of the entry made by its `move`.

    It goes to whoever was to play then, and each later entry to the next person along.
    """
    turn, later, _, end = _find(record, move, since)
    if record.together:
        why = say("Everyone has one hand in each round. Correct the entry instead.")
        raise FarkleError(why, "together")
    if rolled_by_a_bot(turn):
        why = say("A bot played that turn. Choose a person's entry.")
        raise FarkleError(why, "bad_correction")
    rewriter = Rewriter(record, turn[0].before, turn[0].place, shifting=True)
    entry = rewriter.enter(forgotten)
    changed, consequences = rewriter.finish([turn, *later], end)
    return Shift(changed, entry, rewriter.later, consequences, rewriter.played)


def remove(record: Record, move: int, since: Mark | None = None) -> Shift:
    """The record without the entry made by its `move`. People's later entries move back to fill in.

    A hand or a bot's turn cannot have been meant for anyone else, so it becomes a skip instead.
    """
    turn, later, was, end = _find(record, move, since)
    stays = record.together or rolled_by_a_bot(turn)
    rewriter = Rewriter(
        record, turn[0].before, turn[0].place, shifting=was.kind != "adjust" and not stays
    )
    if was.kind == "adjust":
        rewriter.follow([each for each in turn if each.place != move])
    else:
        rewriter.follow_table_moves(turn)
        if stays:
            rewriter.enter([Skip()], turn)
    changed, consequences = rewriter.finish(later, end)
    shifted = tuple(each for each in rewriter.later if each.was.move > move)
    return Shift(changed, was, shifted, consequences, rewriter.played)


def correct_start(record: Record, start: Start) -> tuple[Record, tuple[str, ...]]:
    """The record carried over in another position, and what that changes beyond the sums."""
    first = replay(replace(record.up_to(0), carried_over=start)).game
    rewriter = Rewriter(record, first, 0)
    changed, consequences = rewriter.finish(recorded_turns(record), replay(record).game)
    return replace(changed, carried_over=start), consequences


def _find(
    record: Record, move: int, since: Mark | None
) -> tuple[Moves, Sequence[Moves], Entry, Game]:
    """The turn that holds an entry, those after it, the entry, and the game at the end."""
    turns = list(recorded_turns(record, since))
    for at, turn in enumerate(turns):
        for each in turn:
            if each.place == move and (entry := entry_for(each)):
                return turn, turns[at + 1 :], entry, turns[-1][-1].after
    raise FarkleError(say("There is no such entry on the sheet."), "no_such_entry")


def _readjust(rewriter: Rewriter, turn: Moves, move: int, replacement: Sequence[Move]) -> Entry:
    match replacement:
        case [Adjust()]:
            (new,) = take_step(turn[move - turn[0].place].before, replacement, place=move)
            rewriter.follow([new if each.place == move else each for each in turn])
            if now := next(each.now for each in rewriter.later if each.was.move == move):
                return now
    raise FarkleError(say("This entry can only be replaced by an adjustment."), "bad_correction")


def _completed(moves: Sequence[Move], was: Entry, game: Game, afresh: bool) -> list[Move]:
    """A replacement, with what it leaves unsaid taken from the turn as it was."""
    completed = list(moves)
    match moves:
        case [*_, BankTotal(_, None) as total] if game.rules.piggyback:
            completed[-1] = replace(total, left=was.left)
    match moves:
        case [] | [Adopt(), *_]:
            return completed
        case [Roll(faces), *_] if len(faces) == game.rules.dice_count:
            return completed
    return [Adopt(), *completed] if was.adopted and not afresh else completed
