"""Mending an old entry on the sheet, and working out what follows from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from farkle.engine.errors import FarkleError, IllegalMove
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Adjust, Adopt, BankTotal, Leave, Move, Skip, TurnMove
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, Step, steps
from farkle.engine.records.sheet import Entry, entry_for
from farkle.engine.text import listed


class Correction(NamedTuple):
    record: Record
    was: Entry
    now: Entry
    #: What else would change, beyond the sums. Anything here needs the host's consent.
    consequences: tuple[str, ...]


def correct(record: Record, move: int, replacement: Sequence[Move]) -> Correction:
    """The record with the entry made by its `move` (from 0) played as `replacement` instead."""
    history = list(steps(record))
    was = entry_for(history[move], move) if 0 <= move < len(history) else None
    if was is None:
        raise FarkleError("There is no such entry on the sheet.", "no_such_entry")
    first = move if was.kind == "adjust" else _turn_start(history, move)
    again = _Rewrite(history[first].before, list(record.moves[:first]))
    for step in history[first:move]:
        if not _is_turn(step.move):
            again.follow(step)
    now = again.enter(replacement, was)
    for step in history[move + 1 :]:
        again.follow(step)
    consequences = (*again.consequences, *_new_result(history[-1].after, again.game))
    return Correction(replace(record, moves=tuple(again.moves)), was, now, consequences)


class _Rewrite:
    """Plays the later moves again. A turn stays with its player, or is given up as a whole."""

    def __init__(self, game: Game, moves: list[str]) -> None:
        self.game = game
        self.moves = moves
        self.consequences: list[str] = []
        self._void_turn = False

    def enter(self, replacement: Sequence[Move], was: Entry) -> Entry:
        expected = Adjust if was.kind == "adjust" else TurnMove | Skip
        entry = None
        for move in replacement:
            if entry is None and isinstance(move, expected):
                entry = entry_for(self._play(move), len(self.moves) - 1)
            else:
                entry = None
                break
        if entry is None:
            what = "an adjustment" if was.kind == "adjust" else "one whole turn"
            raise FarkleError(f"This entry can only be replaced by {what}.", "bad_correction")
        return entry

    def follow(self, step: Step) -> None:
        in_turn, name = _is_turn(step.move), step.before.current.name
        their_turn = not self.game.over and self.game.current.name == name
        if in_turn and self._void_turn:
            pass
        elif in_turn and not their_turn:
            why = "The game is over by then." if self.game.over else "It is not their turn."
            self._report(step, f"{_turn_of(step)} is dropped. {why}", whole_turn=True)
        else:
            self._try(step)
        if _ends_turn(step):
            if self._void_turn and their_turn and in_turn:
                self._play(Skip())
            self._void_turn = False

    def _try(self, step: Step) -> None:
        name = step.before.current.name
        try:
            move = self._on_top_of_adopted(step)
            self._play(move)
            if isinstance(move, BankTotal) and move != step.move:
                self._report(step, f"{_turn_of(step)} becomes {move.points:,}, as it was adopted.")
        except IllegalMove as refusal:
            if isinstance(step.move, Adopt):
                self._report(step, f"{name} no longer adopts. {refusal.reason}")
            elif _is_turn(step.move):
                self._report(step, f"{_turn_of(step)} scores nothing. {refusal.reason}", True)
            else:
                self._report(step, f'"{step.move}" is dropped. {refusal.reason}')

    def _on_top_of_adopted(self, step: Step) -> Move:
        """An adopter's total keeps what their own dice added, as it would roll by roll."""
        move, turn = step.move, self.game.turn
        if isinstance(move, BankTotal) and turn.stage == "adopted":
            return replace(move, points=turn.points + move.points - step.before.turn.points)
        return move

    def _report(self, step: Step, what: str, whole_turn: bool = False) -> None:
        self.consequences.append(f"Round {step.before.round}: {what}")
        self._void_turn |= whole_turn

    def _play(self, move: Move) -> Step:
        step = Step(self.game, move, *play(self.game, move))
        self.game = step.after
        self.moves.append(str(move))
        return step


def _turn_of(step: Step) -> str:
    """With what it banked, so that the host can see what is at stake."""
    banked = "".join(f" of {event.points:,}" for event in step.events if event.kind == "bank")
    return f"{step.before.current.name}'s turn{banked}"


def _is_turn(move: Move) -> bool:
    return isinstance(move, TurnMove | Skip)


def _ends_turn(step: Step) -> bool:
    if isinstance(step.move, Leave):
        return step.events[0].player == step.before.turn.player
    return any(event.kind in ("bank", "farkle", "skip", "instant_win") for event in step.events)


def _turn_start(history: Sequence[Step], move: int) -> int:
    while move and not _ends_turn(history[move - 1]):
        move -= 1
    return move


def _new_result(old: Game, new: Game) -> list[str]:
    before, after = (listed(game.summary()["winners"]) for game in (old, new))
    if before == after:
        return []
    if not after:
        return [f"The game is not over after all: the win no longer goes to {before}."]
    return [f"The win goes to {after}" + (f" instead of {before}." if before else ".")]
