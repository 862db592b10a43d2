"""The game on a table: its record, its position and its sheet, kept in step."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from farkle.engine.errors import MoveError
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.moves import Move
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, Step, steps
from farkle.engine.records.sheet import Entry, entries_for
from farkle.language.messages import say
from farkle.store.database import StoreError


class Undone(NamedTuple):
    """Moves that were taken back together, and whose turn it was."""

    moves: tuple[str, ...]
    mover: int


@dataclass(frozen=True)
class Match:
    record: Record
    game: Game
    sheet: tuple[Entry, ...]
    #: For each move of the record, the player whose turn it was.
    movers: tuple[int, ...]
    #: What can be redone, the next last.
    redo: tuple[Undone, ...] = ()
    #: Straight after a correction, the record without it; straight after undoing that, with it.
    #: These are not saved: a correction can always be corrected again.
    uncorrected: Record | None = None
    corrected: Record | None = None

    @classmethod
    def of(cls, record: Record, redo: tuple[Undone, ...] = ()) -> "Match":
        game = new_game(record.players, record.rules)
        sheet: list[Entry] = []
        movers = []
        try:
            for place, step in enumerate(steps(record)):
                game = step.after
                movers.append(step.before.turn.player)
                sheet += entries_for(step, place)
        except MoveError as error:
            raise StoreError(
                say(
                    "The game {game} is damaged at {fault}",
                    game=str(record.id),
                    fault=error.message,
                ),
                "damaged",
            ) from None
        return cls(record, game, tuple(sheet), tuple(movers), redo)

    def after(self, move: Move) -> tuple["Match", tuple[Event, ...]]:
        """One move later, without a replay. Nothing is left to redo."""
        step = Step(self.game, move, *play(self.game, move))
        record = self.without_redo().record if self.redo else self.record
        match = Match(
            replace(record, moves=(*record.moves, str(move))),
            step.after,
            self.sheet + entries_for(step, len(self.movers)),
            (*self.movers, self.game.turn.player),
        )
        return match, step.events

    def without_redo(self) -> "Match":
        """A bot whose arrival was undone is then gone for good, and its name is free."""
        bots = {name: kind for name, kind in self.record.bots.items() if self.game.find(name)}
        return replace(self, record=replace(self.record, bots=bots), redo=())
