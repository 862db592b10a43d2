"""Mending the sheet: an entry corrected, a forgotten turn put in, or a doubled one taken out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Adjust, Adopt, BankTotal, Move, Roll
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, Step
from farkle.engine.records.rewriting import Later, Rewriter
from farkle.engine.records.sheet import Entry, entry_for
from farkle.engine.records.stretches import Stretch, stretches
from farkle.language.messages import say


class Correction(NamedTuple):
    record: Record
    was: Entry
    now: Entry
    #: What else would change, beyond the sums. Anything here needs the host's consent.
    consequences: tuple[str, ...]


class Shift(NamedTuple):
    record: Record
    #: The one that was put in or taken out.
    entry: Entry
    #: What becomes of each entry after it.
    later: tuple[Later, ...]
    #: What else would change, beyond whose each turn is.
    consequences: tuple[str, ...]


def correct(
    record: Record, move: int, replacement: Sequence[Move], *, afresh: bool = False
) -> Correction:
    """The record with the entry made by its `move` (from 0) played as `replacement` instead.

    Later turns stay with their players. The turn is still an adoption if it was one, unless
    `afresh`, and a total without `left` leaves as many dice as the turn did.
    """
    stretch, later, was = _find(record, move)
    rewriter = Rewriter(record, stretch, shifting=False)
    if was.kind == "adjust":
        now = _readjust(rewriter, stretch, move, replacement)
    else:
        rewriter.follow_table_moves(stretch)
        now = rewriter.enter(_completed(replacement, was, rewriter.game, afresh), stretch.steps)
    changed, consequences = rewriter.finish(later)
    return Correction(changed, was, now, consequences)


def insert(record: Record, move: int, turn: Sequence[Move]) -> Shift:
    """The record with a forgotten `turn` put in ahead of the entry made by its `move`.

    It goes to whoever was to play then, and each later turn to the next seat along.
    """
    stretch, later, _ = _find(record, move)
    rewriter = Rewriter(record, stretch, shifting=True)
    entry = rewriter.enter(turn)
    changed, consequences = rewriter.finish([stretch._replace(rules=None), *later])
    return Shift(changed, entry, tuple(rewriter.later), consequences)


def remove(record: Record, move: int) -> Shift:
    """The record without the entry made by its `move`. Later turns move back a seat to fill in."""
    stretch, later, was = _find(record, move)
    rewriter = Rewriter(record, stretch, shifting=was.kind != "adjust")
    if was.kind == "adjust":
        rewriter.follow(stretch.without(move))
    else:
        rewriter.follow_table_moves(stretch)
    changed, consequences = rewriter.finish(later)
    shifted = tuple(each for each in rewriter.later if each.was.move > move)
    return Shift(changed, was, shifted, consequences)


def _find(record: Record, move: int) -> tuple[Stretch, list[Stretch], Entry]:
    """The stretch that holds an entry, those after it, and the entry."""
    found = stretches(record)
    for place, stretch in enumerate(found):
        if move in stretch.steps and (entry := entry_for(stretch.steps[move], move)):
            return stretch, found[place + 1 :], entry
    raise FarkleError(say("There is no such entry on the sheet."), "no_such_entry")


def _readjust(
    rewriter: Rewriter, stretch: Stretch, move: int, replacement: Sequence[Move]
) -> Entry:
    match replacement:
        case [Adjust() as adjustment]:
            before = stretch.steps[move].before
            step = Step(before, adjustment, *play(before, adjustment))
            rewriter.follow(stretch._replace(steps={**stretch.steps, move: step}))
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
