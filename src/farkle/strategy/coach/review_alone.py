"""A lone player's game looked back on, in points."""

from collections.abc import Callable

from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, say
from farkle.strategy.answers import Headline
from farkle.strategy.coach import Coach
from farkle.strategy.coach import review_sentences as sentences
from farkle.strategy.coach.choices import seen_moves, weigh
from farkle.strategy.coach.margins import verdict
from farkle.strategy.coach.options import best_of


def headlines(record: Record, coach_for: Callable[[Rules], Coach]) -> tuple[Headline, ...]:
    """What the choices cost in all, and the costliest."""
    costs: list[float] = []
    best_choices, worst = 0, None
    for seen in seen_moves(record):
        game = seen.known.before
        weighed = weigh(coach_for(game.rules), game) if seen.made and seen.own else None
        if weighed is None or len(weighed.order) < 2:
            continue
        (best, top), (chosen, worth) = weighed.order[0], best_of(weighed.order, seen.made)
        if verdict(game, "points", top, worth) == "best":
            best_choices += 1
        elif top - worth >= max(costs, default=0):
            made, better = sentences.made_and_better(game, chosen, best)
            points = max(round(top - worth), 1)
            told = say("{move} was {points:,} better on average.", move=better, points=points)
            heading = say("Costliest choice: {name}", name=game.current.name)
            worst = Headline(heading, joined([made, told]), game.turn.player)
        costs.append(top - worth)
    if not costs:
        return ()
    told = say(
        "Best play in {best:,} of {choices:,}; the rest cost {points:,} on average.",
        best=best_choices,
        choices=len(costs),
        points=round(sum(costs)),
    )
    if solo := coach_for(record.latest_rules).solo:
        mean = say("With best play throughout, the score averages {mean:,}.", mean=round(solo.mean))
        told = joined([told, mean])
    summary = Headline(say("Choices"), told, 0)
    return (summary, worst) if worst else (summary,)
