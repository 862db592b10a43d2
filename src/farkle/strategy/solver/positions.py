"""Where a turn leads, and what the position there is worth.

Each function is written once and runs in two ways: compiled by Numba on single numbers, and as
it stands on NumPy arrays of points and dice. So none branches on points, dice or a score that
depends on them; `pick` chooses instead.
"""

from typing import NamedTuple

from farkle.engine.dice import DICE
from farkle.strategy.solver.numbers import Number, greater, lesser, pick
from farkle.strategy.solver.tables import (
    ALL,
    EVERYONE,
    FINISH_ROUND,
    GAIN_SCALE,
    LAST_ROUND_TIES,
    NO_ROUND,
    Plan,
    Tables,
    highest,
    offer_row,
    standings,
    tie_kinds,
)

#: Ordinary play; a closing round with the rival still to play; the last turn of one.
ORDINARY, CLOSING, LAST = range(3)
#: Only ever reached by looking ahead: a last turn from behind; the judging; a loss.
CHASING, JUDGED, LOST = range(3, 6)
#: The worth of a bank that the rules forbid.
FORBIDDEN = -1.0


class Side(NamedTuple):
    score: Number
    streak: int
    opened: int


class Position(NamedTuple):
    """The start of a turn, seen by the player who takes it."""

    phase: int
    #: 0 for the earlier of the two seats.
    seat: int
    last_round: int
    me: Side
    them: Side


def minimum(plan: Plan, side: Side) -> int:
    return plan.min_bank if side.opened else plan.min_opening


def decisive(plan: Plan, position: Position) -> Number:
    """The least bank that reaches the target, or in a closing round takes the lead."""
    goal = plan.target if position.phase == ORDINARY else position.them.score + 1
    return goal - position.me.score


def after_bank(plan: Plan, position: Position, points: Number, is_decisive: bool) -> Position:
    phase = JUDGED
    if position.phase == CLOSING:
        phase = CHASING if is_decisive else LAST
    elif position.phase == ORDINARY:
        if not is_decisive:
            phase = ORDINARY
        elif plan.final_round == EVERYONE:
            phase = CLOSING
        elif plan.final_round == NO_ROUND or (plan.final_round == FINISH_ROUND and position.seat):
            phase = LOST
        else:
            phase = CHASING
    banked = Side(position.me.score + points, 0, 1)
    return Position(phase, 1 - position.seat, position.last_round, position.them, banked)


def after_farkle(plan: Plan, position: Position) -> Position:
    score, streak = position.me.score, position.me.streak + 1
    if streak >= plan.streaks:
        score, streak = 0 if plan.penalty == ALL else score - plan.penalty, 0
    phase = ORDINARY
    if position.phase != ORDINARY:
        phase = LAST if position.phase == CLOSING else JUDGED
    farkled = Side(score, streak, position.me.opened)
    return Position(phase, 1 - position.seat, position.last_round, position.them, farkled)


def starting(tables: Tables, position: Position) -> Number:
    """The chance to win with six fresh dice."""
    if position.phase <= CLOSING:
        return stored(tables, position)
    if position.phase == JUDGED:
        return judged(tables, position)
    if position.phase == LOST:
        return 0.0
    return last_turn(tables, position, 0, DICE)


def adopting(
    tables: Tables, position: Position, fresh: Number, points: Number, dice: Number
) -> Number:
    """The chance to win when offered the rival's last bank, given that from `starting`."""
    plan = tables.plan
    if position.phase <= CLOSING:
        before = position.them.score - points
        row = offer_row(plan, before, lesser(points, highest(plan) - before))
        mine = level(plan, position.me, plan.target - 1)
        root = tables.gains[
            position.seat & (plan.seats - 1), mine, position.me.streak, row, dice - 1
        ]
        share = root * (1 / GAIN_SCALE)
        return fresh + share * share
    if position.phase >= JUDGED:
        return fresh
    return greater(fresh, last_turn(tables, position, points, dice))


def level(plan: Plan, side: Side, top: int) -> Number:
    """A score's place in the tables. Those of a player who has yet to open come first."""
    if plan.unopened and not side.opened:
        return lesser(greater(-side.score, 0) // greater(plan.penalty, 1), plan.unopened - 1)
    return plan.unopened + lesser(greater(side.score, plan.lowest), top) - plan.lowest


def stored(tables: Tables, position: Position) -> Number:
    plan, me, them = tables.plan, position.me, position.them
    mine, theirs = level(plan, me, plan.target - 1), level(plan, them, highest(plan))
    return tables.chances[position.seat & (plan.seats - 1), mine, me.streak, them.streak, theirs]


def judged(tables: Tables, position: Position) -> Number:
    """The chance to win once a closing round is complete."""
    plan, me, them = tables.plan, position.me, position.them
    tied = 0.5
    if plan.playoff:
        kind = tie_kind(plan, position.last_round, me.score)
        mine, theirs = standing(plan, me), standing(plan, them)
        if position.seat:
            tied = 1.0 - tables.ties[kind, theirs, mine]
        else:
            tied = tables.ties[kind, mine, theirs]
    result = pick(me.score == them.score, tied, 1.0 * (me.score > them.score))
    if position.last_round or not plan.penalty:
        return result
    return pick(greater(me.score, them.score) < plan.target, stored(tables, position), result)


def last_turn(tables: Tables, position: Position, points: Number, dice: Number) -> Number:
    """The chance to win by rolling in the last turn, which turns on the points still needed."""
    plan = tables.plan
    behind, least = position.them.score - position.me.score, minimum(plan, position.me)
    # Row 0 is for a bank that cannot tie, since even the least allowed takes the lead.
    row = chase_row(plan, position) * (behind >= least)
    short = lesser(greater(greater(behind, least) - points, -1), plan.horizon)
    made = tables.chases[row, short + 1, dice - 1]
    if position.phase == CHASING:
        return made
    return made + (1.0 - made) * (1.0 - judged(tables, after_farkle(plan, position)))


def chase_row(plan: Plan, position: Position) -> Number:
    """A chase is solved for each value that drawing level can have."""
    if not plan.playoff:
        return 1
    kind = tie_kind(plan, position.last_round, position.them.score)
    return (
        1
        + (position.seat * tie_kinds(plan) + kind) * standings(plan)
        + standing(plan, position.them)
    )


def tie_kind(plan: Plan, last_round: int, score: Number) -> Number:
    if last_round:
        return lesser(greater(score, -1), 1) + 1
    return lesser(LAST_ROUND_TIES + greater(score - plan.target, 0), tie_kinds(plan) - 1)


def standing(plan: Plan, side: Side) -> int:
    return side.streak + (plan.streaks if plan.unopened and not side.opened else 0)
