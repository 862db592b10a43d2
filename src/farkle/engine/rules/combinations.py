"""The groups of dice that score."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from farkle.engine.dice import Dice
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say


class Combination(NamedTuple):
    name: str
    dice: Dice
    points: int


def _groups(*sizes: int) -> Callable[[Dice], bool]:
    return lambda dice: sorted(Counter(dice).values(), reverse=True) == list(sizes)


def _run(first: int, last: int) -> Callable[[Dice], bool]:
    return lambda dice: dice == tuple(range(first, last + 1))


#: Combinations of several faces, by the setting that prices each, with their names in a sentence.
_PATTERNS: Mapping[str, tuple[str, Callable[[Dice], bool]]] = {
    "three_pairs": (say("three pairs"), _groups(2, 2, 2)),
    "four_and_pair": (say("four of a kind and a pair"), _groups(4, 2)),
    "two_triples": (say("two triples"), _groups(3, 3)),
    "full_house": (say("full house"), _groups(3, 2)),
    "straight": (say("straight"), _run(1, 6)),
    "low_straight": (say("low straight"), _run(1, 5)),
    "high_straight": (say("high straight"), _run(2, 6)),
}

#: Four, five and six of a kind, as multiples of the triple.
MULTIPLES = {"none": (0, 0, 0), "double": (2, 4, 8), "add": (2, 3, 4)}


@cache
def name_alike(face: int, count: int) -> str:
    """A 5; two 1s; three 4s."""
    return (
        say("a {face}", face=face),
        say("two {face}s", face=face),
        say("three {face}s", face=face),
        say("four {face}s", face=face),
        say("five {face}s", face=face),
        say("six {face}s", face=face),
    )[count - 1]


def combination(dice: Dice, rules: Rules) -> Combination | None:
    """What these sorted dice score when taken together as one combination."""
    if dice[0] == dice[-1]:
        points = _alike(dice[0], len(dice), rules)
        return Combination(name_alike(dice[0], len(dice)), dice, points) if points else None
    readings = (
        Combination(name, dice, getattr(rules, key))
        for key, (name, matches) in _PATTERNS.items()
        if getattr(rules, key) and matches(dice)
    )
    return max(readings, key=lambda reading: reading.points, default=None)


def no_score(roll: Dice, rules: Rules) -> Combination:
    five = rules.dice_count == 5
    name = say("five dice with no score") if five else say("six dice with no score")
    return Combination(name, roll, rules.no_score)


def _alike(face: int, count: int, rules: Rules) -> int:
    triple = rules.triples[face - 1]
    if count == 1:
        return {1: rules.single_one, 5: rules.single_five}.get(face, 0)
    if count == 2:
        return 0
    if count == 3:
        return triple
    if isinstance(rules.of_a_kind, tuple):
        return rules.of_a_kind[count - 4]
    return triple * MULTIPLES[rules.of_a_kind][count - 4]
