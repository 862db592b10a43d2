"""Putting advice into words: the best move, set beside the one that a person would make."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from farkle.engine.play.game import Game
from farkle.engine.play.turns import bank_refusal
from farkle.engine.rules.settings import STEP
from farkle.language.messages import joined, number, say
from farkle.strategy.answers import Hint
from farkle.strategy.coach.habit import habit, rival
from farkle.strategy.coach.margins import HARDLY_MATTERS, Measure, verdict
from farkle.strategy.coach.options import Option, Ranked
from farkle.strategy.coach.phrases import describe, percents
from farkle.strategy.coach.principles import principle

if TYPE_CHECKING:
    from farkle.strategy.estimate.turn_tables import TurnTables

_RUNNERS_UP = 3


def by_chance(game: Game, tables: "TurnTables", ranked: Ranked, *, exact: bool) -> Hint:
    figures = percents([chance for _, chance in ranked])
    hint = _hint(game, tables, ranked, "chance", figures, say("{chance} to win", chance=figures[0]))
    return replace(hint, win_chance=min(max(ranked[0][1], 0.0), 1.0), exact=exact)


def by_reach(game: Game, tables: "TurnTables", ranked: Ranked) -> Hint:
    """Advice on a last turn that is still short of the lead."""
    figures = percents([chance for _, chance in ranked])
    worth = say("{chance} to catch the leader", chance=figures[0])
    return _hint(game, tables, ranked, "chance", figures, worth)


def by_points(game: Game, tables: "TurnTables", ranked: Ranked) -> Hint:
    figures = [number(round(points)) for _, points in ranked]
    worth = say("{points} points on average", points=figures[0])
    return _hint(game, tables, ranked, "points", figures, worth)


def by_final_score(game: Game, tables: "TurnTables", ranked: Ranked, *, exact: bool) -> Hint:
    figures = [number(round(points)) for _, points in ranked]
    worth = say("a final score of {points} on average", points=figures[0])
    return replace(_hint(game, tables, ranked, "points", figures, worth), exact=exact)


def by_turns(game: Game, tables: "TurnTables", ranked: Ranked) -> Hint:
    """Advice near an exact finish."""
    figures = [number(turns, ".1f") for _, turns in ranked]
    worth = say("{turns} more turns to finish on average", turns=figures[0])
    in_points = [(way, -turns * tables.mean * STEP) for way, turns in ranked]
    return _hint(game, tables, in_points, "points", figures, worth)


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
    tables: "TurnTables",
    ranked: Ranked,
    measure: Measure,
    figures: Sequence[str],
    worth: str,
) -> Hint:
    order = [option for option, _ in ranked]
    best, usual = order[0], habit(game, order)
    move = describe(game, best, "order")
    hint = _plain(best, say("{move}: {worth}.", move=move, worth=worth))
    if (other := rival(order, usual)) is None:
        hot = best.dice == game.rules.dice_count
        refusal = best.then == "roll" and best.points and bank_refusal(game, best.points, hot=hot)
        return replace(hint, why=refusal.message) if refusal else hint
    place = order.index(other)
    named = describe(game, other._replace(keep=()) if other.keep == best.keep else other, "noun")
    if other == usual:
        named = say("{move}, the usual play", move=named)
    parts = {"move": move, "worth": worth, "other": named}
    if figures[place] == figures[0]:
        sentence = say("{move}: {worth}, the same as for {other}.", **parts)
    else:
        sentence = say(
            "{move}: {worth}, against {figure} for {other}.", figure=figures[place], **parts
        )
    gap = verdict(game, measure, ranked[0][1], ranked[place][1])
    reason = "" if gap == "best" else principle(game, tables, best, other)
    runners_up = tuple(
        say("{move}: {figure}", move=describe(game, option, "order"), figure=figure)
        for option, figure in zip(order[1 : 1 + _RUNNERS_UP], figures[1:], strict=False)
    )
    why = reason if gap == "slip" else joined([HARDLY_MATTERS, reason])
    return replace(hint, sentence=sentence, why=why, runners_up=runners_up)
