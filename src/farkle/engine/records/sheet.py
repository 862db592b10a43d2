"""The score sheet: what a scorekeeper would have written down."""

from dataclasses import dataclass
from typing import Literal

from farkle.engine.play.moves import BankTotal
from farkle.engine.records.record import Record, Step, steps


@dataclass(frozen=True, slots=True)
class Entry:
    """A finished turn or an adjustment. A cell may hold several, after a change of seats."""

    #: The place in the record of the move that made it, from 0.
    move: int
    round: int
    player: int
    kind: Literal["bank", "farkle", "skip", "adjust"]
    #: Banked or adjusted; for a farkle or a skip, what was lost, where that is known.
    points: int
    #: The player's score afterwards.
    total: int
    #: What a farkle penalty did to the score, if there was one.
    penalty: int | None = None
    #: The dice left over by a bank, where known.
    left: int | None = None


def entry_for(step: Step, move: int) -> Entry | None:
    """What this move of a record adds to the sheet."""
    for event in step.events:
        if event.kind in ("bank", "farkle", "skip", "adjust"):
            turn = step.before.turn
            left = turn.dice_left % 6 if event.kind == "bank" else None
            return Entry(
                move,
                step.before.round,
                event.player,
                event.kind,
                event.points,
                step.after.players[event.player].score,
                next((other.points for other in step.events if other.kind == "penalty"), None),
                step.move.left if isinstance(step.move, BankTotal) else left,
            )
    return None


def sheet(record: Record) -> tuple[Entry, ...]:
    entries = (entry_for(step, move) for move, step in enumerate(steps(record)))
    return tuple(entry for entry in entries if entry)
