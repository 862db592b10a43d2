"""How far a rule set's tables must reach, and whether they can be afforded."""

from functools import lru_cache
from math import ceil, exp, inf, log, prod, sqrt
from typing import NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.errors import FarkleError
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.outcomes import outcomes
from farkle.strategy.solver import tables
from farkle.strategy.solver.tables import ALL, Plan
from farkle.strategy.solver.turn import Floats, roll_values

MAX_BYTES = 1 << 30
#: In rows of turn tables. docs/solver.md gives the time that this takes.
MAX_WORK = 1.6e10
MAX_HORIZON = 1200
MAX_PASSES = 400
#: Below this chance of making the minimum, rounding errors pile up over the endless farkles.
RAREST_BANK = 0.002

#: The chances that count as never: of a longer turn, a higher final score, and a lower score.
#: The last can be large, since it hardly matters how far behind a player is who fell that far.
_LONGER_TURN, _HIGHER_SCORE, _LOWER_SCORE = 1e-6, 1e-5, 5e-4
#: The error that one turn may take on by banking where it could have rolled.
_TURN_ERROR = 2e-8
#: Scores down to here are exact whenever there is a penalty to take a player there.
_ROOM = 1000 // STEP
#: Measured: the choices in a classic row, and the overheads of a turn and of a compiled call.
_CLASSIC_CHOICES, _ROWS_PER_TURN, _ROWS_PER_CALL = 791, 30, 6000
_FINAL_ROUNDS = {
    "others": tables.OTHERS,
    "everyone": tables.EVERYONE,
    "finish-round": tables.FINISH_ROUND,
    "none": tables.NO_ROUND,
}


class OverBudget(FarkleError):
    code = "over_budget"

    def __init__(self) -> None:
        super().__init__("These rules are too large to solve exactly.")


class _Pace(NamedTuple):
    """How a sensible player fares from one bank or penalty to the next."""

    penalty_chance: float
    points: float


def fits(rules: Rules) -> bool:
    """Whether the exact solve is within the budget of time and memory."""
    return _affordable_plan(rules) is not None


def plan_for(rules: Rules) -> Plan:
    plan = _affordable_plan(rules)
    if plan is None:
        raise OverBudget
    return plan


def slack(rules: Rules, plan: Plan) -> Floats:
    """The rarer a turn's total, the larger the gain from rolling on that can be ignored."""
    reach = _reach(rules.scoring)
    return _TURN_ERROR * float(reach[plan.min_opening]) / reach[: plan.horizon + 1]


def work_per_pass(rules: Rules, plan: Plan) -> float:
    """In rows of a classic turn's table."""
    sizes = tables.shapes(plan)
    seats, levels, streaks, _, waiting = sizes["chances"][0]
    turns = seats * levels * streaks * (streaks * levels + waiting - levels)
    endings = prod(sizes["ties"][0]) + 2 * sizes["chases"][0][0]
    playoff_rounds = 3 / float(_reach(rules.scoring)[plan.min_opening])
    calls = (2 * levels + waiting) * streaks * (streaks + 1)
    rows = plan.horizon + plan.largest_keep + (waiting if plan.piggyback else 0)
    per_row = max(len(outcomes(rules).points) / _CLASSIC_CHOICES, 0.3) * (1 + 0.6 * plan.piggyback)
    per_turn = rows * per_row + _ROWS_PER_TURN
    return float((turns + endings * playoff_rounds) * per_turn + calls * _ROWS_PER_CALL)


def peak_bytes(plan: Plan) -> int:
    """The tables, and the copies of the chances with which one pass is compared to the next."""
    return tables.size_in_bytes(plan) + 4 * 4 * prod(tables.shapes(plan)["chances"][0])


def expected_passes(rules: Rules, plan: Plan) -> float:
    """Each pass looks one more penalty ahead. Without a penalty, each turn is tried thrice."""
    if not plan.penalty:
        return 3
    pace = _pace(rules, plan, plan.min_bank)
    risk = pace.penalty_chance
    opening_risk = _pace(rules, plan, plan.min_opening).penalty_chance
    if plan.penalty == ALL:
        run = -log(1 - risk) * ceil(plan.target / pace.points)
        penalties = exp(min(run, 50)) - 1
        wait = 5
    else:
        drift = (1 - risk) * pace.points - risk * plan.penalty
        penalties = risk * (plan.target - plan.lowest) / drift if drift > 0 else inf
        wait = 2
    opening = opening_risk / (1 - opening_risk)
    return 6 + wait * penalties + 7 * sqrt(penalties) + 14 * opening


@lru_cache(maxsize=32)
def _affordable_plan(rules: Rules) -> Plan | None:
    plan = _plan(rules)
    if plan is None or peak_bytes(plan) > MAX_BYTES:
        return None
    passes = expected_passes(rules, plan)
    return (
        plan if passes <= MAX_PASSES and passes * work_per_pass(rules, plan) <= MAX_WORK else None
    )


def _plan(rules: Rules) -> Plan | None:
    min_bank = max(rules.min_bank // STEP, 1)
    min_opening = max(rules.min_opening // STEP, min_bank)
    largest_keep = int(outcomes(rules).points.max())
    if max(largest_keep, min_opening) >= MAX_HORIZON:
        return None
    reach = _reach(rules.scoring)
    rarest = RAREST_BANK * (10 if rules.tie == "playoff" else 1)
    if reach[min_opening] < rarest or reach[-1] > _LONGER_TURN * reach[min_opening]:
        return None
    plan = Plan(
        target=rules.target // STEP,
        min_bank=min_bank,
        min_opening=min_opening,
        penalty=ALL if rules.farkle_penalty == "all" else rules.farkle_penalty // STEP,
        streaks=rules.farkle_streak if rules.farkle_penalty else 1,
        piggyback=int(rules.piggyback),
        must_roll=int(rules.hot_dice == "must"),
        final_round=_FINAL_ROUNDS[rules.final_round],
        playoff=int(rules.tie == "playoff"),
        seats=2 if rules.tie == "playoff" or rules.final_round == "finish-round" else 1,
        unopened=int(min_opening > min_bank),
        lowest=0,
        lowest_exact=0,
        overshoot=int(np.argmax(reach <= _HIGHER_SCORE * reach[min_opening])),
        horizon=int(np.argmax(reach <= _LONGER_TURN * reach[min_opening])),
        largest_keep=largest_keep,
    )
    return _with_floor(rules, plan) if plan.penalty > 0 else plan


def _with_floor(rules: Rules, plan: Plan) -> Plan | None:
    """Scores can fall for ever, so the tables stop where a further fall is negligible."""
    fall = _deepest_fall(_pace(rules, plan, plan.min_bank), plan.penalty)
    if plan.unopened:
        risk = _pace(rules, plan, plan.min_opening).penalty_chance
        fall = max(fall, plan.penalty * log(_LOWER_SCORE) / log(max(risk, _LOWER_SCORE)))
    if fall == inf:
        return None
    margin = ceil(fall / plan.penalty)
    penalties = margin + ceil(_ROOM / plan.penalty)
    return plan._replace(
        lowest=-penalties * plan.penalty,
        lowest_exact=(margin - penalties) * plan.penalty,
        unopened=plan.unopened * (penalties + 1),
    )


def _deepest_fall(pace: _Pace, penalty: int) -> float:
    """Lundberg's bound: a fall of x has a chance below exp(-rate * x), if the score drifts up."""
    risk, points = max(pace.penalty_chance, _LOWER_SCORE), pace.points
    if (1 - risk) * points <= risk * penalty:
        return inf
    low, high = 0.0, -log(risk) / penalty
    for _ in range(40):
        rate = (low + high) / 2
        if (1 - risk) * exp(-rate * points) + risk * exp(rate * penalty) < 1:
            low = rate
        else:
            high = rate
    return -log(_LOWER_SCORE) / low if low else inf


def _pace(rules: Rules, plan: Plan, least: int) -> _Pace:
    """For a player who goes for points, and minds the penalty when one farkle from it."""
    cost = plan.target / 2 if plan.penalty == ALL else plan.penalty
    turn = (rules.scoring, plan.must_roll, least, plan.horizon)
    bold, _ = _best_turn(*turn, 0)
    careful, points = _best_turn(*turn, cost)
    return _Pace(min(bold ** (plan.streaks - 1) * careful, 1 - 1e-9), points)


@lru_cache(maxsize=32)
def _best_turn(
    scoring: Rules, must_roll: int, least: int, rows: int, cost: float
) -> tuple[float, float]:
    """The farkle chance and the mean bank, playing for points when a farkle costs this much."""
    table, nudge = outcomes(scoring), 0.01
    worths = []
    for saved in (cost, cost + nudge):
        values = np.outer(np.arange(rows + table.points.max()) + saved, np.ones(DICE))
        values[:least] = -1
        if must_roll:
            values[:rows, -1] = -1
        worths.append(float(roll_values(table, values, rows)[0, -1]))
    banks = (worths[1] - worths[0]) / nudge
    return 1 - banks, worths[0] / banks - cost


@lru_cache(maxsize=32)
def _reach(scoring: Rules) -> Floats:
    """The best chance of making at least so many points in one turn."""
    table = outcomes(scoring)
    values = np.zeros((MAX_HORIZON + table.points.max(), DICE))
    values[MAX_HORIZON:] = 1
    return np.append(1, roll_values(table, values, MAX_HORIZON)[::-1, -1])
