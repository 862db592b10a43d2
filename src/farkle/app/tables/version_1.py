"""What Farkle 1.0 stored of a table, in today's terms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from farkle.app.tables.match import Edit
from farkle.app.tables.seating import Seat
from farkle.app.tables.state import State
from farkle.app.tables.turns import rewritten, settled, table_step
from farkle.engine.errors import FarkleError
from farkle.engine.play.moves import Adjust
from farkle.engine.play.steps import Author, Step, read_moves
from farkle.engine.records import corrections
from farkle.engine.records.record import Record, into_steps
from farkle.engine.records.rule_changes import change_rules
from farkle.engine.rules.presets import read_rules
from farkle.language.messages import say


def hand(moves: Sequence[str], stand_ins: Sequence[int], seat: Seat) -> tuple[Step, ...]:
    """It kept bare moves, and the places of those that a stand-in made."""
    if seat.bot:
        return _steps(moves, [at for at, move in enumerate(moves) if move != "skip"], "bot")
    return _steps(moves, stand_ins, "stand_in")


def _steps(moves: Sequence[str], places: Iterable[int], author: Author) -> tuple[Step, ...]:
    return into_steps(moves, dict.fromkeys(places, author))


def redo(record: Record, stored: Sequence[Edit | list[Any]]) -> tuple[Edit, ...]:
    """It kept the bare moves that were taken back, so each follows from the edits before it."""
    edits = []
    for edit in reversed(stored):
        if not isinstance(edit, Edit):
            moves, player, *stand_ins = edit
            places = (place - len(record.moves) for place in chain(*stand_ins))
            step, *bots = _steps(moves, places, "stand_in")
            steps = step._replace(player=player), *bots
            edit = Edit("step", replace(record, steps=steps), len(record.steps))
        edits.append(edit)
        record = edit.applied_to(record)
    return tuple(reversed(edits))


def with_queued(state: State, queue: Sequence[Mapping[str, Any]]) -> State:
    """Make the changes that it had queued for the round's end, or say which cannot be made."""
    for change in queue:
        try:
            state = _with_change(state, change)
        except FarkleError as error:
            text = say("A change that was waiting could not be made. {why}", why=error.message)
            state = state.told("notice", text)
    return settled(state)


def _with_change(state: State, change: Mapping[str, Any]) -> State:
    kind, number, match = change["kind"], change["number"], state.begun
    match kind:
        case "join" | "leave":
            return state.with_seat(replace(state.seat(change["seat"]), away=kind == "leave"))
        case "last_round":
            return replace(state, open_round=replace(state.open_round, last_called=True))
        case "adjust":
            return table_step(state, Adjust(number, state.seat(change["seat"]).name))
        case "correction":
            record = corrections.correct(match.record, number, read_moves(change["move"])).record
        case "insertion":
            record = corrections.insert(match.record, number, read_moves(change["move"])).record
        case "removal":
            record = corrections.remove(match.record, number).record
        case "rules":
            record = change_rules(match.record, read_rules(change["rules"])).record
        case _:  # A change of seats, which play no part with everyone at once.
            return state
    return rewritten(state, match.rewritten(kind, record))
