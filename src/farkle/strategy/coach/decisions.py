"""The choices that were made in a record, each set beside the best. Every look back reads these."""

from collections.abc import Iterator
from typing import NamedTuple

from farkle.engine.play import moves
from farkle.engine.play.steps import Author, Transition
from farkle.engine.records.turns import PlayedTurn
from farkle.strategy.answers import Verdict
from farkle.strategy.coach.coach import Coach
from farkle.strategy.coach.options import Option, taken
from farkle.strategy.coach.ranking import Ranking

#: Their moves are not the player's choices.
_PROXIES: tuple[Author, ...] = ("clock", "stand_in")


class Decision(NamedTuple):
    """A keep with the roll or bank after it, or the answer to an offer."""

    #: Its first move, as that looked to the player.
    seen: Transition
    ranking: Ranking
    made: Option
    #: The clock or a stand-in, if it had any part in this.
    made_by: Author | None

    @property
    def verdict(self) -> Verdict | None:
        """None unless the player had a choice, made it themselves, and one figure can judge it."""
        ranking = self.ranking
        units = ("chance",) if len(ranking.game.players) > 1 else ("score", "points")
        judged = ranking.unit in units and len(ranking.worths) > 1 and not self.made_by
        return ranking.verdict(self.made) if judged else None

    @property
    def cost(self) -> float:
        return self.ranking.cost(self.made)


def decisions(turn: PlayedTurn, coach: Coach) -> Iterator[Decision]:
    own = [each for each in turn.seen if each.of_turn]
    for place, seen in enumerate(own):
        if not isinstance(seen.move, moves.KeepDice | moves.Adopt | moves.Roll):
            continue
        if seen.before.turn.stage != "rolled" and not seen.before.turn.offer:
            continue
        ranking = coach.rank(seen.before)
        made, parts = taken(seen.before, list(ranking.worths), seen.move), [seen]
        if isinstance(seen.move, moves.KeepDice) and place + 1 < len(own):
            parts.append(own[place + 1])
            then = "bank" if isinstance(parts[1].move, moves.Bank) else "roll"
            if not isinstance(parts[1].move, moves.Skip):
                made = [way for way in made if way.then == then] or made
        # A keep that nothing followed is credited with the best that could have.
        made_by = next((part.author for part in parts if part.author in _PROXIES), None)
        yield Decision(seen, ranking, made[0], made_by)
