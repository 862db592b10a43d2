"""A record's moves in stretches: each a turn, or one move that was made between two turns."""

from collections.abc import Mapping
from typing import NamedTuple

from farkle.engine.play.game import Game
from farkle.engine.play.moves import Leave, Move, Skip, TurnMove
from farkle.engine.records.record import Record, Step, steps
from farkle.engine.rules.rules import Rules


class Stretch(NamedTuple):
    #: The game as it began, and the place in the record where it did.
    game: Game
    place: int
    #: By their places in the record. A turn's include any joining or adjusting in its midst.
    steps: Mapping[int, Step]
    #: What the rules were changed to just before it, if they were.
    rules: Rules | None

    @property
    def own(self) -> list[Step]:
        """What the player did with the dice."""
        return [step for step in self.steps.values() if is_own(step.move)]

    def without(self, place: int) -> "Stretch":
        return self._replace(steps={at: step for at, step in self.steps.items() if at != place})


def stretches(record: Record) -> list[Stretch]:
    changes = {change.after: change.rules for change in record.rule_changes}
    found: list[Stretch] = []
    current: dict[int, Step] = {}
    for place, step in enumerate(steps(record)):
        if step.before.turn.stage == "start":
            current = {}
            found.append(Stretch(step.before, place, current, changes.get(place)))
        current[place] = step
    return found


def is_own(move: Move) -> bool:
    """Whether it is a move of the turn itself, rather than of the table."""
    return isinstance(move, TurnMove | Skip)


def ends_turn(step: Step) -> bool:
    if isinstance(step.move, Leave):
        return step.events[0].player == step.before.turn.player
    return is_own(step.move) and step.after.turn.stage == "start"
