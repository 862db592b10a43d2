"""The game on a table: its record, its position and its sheet, kept in step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from farkle.engine.errors import MoveError
from farkle.engine.names import name_key
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game
from farkle.engine.play.hands import Hand
from farkle.engine.play.moves import Join, Move, Roll, TurnMove, read_move
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, Step, first_game, steps, with_last_change
from farkle.engine.records.sheet import Entry, entries_for
from farkle.language.messages import say
from farkle.store.database import StoreError

RewriteKind = Literal["correction", "insertion", "removal", "carry_over", "rules"]


class Undone(NamedTuple):
    """Moves that were taken back together, and whose turn it was."""

    moves: tuple[str, ...]
    mover: int
    #: The places in the record of those that a stand-in made.
    stand_ins: tuple[int, ...] = ()


@dataclass(frozen=True)
class Rewrite:
    """A step that did more than add moves, with the whole record from its other side."""

    kind: RewriteKind
    other: Record
    #: How many moves the record had straight after it. Any beyond are later steps.
    length: int


@dataclass(frozen=True)
class TableHand:
    """With everyone at once, a turn that has yet to go into the record."""

    hand: Hand
    #: How often it has changed in this round.
    changes: int = 0
    #: The places among its moves of those that a stand-in made.
    stand_ins: tuple[int, ...] = ()


@dataclass(frozen=True)
class Match:
    record: Record
    game: Game
    sheet: tuple[Entry, ...]
    #: For each move of the record, the player whose turn it was.
    movers: tuple[int, ...]
    #: The place in the record of the last move that no bot made, or -1.
    last_by_person: int
    #: The place of the last roll, or -1.
    last_roll: int
    #: Those that can be undone, the latest last. The steps between them are in the record.
    rewrites: tuple[Rewrite, ...] = ()
    #: What can be redone, the next last.
    redo: tuple[Undone | Rewrite, ...] = ()

    @classmethod
    def of(
        cls,
        record: Record,
        rewrites: tuple[Rewrite, ...] = (),
        redo: tuple[Undone | Rewrite, ...] = (),
    ) -> "Match":
        game = first_game(record)
        sheet: list[Entry] = []
        movers, last_by_person, last_roll, stand_ins = [], -1, -1, set(record.stand_ins)
        try:
            for place, step in enumerate(steps(record)):
                game = step.after
                movers.append(step.before.turn.player)
                sheet += entries_for(step, place)
                if not (place in stand_ins or _by_bot(record, step)):
                    last_by_person = place
                if isinstance(step.move, Roll):
                    last_roll = place
        except MoveError as error:
            why = say(
                "The game {game} is damaged at {fault}", game=str(record.id), fault=error.message
            )
            raise StoreError(why, "damaged") from None
        return cls(
            record,
            with_last_change(game, record),
            tuple(sheet),
            tuple(movers),
            last_by_person,
            last_roll,
            rewrites,
            redo,
        )

    def after(self, move: Move, *, by_stand_in: bool) -> tuple["Match", tuple[Event, ...]]:
        """One move later, without a replay. Nothing is left to redo."""
        step, place = Step(self.game, move, *play(self.game, move)), len(self.movers)
        record = self.without_redo().record if self.redo else self.record
        stand_ins = (*record.stand_ins, place) if by_stand_in else record.stand_ins
        match = Match(
            replace(record, moves=(*record.moves, str(move)), stand_ins=stand_ins),
            step.after,
            self.sheet + entries_for(step, place),
            (*self.movers, self.game.turn.player),
            self.last_by_person if by_stand_in or _by_bot(record, step) else place,
            place if isinstance(move, Roll) else self.last_roll,
            self.rewrites,
        )
        return match, step.events

    def with_bot(self, name: str, kind: str) -> "Match":
        return replace(self, record=replace(self.record, bots={**self.record.bots, name: kind}))

    def without_redo(self) -> "Match":
        """A bot whose arrival was undone is then gone for good, and its name is free."""
        bots = {name: kind for name, kind in self.record.bots.items() if self.game.find(name)}
        return replace(self, record=replace(self.record, bots=bots), redo=())

    def undo_brings_back(self, name: str) -> bool:
        """Whether undoing a rewrite would bring back somebody of this name."""
        return any(name_key(name) in _arrivals(step) for step in self.rewrites)

    def renamed(self, old: str, new: str) -> "Match":
        """The same game and steps, with one player called something else throughout."""

        def rewrite(step: Rewrite) -> Rewrite:
            return replace(step, other=step.other.renamed(old, new))

        def undone(step: Undone) -> Undone:
            return step._replace(moves=Record((), moves=step.moves).renamed(old, new).moves)

        key = name_key(new)
        reused = key != name_key(old) and any(key in _arrivals(step) for step in self.redo)
        match = self.without_redo() if reused else self
        return Match.of(
            match.record.renamed(old, new),
            tuple(map(rewrite, match.rewrites)),
            tuple(rewrite(s) if isinstance(s, Rewrite) else undone(s) for s in match.redo),
        )


def _by_bot(record: Record, step: Step) -> bool:
    if not (record.bots and isinstance(step.move, TurnMove)):
        return False
    return name_key(step.before.current.name) in map(name_key, record.bots)


def _arrivals(step: Undone | Rewrite) -> Iterator[str]:
    moves = map(read_move, step.other.moves if isinstance(step, Rewrite) else step.moves)
    return (name_key(move.name) for move in moves if isinstance(move, Join))
