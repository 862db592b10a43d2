"""What a solved game consists of. Points and scores are in steps of 50 throughout."""

from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE

#: `Plan.penalty` when the score goes back to 0.
ALL = -1
#: `Plan.final_round`.
OTHERS, EVERYONE, FINISH_ROUND, NO_ROUND = range(4)
#: A gain is stored as its square root times this, so the small and common ones are the finest.
GAIN_SCALE = 65535
#: The kinds of playoff after `last-round`: at a score below zero, of zero, and above it.
LAST_ROUND_TIES = 3


class Plan(NamedTuple):
    """The rules as numbers, and how far the tables reach."""

    target: int
    #: The least bank, and the least first bank.
    min_bank: int
    min_opening: int
    penalty: int
    #: How many lengths of streak are told apart: 1 without a penalty.
    streaks: int
    piggyback: int
    must_roll: int
    final_round: int
    playoff: int
    #: 2 if it matters who has the first seat, or else 1.
    seats: int
    #: How many scores a player who has yet to open can have; 0 if opening changes nothing.
    unopened: int
    #: The lowest score stored, and the lowest from which a fall beneath that is negligible.
    lowest: int
    lowest_exact: int
    #: How far past the target scores are told apart.
    overshoot: int
    #: A turn grows by more than this too rarely to matter.
    horizon: int
    largest_keep: int


class Tables(NamedTuple):
    plan: Plan
    #: At the start of a turn, by seat, my level, my streak, their streak and their level.
    chances: NDArray[np.float32]
    #: What adopting adds to that, by seat, my level, my streak, `offer_row` and dice less one.
    gains: NDArray[np.uint16]
    #: The first seat's chance in a playoff, by kind of tie and the two standings.
    ties: NDArray[np.float32]
    #: Rolling in a last turn, by `chase_row`, the points short plus one, and dice less one.
    chases: NDArray[np.float32]
    #: The gain from rolling on that may be ignored once a turn has grown by this much.
    slack: NDArray[np.float32]


def highest(plan: Plan) -> int:
    """The highest score stored for the player who waits."""
    return plan.target - 1 + (plan.overshoot if plan.final_round == EVERYONE else 0)


def offer_row(plan: Plan, score: Any, points: Any) -> Any:
    """The place of a bank of `points` from `score`. The higher the score, the fewer there are."""
    above = score - plan.lowest
    return above * (highest(plan) - plan.lowest) - above * (above - 1) // 2 + points - 1


def standings(plan: Plan) -> int:
    """How many ways players with one score can differ: by streak, and by having opened."""
    return plan.streaks * (2 if plan.unopened else 1)


def tie_kinds(plan: Plan) -> int:
    """A playoff's score matters only if a penalty can take it back under the target."""
    return LAST_ROUND_TIES + (plan.overshoot if plan.penalty > 0 else 1)


def shapes(plan: Plan) -> dict[str, tuple[tuple[int, ...], type[np.generic]]]:
    """The shape and type of each array in `Tables`."""
    levels = plan.unopened + plan.target - plan.lowest
    mover = (plan.seats, levels, plan.streaks)
    waiting = (plan.streaks, plan.unopened + highest(plan) + 1 - plan.lowest)
    offers = offer_row(plan, plan.target, 1) if plan.piggyback else 0
    ties = (tie_kinds(plan), standings(plan), standings(plan)) if plan.playoff else (1, 1, 1)
    chases = 1 + ties[0] * ties[1] * (2 if plan.playoff else 1)
    return {
        "chances": ((*mover, *waiting), np.float32),
        "gains": ((*mover, offers, DICE - 1), np.uint16),
        "ties": (ties, np.float32),
        "chases": ((chases, plan.horizon + 2, DICE), np.float32),
        "slack": ((plan.horizon + 1,), np.float32),
    }


def size_in_bytes(plan: Plan) -> int:
    return sum(prod(shape) * np.dtype(kind).itemsize for shape, kind in shapes(plan).values())
