import random
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from farkle import BadDice, Rules, farkle_chance, keeps, preset, score
from farkle.engine.rules.presets import PRESETS

EVERY_SET = [
    dice for count in range(1, 7) for dice in combinations_with_replacement(range(1, 7), count)
]


def group_worth(dice, rules):
    """The scoring table read line by line. It shares nothing with the engine but the amounts."""
    counts = sorted(dice.count(face) for face in set(dice))
    triple = rules.triples[dice[0] - 1]
    bonus = {
        "none": (0, 0, 0),
        "double": (2 * triple, 4 * triple, 8 * triple),
        "add": (2 * triple, 3 * triple, 4 * triple),
    }.get(rules.of_a_kind, rules.of_a_kind)
    table = (
        (dice == (1,), rules.single_one),
        (dice == (5,), rules.single_five),
        (counts == [3], triple),
        (counts == [4], bonus[0]),
        (counts == [5], bonus[1]),
        (counts == [6], bonus[2]),
        (counts == [2, 2, 2], rules.three_pairs),
        (counts == [2, 4], rules.four_and_pair),
        (counts == [3, 3], rules.two_triples),
        (sorted(counts) == [2, 3], rules.full_house),
        (dice == (1, 2, 3, 4, 5, 6), rules.straight),
        (dice == (1, 2, 3, 4, 5), rules.low_straight),
        (dice == (2, 3, 4, 5, 6), rules.high_straight),
    )
    return max((points for applies, points in table if applies), default=0)


@cache
def partitions(dice):
    """Every way to deal the dice into groups."""
    if not dice:
        return {()}
    ways = set()
    for groups in partitions(dice[1:]):
        ways.add((dice[:1], *groups))
        for n, group in enumerate(groups):
            ways.add((dice[:1] + group, *groups[:n], *groups[n + 1 :]))
    return ways


def brute_force(rules):
    """For every set of dice, the points of each legal keep."""
    group = {dice: group_worth(dice, rules) for dice in EVERY_SET}
    whole = {}
    for dice in EVERY_SET:
        splits = ([group[part] for part in parts] for parts in partitions(dice))
        whole[dice] = max((sum(split) for split in splits if all(split)), default=0)
    answers = {}
    for roll in (roll for roll in EVERY_SET if len(roll) <= rules.dice_count):
        picks = (pick for size in range(1, 7) for pick in combinations(roll, size))
        answers[roll] = {pick: whole[pick] for pick in picks if whole[pick]}
        if not answers[roll] and len(roll) == rules.dice_count and rules.no_score:
            answers[roll] = {roll: rules.no_score}
        if rules.toxic_twos and roll.count(2) > 3:
            answers[roll] = {}
        if rules.must_keep_all:
            most = max(map(len, answers[roll]), default=0)
            answers[roll] = {pick: n for pick, n in answers[roll].items() if len(pick) == most}
    return answers


def odd_rules(seed):
    """Amounts that no group would choose, so that the best split is seldom the obvious one."""
    chance = random.Random(seed)

    def amount():
        return chance.choice((0, 0, 50, 100, 300, 2000))

    keys = ("single_five", "three_pairs", "straight", "four_and_pair", "two_triples", "full_house")
    keys += ("low_straight", "high_straight", "no_score")
    return Rules(
        triples=[amount() for _ in range(6)],
        of_a_kind=chance.choice(("none", "double", "add", [amount() for _ in range(3)])),
        **{key: amount() for key in keys},
        dice_count=5 if seed in (6, 7) else 6,
        toxic_twos=seed in (6, 8),
        must_keep_all=seed in (7, 8),
    )


@pytest.mark.parametrize(
    "rules",
    [*map(preset, PRESETS), *map(odd_rules, range(9))],
    ids=[*PRESETS, *(f"odd {seed}" for seed in range(9))],
)
def test_every_set_of_dice_scores_as_by_brute_force(rules):
    assert len(EVERY_SET) == 923
    for roll, expected in brute_force(rules).items():
        found = keeps(roll, rules)
        assert {keep.dice: keep.points for keep in found} == expected, roll
        assert score(roll, rules) == max(expected.values(), default=0)
        if found:
            best = [dice for dice, points in expected.items() if points == found[0].points]
            assert len(found[0].dice) == min(map(len, best))


def test_1080_rolls_of_six_dice_are_farkles():
    assert sum(not score(roll) for roll in product(range(1, 7), repeat=6)) == 1080
    assert farkle_chance(6) == 1080 / 46656


@pytest.mark.parametrize(("count", "farkles"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600)])
def test_fewer_dice_farkle_more_often(count, farkles):
    assert farkle_chance(count) == farkles / 6**count


def test_six_dice_never_farkle_when_no_score_scores():
    assert farkle_chance(6, preset("zilch")) == 0


@pytest.mark.parametrize(
    ("dice", "reason"),
    [("44452", "three 4s + a 5"), ("155", "a 1 + two 5s"), ("223366", "three pairs")],
)
def test_a_keep_explains_itself(dice, reason):
    assert keeps(dice)[0].reason == reason


@pytest.mark.parametrize("typed", ["155", "1 5 5", "1,5,5", " 5, 1 5 ", "１５５", [1, 5, 5]])
def test_dice_are_read_as_people_type_them(typed):
    assert score(typed) == 200


@pytest.mark.parametrize("typed", ["7", "0", "", "1x", "1111111", [1.0], [True], "-1"])
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(BadDice):
        score(typed)
