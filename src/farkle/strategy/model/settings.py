"""The settings that the model knows, and their values as numbers."""

from collections.abc import Collection
from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP

#: These act only through the keeps of a roll, which `rolls` takes from the engine.
KEEPS = frozenset(
    {
        *("single_one", "single_five", "triples", "of_a_kind", "three_pairs", "straight"),
        *("four_and_pair", "two_triples", "full_house", "low_straight", "high_straight"),
        *("no_score", "toxic_twos", "must_keep_all"),
    }
)
#: Listed by hand, so that a setting which is new to the engine is declined until it is modelled.
MODELLED = KEEPS | {
    *("dice_count", "instant_win", "min_bank", "min_opening", "hot_dice"),
    *("farkle_penalty", "farkle_streak", "below_zero", "piggyback", "adopt_once_open"),
    *("target", "finish", "final_round", "tie", "rounds"),
}

#: Beyond any score, yet safe to add to in 32 bits.
FAR = 1 << 28
#: `Model.penalty` when the score goes back to 0.
ALL = -1
#: `Model.finish`.
REACH, EXACT, WELFARE = range(3)
#: `Model.final_round`.
OTHERS, EVERYONE, FINISH_ROUND, NOBODY = range(4)


class Model(NamedTuple):
    """The rules of play as whole numbers. A setting that plays no part has its default."""

    dice: int
    #: The least bank, and the least first bank; both are at least 1.
    min_bank: int
    min_opening: int
    must_roll: int
    penalty: int
    #: The farkles in a row that bring the penalty; 1 if there is none.
    streak: int
    below_zero: int
    piggyback: int
    adopt_once_open: int
    #: `FAR` under `rounds`.
    target: int
    finish: int
    final_round: int
    playoff: int
    rounds: int


def unmodelled(rules: Rules, known: Collection[str] = MODELLED) -> list[str]:
    """The settings that are neither known nor at their default. Given any, a method declines."""
    others = (rule for rule in fields(rules) if rule.name not in known)
    return [rule.name for rule in others if getattr(rules, rule.name) != rule.default]


@lru_cache(maxsize=32)
def model_of(rules: Rules) -> Model:
    """It leaves out whatever is `unmodelled`."""
    penalty = ALL if rules.farkle_penalty == "all" else rules.farkle_penalty // STEP
    min_bank = max(rules.min_bank // STEP, 1)
    model = Model(
        dice=rules.dice_count,
        min_bank=min_bank,
        min_opening=max(rules.min_opening // STEP, min_bank),
        must_roll=int(rules.hot_dice == "must"),
        penalty=penalty,
        streak=rules.farkle_streak if penalty else 1,
        below_zero=int(rules.below_zero or penalty <= 0),
        piggyback=int(rules.piggyback),
        adopt_once_open=int(rules.piggyback and rules.adopt_once_open),
        target=rules.target // STEP,
        finish=("reach", "exact", "welfare").index(rules.finish),
        final_round=("others", "everyone", "finish-round", "none").index(rules.final_round),
        playoff=int(rules.tie == "playoff"),
        rounds=rules.rounds,
    )
    return model._replace(target=FAR, finish=REACH, final_round=OTHERS) if model.rounds else model
