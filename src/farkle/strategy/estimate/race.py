"""The race to the target: how many turns one player needs, from any distance and streak.

Each row of the table is worked out for a player who knows how many turns are left and picks the
boldness of each turn to suit. That is what gives those who trail their outside chance.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.rules.rules import Rules
from farkle.strategy import turn
from farkle.strategy.estimate.plan import HEIGHT, Plan
from farkle.strategy.turn import COLUMNS, Floats, Ladder

#: The styles of turn to pick from: what a farkle seems to cost, in average turns.
_DREADS = (0.0, 4.0, 1.5, -0.5, -1.0, -2.0, -4.0)
#: No turn is followed higher than this many rungs.
_TALLEST_TURN = 320
#: The table covers a leader this many average turns from home, and at most so many rungs.
_FARTHEST_TURNS, _FARTHEST_RUNGS = 24, 400
_MOST_ROUNDS = 96
#: Offers count for only this much, as a pot that is passed on lifts rivals together.
_OFFERS_COUNT = 0.6
#: The chance that the second to reach the target, within a lap of the first, ends up ahead.
_OVERTAKES = {"others": 0.62, "everyone": 0.32, "finish-round": 0.75, "none": 0.0}

#: How far past the target a player lands, as three ranks with their weights (Gauss's rule).
_RANKS = 0.5 + np.sqrt(0.15) * np.array([-1.0, 0.0, 1.0])
RANK_WEIGHTS = np.array([5.0, 8.0, 5.0]) / 18


class Race(NamedTuple):
    #: The chance to be short of the target still, by [streak, distance in rungs, turns taken].
    short: Floats
    #: A leader farther away than this many rungs needs the race scaled down.
    far: float
    #: In rungs: an average turn, the cost of having yet to open, and the average offer's worth.
    mean: float
    opening: float
    usual_offer: float
    #: A rival's chance not to beat someone who reaches the target in turn k is their `short` at
    #: k, k + 1 and k + 2, weighted by [the rival sits earlier, rank].
    spares: Floats


def make_race(rules: Rules, plan: Plan) -> Race:
    ladder = plan.ladder
    fresh = max(plan.mean / ladder.unit, 1e-9)
    styles = [_Style(rules, ladder, dread * fresh) for dread in _DREADS]
    offers = np.zeros((_TALLEST_TURN, COLUMNS))
    for _ in range(12 if rules.piggyback else 0):
        offers = styles[0].banks(offers) * _OFFERS_COUNT
        offers[:, DICE] = 0
    gains = np.array([style.banks(offers).sum(axis=1) for style in styles])
    mean = max(float(gains[0] @ np.arange(_TALLEST_TURN)), fresh)
    far = min(max(_FARTHEST_TURNS * mean, 32), _FARTHEST_RUNGS, ceil(rules.target / ladder.unit))
    rows = ceil(1.5 * far + 6 * min(mean, 32))
    short = _short(rules, plan, gains, rows)
    # By the time that a leader from afar is almost sure to be home, the race is run.
    rounds = min(int((short[0, ceil(far)] > 0.002).sum()) + 1, _MOST_ROUNDS)
    short = short[:, :, np.minimum(np.arange(rounds + 3), rounds)]
    return Race(
        np.ascontiguousarray(short),
        float(far),
        mean,
        _opening_cost(rules, plan),
        mean - fresh,
        _spares(rules),
    )


class _Style:
    """One way to play a turn."""

    def __init__(self, rules: Rules, ladder: Ladder, dread: float) -> None:
        self._ladder = ladder
        rungs = np.arange(_TALLEST_TURN + int(ladder.rungs.max()))
        worth = np.maximum(rungs + dread, 1e-9 * rungs)[:, None].repeat(COLUMNS, axis=1)
        top, must = _TALLEST_TURN, rules.hot_dice == "must"
        stakes = rungs[:top] * ladder.unit
        bank = turn.allowed(worth[:top], stakes, rules.min_bank, must_roll_hot=must)
        roll = turn.roll_worth(ladder, bank, worth[top:])
        worth[:top] = np.maximum(bank, roll)
        self._banks_here = bank >= roll
        self._banks_here[-1] = stakes[-1] >= rules.min_bank
        self._adopts = roll > roll[0, DICE]
        counts = np.diff(ladder.first_choice)
        padded = np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        choices = ladder.first_choice[:-1, None] + padded
        climbed = rungs[:top, None, None] + ladder.rungs[choices]
        best = worth[climbed, ladder.left[choices]].argmax(axis=2)
        chosen = choices[np.arange(len(counts)), best]
        landing = np.minimum(rungs[:top, None] + ladder.rungs[chosen], top - 1)
        self._lands = landing * COLUMNS + ladder.left[chosen]

    def banks(self, offers: Floats) -> Floats:
        """The chance of banking each stake with each count of dice, given that of each offer."""
        rolling = offers * self._adopts
        rolling[0, DICE] = 1 - rolling.sum()
        arrived = np.zeros_like(rolling)
        dice, chance = self._ladder.class_dice, self._ladder.chance
        for rung in range(_TALLEST_TURN - 1):
            rolled = rolling[rung] + arrived[rung] * ~self._banks_here[rung]
            np.add.at(arrived.ravel(), self._lands[rung], rolled[dice] * chance)
        banked: Floats = arrived * self._banks_here
        return banked


def _short(rules: Rules, plan: Plan, gains: Floats, rows: int) -> Floats:
    """`Race.short` for a player who picks among these turns, or goes all out for the target."""
    unit, distance = plan.ladder.unit, np.arange(rows)
    streaks = rules.farkle_streak if rules.farkle_penalty else 1
    if rules.farkle_penalty == "all":
        punished = np.full(rows, min(ceil(rules.target / unit), rows - 1))
    else:
        punished = np.minimum(distance + round(rules.farkle_penalty / unit), rows - 1)
    farkles = 1 - gains.sum(axis=1, keepdims=True)
    least = np.maximum(distance, ceil(rules.min_bank / unit))
    misses = 1 - plan.reach[np.minimum(least, HEIGHT - 1), DICE]
    short = np.ones((_MOST_ROUNDS + 1, streaks, rows))
    for now, then in zip(short[1:], short[:-1], strict=True):
        banked = np.array([np.convolve(then[0] * (distance > 0), gain)[:rows] for gain in gains])
        for streak in range(streaks):
            farkled = then[streak + 1] if streak + 1 < streaks else then[0, punished]
            now[streak] = np.minimum((banked + farkles * farkled).min(axis=0), misses * farkled)
    return short.transpose(1, 2, 0)


def _opening_cost(rules: Rules, plan: Plan) -> float:
    if rules.min_opening <= rules.min_bank:
        return 0.0
    turns = 1 / max(plan.chance_to_add(rules.min_opening, DICE), 1e-9)
    return max(plan.mean - plan.expected(0, DICE, opened=False), 0.0) * turns / plan.ladder.unit


def _spares(rules: Rules) -> Floats:
    overtakes = _OVERTAKES[rules.final_round]
    steepness = (1 - overtakes) / overtakes if overtakes else np.inf
    spares = np.empty((2, len(_RANKS), 3))
    for earlier in (0, 1):
        # The chances of losing to a rival who got there in the lap before, and in the lap after.
        before, after = 1 - (1 - _RANKS) ** steepness, _RANKS**steepness
        if rules.final_round == "finish-round":
            before, after = (before, 0 * after) if earlier else (np.ones(len(_RANKS)), after)
        spares[earlier] = np.stack([1 - before, before - after, after], axis=1)
    return spares
