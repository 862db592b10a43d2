"""The groups of dice that score."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from farkle.engine.dice import Dice
from farkle.engine.rules.rules import SETTINGS, Rules


class Combination(NamedTuple):
    name: str
    dice: Dice
    points: int


def _groups(*sizes: int) -> Callable[[Dice], bool]:
    return lambda dice: sorted(Counter(dice).values(), reverse=True) == list(sizes)


def _run(first: int, last: int) -> Callable[[Dice], bool]:
    return lambda dice: dice == tuple(range(first, last + 1))


#: Combinations of several faces, by the setting that prices each.
_PATTERNS: Mapping[str, Callable[[Dice], bool]] = {
    "three_pairs": _groups(2, 2, 2),
    "four_and_pair": _groups(4, 2),
    "two_triples": _groups(3, 3),
    "full_house": _groups(3, 2),
    "straight": _run(1, 6),
    "low_straight": _run(1, 5),
    "high_straight": _run(2, 6),
}

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
#: Four, five and six of a kind, as multiples of the triple.
MULTIPLES = {"none": (0, 0, 0), "double": (2, 4, 8), "add": (2, 3, 4)}


def name_alike(face: int, count: int) -> str:
    """A 5; two 1s; three 4s."""
    return f"a {face}" if count == 1 else f"{_COUNTS[count]} {face}s"


def combination(dice: Dice, rules: Rules) -> Combination | None:
    """What these sorted dice score when taken together as one combination."""
    if dice[0] == dice[-1]:
        points = _alike(dice[0], len(dice), rules)
        return Combination(name_alike(dice[0], len(dice)), dice, points) if points else None
    readings = (
        _named_by(key, dice, rules)
        for key, matches in _PATTERNS.items()
        if getattr(rules, key) and matches(dice)
    )
    return max(readings, key=lambda reading: reading.points, default=None)


def _named_by(key: str, dice: Dice, rules: Rules) -> Combination:
    return Combination(SETTINGS[key].label.lower(), dice, getattr(rules, key))


def no_score(roll: Dice, rules: Rules) -> Combination:
    five = rules.dice_count == 5
    name = "five dice with no score" if five else "six dice with no score"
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
