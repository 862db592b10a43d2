"""Putting advice into words."""

from collections.abc import Sequence

from farkle.engine.play.game import Game
from farkle.language.messages import number, say
from farkle.strategy.answers import Hint
from farkle.strategy.coach.options import Option, Ranked
from farkle.strategy.coach.phrases import describe, percents

_RUNNERS_UP = 3


def by_chance(game: Game, ranked: Ranked, *, exact: bool) -> Hint:
    figures = percents([chance for _, chance in ranked])
    worth = say("{chance} to win", chance=figures[0])
    return _hint(game, ranked, figures, worth, min(max(ranked[0][1], 0.0), 1.0), exact)


def by_reach(game: Game, ranked: Ranked) -> Hint:
    """Advice on a last turn that is still short of the lead."""
    figures = percents([chance for _, chance in ranked])
    return _hint(game, ranked, figures, say("{chance} to catch the leader", chance=figures[0]))


def by_points(game: Game, ranked: Ranked) -> Hint:
    figures = [number(round(points)) for _, points in ranked]
    return _hint(game, ranked, figures, say("{points} points on average", points=figures[0]))


def by_final_score(game: Game, ranked: Ranked, *, exact: bool) -> Hint:
    figures = [number(round(points)) for _, points in ranked]
    worth = say("a final score of {points} on average", points=figures[0])
    return _hint(game, ranked, figures, worth, exact=exact)


def by_turns(game: Game, ranked: Ranked) -> Hint:
    """Advice near an exact finish."""
    figures = [number(turns, ".1f") for _, turns in ranked]
    worth = say("{turns} more turns to finish on average", turns=figures[0])
    return _hint(game, ranked, figures, worth)


def winning(game: Game, best: Option) -> Hint:
    return _plain(best, say("{move}: that wins the game.", move=describe(game, best, "order")))


def by_rule_of_thumb(game: Game, best: Option, *, for_now: bool) -> Hint:
    move = describe(game, best, "order")
    if not for_now:
        return _plain(
            best, say("{move}: a rule of thumb, as the coach cannot learn these rules.", move=move)
        )
    return _plain(
        best, say("{move}: a rule of thumb, while the coach learns these rules.", move=move)
    )


def _plain(best: Option, sentence: str) -> Hint:
    return Hint(str(best.move), best.keep, best.then, sentence, None, False, ())


def _hint(
    game: Game,
    ranked: Ranked,
    figures: Sequence[str],
    worth: str,
    chance: float | None = None,
    exact: bool = False,
) -> Hint:
    best, *others = (option for option, _ in ranked)
    move = describe(game, best, "order")
    sentence = say("{move}: {worth}.", move=move, worth=worth)
    if others:
        second = others[0]._replace(keep=()) if others[0].keep == best.keep else others[0]
        parts = {"move": move, "worth": worth, "other": describe(game, second, "noun")}
        if figures[1] == figures[0]:
            sentence = say("{move}: {worth}, the same as for {other}.", **parts)
        else:
            sentence = say(
                "{move}: {worth}, against {figure} for {other}.", figure=figures[1], **parts
            )
    runners_up = tuple(
        say("{move}: {figure}", move=describe(game, option, "order"), figure=figure)
        for option, figure in zip(others[:_RUNNERS_UP], figures[1:], strict=False)
    )
    return Hint(str(best.move), best.keep, best.then, sentence, chance, exact, runners_up)
