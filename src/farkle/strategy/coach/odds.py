"""The farkle chances, and a crib of when to bank."""

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import farkle_chance
from farkle.language.messages import say
from farkle.strategy import turn
from farkle.strategy.answers import DiceOdds, Odds


def odds(rules: Rules) -> Odds:
    must = rules.hot_dice == "must"
    unit, points = turn.best_turn(rules, rules.min_bank, must_roll_hot=must)
    stakes = np.arange(len(points)) * unit
    banks = turn.allowed(stakes.astype(np.float64), stakes, rules.min_bank, must_roll_hot=must)
    by_dice = []
    for dice in range(1, DICE + 1):
        last_roll = np.flatnonzero(points[:, dice] > banks[:, dice])[-1]
        bank_from = int(stakes[last_roll + 1]) if last_roll + 1 < len(stakes) else None
        by_dice.append(DiceOdds(dice, farkle_chance(dice, rules), bank_from))
    exact = unit == turn.ladder(rules).unit
    return Odds(tuple(by_dice), float(points[0, DICE]), exact, _notes(rules))


def _notes(rules: Rules) -> tuple[str, ...]:
    notes = [say("The crib plays for points. Risk more when you trail, and less when you lead.")]
    if rules.min_opening > rules.min_bank:
        least = rules.min_opening
        notes.append(say("Until you are on the board, roll on to at least {least:,}.", least=least))
    if rules.farkle_penalty == "all":
        notes.append(
            say("When a farkle would bring the penalty, count your whole score as at stake too.")
        )
    elif cost := rules.farkle_penalty:
        notes.append(
            say("When a farkle would bring the penalty, count {cost:,} as at stake too.", cost=cost)
        )
    if rules.piggyback:
        notes.append(
            say("Think twice before you leave a big bank and many dice to the next player.")
        )
    return tuple(notes)
