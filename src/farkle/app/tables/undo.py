"""Undo and redo, which walk one history: the record's entries, and the rewrites between them."""

from bisect import bisect_left
from dataclasses import replace

from farkle.app.tables.captions import caption
from farkle.app.tables.match import Match, Rewrite, Undone
from farkle.app.tables.state import State
from farkle.engine.errors import FarkleError
from farkle.engine.play.moves import Adopt, Bank, BankTotal, KeepDice, read_move
from farkle.engine.records.record import Record
from farkle.language.messages import say


def last_step(state: State) -> Undone | Rewrite | None:
    """What an undo would take back: a person's last step, with any bots' turns since."""
    match = state.begun
    if state.mid_round:
        return None
    rewrite = match.rewrites[-1] if match.rewrites else _imported_change(match.record)
    floor = rewrite.length if rewrite else 0
    if state.setup.dice == "screen" and match.last_roll >= max(match.last_by_person, floor):
        return None
    if match.last_by_person < floor:
        return rewrite
    moves, first = match.record.moves, match.last_by_person
    # A keep or an adoption is entered with the bank that follows it, so they go together.
    banked = first > floor and isinstance(read_move(moves[first]), Bank | BankTotal)
    if banked and isinstance(read_move(moves[first - 1]), KeepDice | Adopt):
        first -= 1
    stand_ins = match.record.stand_ins
    return Undone(moves[first:], match.movers[first], stand_ins[bisect_left(stand_ins, first) :])


def _imported_change(record: Record) -> Rewrite | None:
    """A game from elsewhere comes without its rewrites, but its record shows a change of rules."""
    if not record.rule_changes:
        return None
    *earlier, last = record.rule_changes
    return Rewrite(
        "rules", replace(record.up_to(last.after), rule_changes=tuple(earlier)), last.after
    )


def undo(state: State) -> State:
    _require_round_end(state)
    match, step = state.begun, last_step(state)
    if step is None:
        if state.setup.dice == "screen" and match.last_roll >= 0:
            raise FarkleError(say("A roll of the screen dice cannot be undone."), "nothing_to_undo")
        raise FarkleError(say("Nothing to undo."), "nothing_to_undo")
    if isinstance(step, Rewrite):
        redo = (*match.redo, replace(step, other=match.record))
        earlier = Match.of(step.other, match.rewrites[:-1], redo)
    else:
        record = match.record.up_to(len(match.movers) - len(step.moves))
        earlier = Match.of(record, match.rewrites, (*match.redo, step))
    text = say("Undone: {step}.", step=caption(state, step))
    return with_rewritten(state, earlier).told("undo", text)


def redo(state: State) -> State:
    _require_round_end(state)
    match = state.begun
    if not match.redo:
        raise FarkleError(say("Nothing to redo."), "nothing_to_redo")
    step, record = match.redo[-1], match.record
    if isinstance(step, Rewrite):
        rewrites = (*match.rewrites, replace(step, other=record))
        later = Match.of(step.other, rewrites, match.redo[:-1])
    else:
        moves, stand_ins = record.moves + step.moves, record.stand_ins + step.stand_ins
        record = replace(record, moves=moves, stand_ins=stand_ins)
        later = Match.of(record, match.rewrites, match.redo[:-1])
    text = say("Redone: {step}.", step=caption(state, step))
    return with_rewritten(state, later).told("redo", text)


def with_rewritten(state: State, match: Match) -> State:
    """Someone whose arrival is taken back keeps a seat only if they have a phone to rejoin with."""
    seats = (
        seat
        for seat in state.setup.seats
        if seat.tokens or match.game.find(seat.name) or not state.game.find(seat.name)
    )
    return state.with_only(seats).with_match(match).with_new_hands()


def _require_round_end(state: State) -> None:
    if state.mid_round:
        raise FarkleError(say("That must wait until this round ends."), "mid_round")
