"""What a player's slips have in common, and the one that cost most. A near tie is no slip."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from farkle.engine.dice import spell
from farkle.engine.play.game import Game
from farkle.engine.records.record import Record
from farkle.engine.records.turns import turns
from farkle.language.messages import joined, say
from farkle.strategy.answers import CostliestSlip, Habit, Judged
from farkle.strategy.coach.coach import Coach
from farkle.strategy.coach.decisions import Decision, decisions
from farkle.strategy.coach.phrases import dice_in_words, win_chance

Kind = Literal["banks", "rolls", "fives", "keeps", "leaves", "adopts", "passes", "other"]

_REMEMBERED_OF_A_KIND = 3


def judge(record: Record, coach: Coach, player: int) -> Judged:
    own = (turn for turn in turns(record) if turn.seen[0].before.turn.player == player)
    chosen = [each for turn in own for each in decisions(turn, coach) if each.verdict]
    slips: dict[str, tuple[tuple[int, float], ...]] = {
        kind: tuple((s.seen.place, s.ranking.slips(s.made)) for s in alike[:_REMEMBERED_OF_A_KIND])
        for kind, alike in _slips_by_kind(chosen).items()
    }
    return Judged(len(chosen), sum(each.verdict == "best" for each in chosen), slips)


def costliest_habit(chosen: Iterable[Decision]) -> Habit | None:
    by_kind = _slips_by_kind(chosen)
    repeated = (kind for kind, alike in by_kind.items() if len(alike) > 1 and kind != "other")
    kind = max(repeated, key=lambda kind: sum(slip.cost for slip in by_kind[kind]), default=None)
    if kind is None:
        return None
    worst = by_kind[kind][0]
    title, sentence = _habit_in_words(kind, len(by_kind[kind]), worst.ranking.game)
    if kind in ("fives", "keeps", "leaves"):
        return Habit(title, sentence, worst.made.keep, worst.ranking.best.keep)
    return Habit(title, sentence, (), ())


def _slips_by_kind(chosen: Iterable[Decision]) -> dict[Kind, list[Decision]]:
    """The costliest of each kind first."""
    by_kind = defaultdict(list)
    for slip in sorted((c for c in chosen if c.verdict == "slip"), key=lambda slip: -slip.cost):
        by_kind[_kind(slip)].append(slip)
    return by_kind


def _kind(slip: Decision) -> Kind:
    game, made, best = slip.ranking.game, slip.made, slip.ranking.best
    if game.turn.offer:
        return "adopts" if made.then == "adopt" else "passes"
    if "farkle" in (made.then, best.then):
        return "other"
    if made.then != best.then:
        return "banks" if made.then == "bank" else "rolls"
    if best.points > made.points:
        return "leaves"
    if made.then == "bank" or len(made.keep) <= len(best.keep):
        return "other"
    extra = Counter(made.keep) - Counter(best.keep)
    singly = made.points - best.points == extra[5] * game.rules.single_five
    return (
        "fives"
        if singly and len(made.keep) - len(best.keep) == extra[5] == extra.total()
        else "keeps"
    )


def _habit_in_words(kind: Kind, count: int, game: Game) -> tuple[str, str]:
    times = say("Twice") if count == 2 else say("{count:,} times", count=count)
    return {
        "banks": (
            say("You bank too soon"),
            say("{times}, another roll was worth the risk.", times=times),
        ),
        "rolls": (
            say("You push your luck too far"),
            say("{times}, it was better to bank.", times=times),
        ),
        "fives": (
            say("You keep too many 5s"),
            say(
                "{times}, a die back in hand was worth more than {points:,} points.",
                times=times,
                points=game.rules.single_five,
            ),
        ),
        "keeps": (
            say("You keep too many dice"),
            say("{times}, it was better to keep fewer and roll on.", times=times),
        ),
        "leaves": (
            say("You leave points on the table"),
            say("{times}, it was better to keep dice that scored more.", times=times),
        ),
        "adopts": (
            say("You adopt too readily"),
            say("{times}, fresh dice were better.", times=times),
        ),
        "passes": (
            say("You pass up good offers"),
            say("{times}, it was better to adopt.", times=times),
        ),
    }[kind]


def costliest_slip(slip: Decision, step: int, coach: Coach) -> CostliestSlip:
    shown = coach.as_shown(slip.ranking)
    if shown.unit == "chance":
        was, now = (win_chance(shown.worths[way]) for way in (shown.best, slip.made))
        fell = say("Your chance to win fell from {was} to {now}.", was=was, now=now)
        cost = fell if was != now else ""
    else:
        cost = say("That cost {points:,} points on average.", points=round(slip.cost))
    return CostliestSlip(step, _what_was_done(slip), joined([_standing(shown.game), cost]))


def _what_was_done(slip: Decision) -> str:
    game, made = slip.ranking.game, slip.made
    round, points = game.round, made.points
    if game.turn.offer and made.then == "adopt":
        return say("Round {round}: you adopted {points:,}", round=round, points=points)
    if game.turn.offer:
        points = game.turn.offer.points
        return say("Round {round}: you passed up {points:,}", round=round, points=points)
    if made.then == "bank":
        return say("Round {round}: you banked {points:,}", round=round, points=points)
    if _kind(slip) == "rolls":
        dice = dice_in_words(made.dice)
        return say(
            "Round {round}: you rolled {dice} on {points:,}", round=round, dice=dice, points=points
        )
    return say("Round {round}: you kept {dice}", round=round, dice=spell(made.keep))


def _standing(game: Game) -> str:
    me = game.current
    rival = max((p for p in game.playing if p is not me), key=lambda p: p.score, default=None)
    if rival is None or rival.score == me.score:
        return ""
    name, gap = rival.name, abs(rival.score - me.score)
    if rival.score < me.score:
        return say("You led {name} by {gap:,}.", name=name, gap=gap)
    return say("You were {gap:,} behind {name}.", name=name, gap=gap)
