"""A lone player's game of rounds looked back on, in points of the expected final score."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from farkle.engine.records.record import Step
from farkle.language.messages import joined, say
from farkle.strategy.answers import Headline
from farkle.strategy.coach import review_sentences as sentences
from farkle.strategy.coach.exact import final_scores
from farkle.strategy.coach.options import options, ranked, taken
from farkle.strategy.coach.phrases import describe

if TYPE_CHECKING:
    from farkle.strategy.solver.solo import Solo

#: A choice that costs less than this many points is as good as the best.
_LEVEL = 0.5


def headlines(steps: Iterable[Step], solo: "Solo") -> tuple[Headline, ...]:
    """What the choices cost in all, and the costliest."""
    costs: list[float] = []
    worst = None
    for game, move, _, _ in steps:
        ways = options(game) if solo.covers(game) else []
        chosen = taken(game, ways, move)
        if not chosen or len({way.move for way in ways}) < 2:
            continue
        order = ranked(ways, final_scores(solo, game, ways))
        cost = order[0][1] - max(score for way, score in order if way in chosen)
        if cost >= max(_LEVEL, *costs, 0):
            better = describe(game, order[0][0], "subject")
            verdict = say(
                "{move} was {points:,} better on average.", move=better, points=max(round(cost), 1)
            )
            heading = say("Costliest choice: {name}", name=game.current.name)
            told = joined([sentences.choice(game, chosen[0]), verdict])
            worst = Headline(heading, told, game.turn.player)
        costs.append(cost)
    if not costs:
        return ()
    told = say(
        "Best play in {best:,} of {choices:,}; the rest cost {points:,} on average."
        " With best play throughout, the score averages {mean:,}.",
        best=sum(cost < _LEVEL for cost in costs),
        choices=len(costs),
        points=round(sum(costs)),
        mean=round(solo.mean),
    )
    summary = Headline(say("Choices"), told, 0)
    return (summary, worst) if worst else (summary,)
