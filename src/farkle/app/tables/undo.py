"""Taking things back: undo, redo and corrections."""

from collections.abc import Sequence
from dataclasses import replace

from farkle.app.errors import NeedsConsent
from farkle.app.tables.match import Match, Undone
from farkle.app.tables.state import State
from farkle.engine.dice import spell
from farkle.engine.errors import FarkleError
from farkle.engine.play.moves import (
    Adjust,
    Adopt,
    Bank,
    BankTotal,
    Join,
    KeepDice,
    LastRound,
    Leave,
    Move,
    Reseat,
    Roll,
    Skip,
    TurnMove,
    read_move,
)
from farkle.engine.records import corrections
from farkle.engine.records.sheet import Entry
from farkle.language.messages import say

_CORRECTION = "the correction"
_NOUNS: dict[type, str] = {
    Join: "arrival",
    Leave: "leaving",
    Reseat: "change of seat",
    Adjust: "adjustment",
    Adopt: "adoption",
    Skip: "skipped turn",
}


def last_step(state: State) -> Undone | None:
    """What an undo would take back: a person's last entry, with any bots' turns since."""
    match = state.begun
    moves, first = match.record.moves, len(match.movers) - 1
    while first >= 0 and _by_bot(state, first):
        # Or each view of a table of bots would look back through the whole game.
        if state.setup.dice == "screen" and isinstance(read_move(moves[first]), Roll):
            return None
        first -= 1
    if first < 0:
        return None
    # A keep or an adoption is entered with the bank that follows it, so they go together.
    together = first > 0 and moves[first].startswith("bank")
    if together and isinstance(read_move(moves[first - 1]), KeepDice | Adopt):
        first -= 1
    if state.setup.dice == "screen" and any(isinstance(read_move(m), Roll) for m in moves[first:]):
        return None
    return Undone(moves[first:], match.movers[first])


def _by_bot(state: State, place: int) -> bool:
    match = state.begun
    seat = state.seat_of(match.movers[place])
    is_turn = isinstance(read_move(match.record.moves[place]), TurnMove)
    return is_turn and bool(seat.bot or (seat.stand_in and place >= seat.stand_in_from))


def captions(state: State) -> tuple[str | None, str | None]:
    """What an undo and a redo would each be about, if anything."""
    match, step = state.begun, last_step(state)
    redone = _caption(state, match.redo[-1]) if match.redo else None
    return (
        _CORRECTION if match.uncorrected else step and _caption(state, step),
        _CORRECTION if match.corrected else redone,
    )


def _caption(state: State, step: Undone) -> str:
    moves, players = [read_move(move) for move in step.moves[:2]], state.game.players
    # A step waiting to be redone may belong to someone whose arrival was undone too.
    whose = f"{players[step.mover].name}'s" if step.mover < len(players) else "a"
    match moves:
        case [BankTotal(points), *_] | [Adopt(), BankTotal(points)]:
            return f"{whose} {points:,}"
        case [KeepDice(), Bank()]:
            return f"{whose} bank"
        case [Roll(faces) | KeepDice(faces) as move, *_]:
            return f"{whose} {'roll' if isinstance(move, Roll) else 'keep'} of {spell(faces)}"
        case [Join() | Leave() | Reseat() | Adjust() as move, *_]:
            return f"{move.name}'s {_NOUNS[type(move)]}"
        case [LastRound(), *_]:
            return "the last round"
    return f"{whose} {_NOUNS.get(type(moves[0]), moves[0])}"


def undo(state: State) -> State:
    match, step = state.begun, last_step(state)
    if match.uncorrected:
        earlier = replace(Match.of(match.uncorrected), corrected=match.record)
    elif step:
        record = replace(match.record, moves=match.record.moves[: -len(step.moves)])
        earlier = Match.of(record, (*match.redo, step))
    else:
        rolled = state.setup.dice == "screen" and match.movers
        why = "A roll of the screen dice cannot be undone." if rolled else "Nothing to undo."
        raise FarkleError(why, "nothing_to_undo")
    return _rewritten(state, earlier).told("undo", f"Undone: {captions(state)[0]}.")


def redo(state: State) -> State:
    match = state.begun
    if match.corrected:
        later = replace(Match.of(match.corrected), uncorrected=match.record)
    elif match.redo:
        record = replace(match.record, moves=match.record.moves + match.redo[-1].moves)
        later = Match.of(record, match.redo[:-1])
    else:
        raise FarkleError(say("Nothing to redo."), "nothing_to_redo")
    return _rewritten(state, later).told("redo", f"Redone: {captions(state)[1]}.")


def correct(state: State, move: int, replacement: Sequence[Move], *, consent: bool) -> State:
    """Replace an entry on the sheet. Without `consent`, only the sums may change."""
    if state.setup.dice == "screen":
        raise FarkleError(
            say("Turns with screen dice cannot be rewritten. Adjust the score instead."),
            "screen_dice",
        )
    before = state.begun.without_redo().record
    record, was, now, consequences = corrections.correct(before, move, replacement)
    if state.begun.redo:
        consequences += ("What was undone can no longer be redone.",)
    if consequences and not consent:
        raise NeedsConsent(consequences)
    name = state.game.players[was.player].name
    text = f"Corrected: {name}'s round {was.round} is {_worded(now)}, not {_worded(was)}."
    return _rewritten(state, replace(Match.of(record), uncorrected=before)).told("correction", text)


def _worded(entry: Entry) -> str:
    return f"a {entry.kind}" if entry.kind in ("farkle", "skip") else f"{entry.points:,}"


def _rewritten(state: State, match: Match) -> State:
    """Someone whose arrival is taken back keeps a seat only if they have a phone to rejoin with."""
    seats = (
        replace(seat, stand_in_from=min(seat.stand_in_from, len(match.movers)))
        for seat in state.setup.seats
        if seat.tokens or match.game.find(seat.name) or not state.game.find(seat.name)
    )
    return state.with_only(seats).with_match(match)
