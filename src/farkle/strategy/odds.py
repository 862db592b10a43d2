"""The farkle chances, and the stakes to bank from."""

from math import ceil

import numpy as np

from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.language.messages import say
from farkle.strategy.answers import DiceOdds, Odds
from farkle.strategy.coach.rule_of_thumb import next_roll
from farkle.strategy.model import endings, turns
from farkle.strategy.model.arrays import Floats
from farkle.strategy.model.rolls import Outcomes, outcomes
from farkle.strategy.model.settings import FAR, REACH, Model, model_of, unmodelled
from farkle.strategy.model.turns import PlayerState
from farkle.strategy.one_turn import REFUSED, bankable, best_turn, roll_values

#: An exact finish farther off than this many steps hardly changes a first turn.
_FARTHEST_LIMIT = 2000


def odds(rules: Rules) -> Odds:
    """For a player who is on the board, and has the whole way still to go."""
    if unmodelled(rules):
        return _by_rule_of_thumb(rules)
    model, me, table = model_of(rules), PlayerState(0, 0, 1), outcomes(rules.scoring)
    limit = int(turns.limit(model, endings.first_turn(model, 1), me))
    unit, rolls = (
        _to_limit(model, table, limit) if limit < _FARTHEST_LIMIT else best_turn(rules, model)
    )
    stakes = np.arange(len(rolls)) * unit
    rolling = ~bankable(model, me, stakes, limit) | (rolls > stakes[:, None])
    by_dice = []
    for dice in range(1, model.dice + 1):
        row = np.flatnonzero(rolling[:, dice])[-1] + 1
        stake = min(int(stakes[row]) if row < len(stakes) else FAR, limit)
        farkle = float(outcomes(rules).farkle[dice])
        by_dice.append(
            DiceOdds(dice, farkle, _within_target(rules, stake * STEP) if stake < FAR else None)
        )
    exact = limit < _FARTHEST_LIMIT or (limit == FAR and not (table.points % unit).any())
    return Odds(tuple(by_dice), float(rolls[0, -1]) * STEP, exact, _notes(rules))


def _to_limit(model: Model, table: Outcomes, limit: int) -> tuple[int, Floats]:
    """As `best_turn`, for a turn that may be worth no more than this."""
    values = np.zeros((limit + 1 + int(table.points.max()), model.dice + 1))
    stakes = np.arange(limit + 1)
    allowed = bankable(model, PlayerState(0, 0, 1), stakes, limit)
    values[: limit + 1] = np.where(allowed, stakes[:, None], REFUSED)
    return 1, roll_values(table, values, limit + 1)


def _within_target(rules: Rules, stake: int) -> int:
    """Nobody should be told to wait for more than the whole game is played to."""
    return stake if rules.rounds else min(stake, max(rules.target, rules.min_bank))


def _by_rule_of_thumb(rules: Rules) -> Odds:
    by_dice = []
    for dice in range(1, rules.dice_count + 1):
        farkle, gain = next_roll(rules, dice)
        stake = max(ceil(gain / farkle / STEP) * STEP, rules.min_bank) if farkle else None
        by_dice.append(DiceOdds(dice, farkle, stake and _within_target(rules, stake)))
    note = say("With these rules, this is only a rough guide.")
    mean = next_roll(rules, rules.dice_count).gain
    return Odds(tuple(by_dice), mean, False, (note,))


def _notes(rules: Rules) -> tuple[str, ...]:
    notes = [say("Take more risks when you're behind, and fewer when you're ahead.")]
    if rules.min_opening > rules.min_bank:
        least = rules.min_opening
        notes.append(say("Until you are on the board, roll on to at least {least:,}.", least=least))
    if rules.farkle_penalty == "all":
        notes.append(
            say("One farkle from the penalty? Remember that you could lose your whole score.")
        )
    elif cost := rules.farkle_penalty:
        notes.append(say("One farkle from the penalty? Take {cost:,} off each figure.", cost=cost))
    if rules.piggyback:
        notes.append(
            say("Think twice before you leave the next player lots of points and lots of dice.")
        )
    if model_of(rules).finish != REACH:
        notes.append(say("Near the finish, bank sooner, and keep less rather than go over."))
    return tuple(notes)
