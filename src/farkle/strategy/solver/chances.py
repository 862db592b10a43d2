"""Where the model says that a turn leads, and what the tables say that position is worth.

Each function runs in two ways: compiled by Numba on single numbers, and as it stands on NumPy
arrays of points and dice. So none branches on points, dice or a score that depends on them.
"""

from typing import NamedTuple

import numpy as np

from farkle.strategy.model import endings, turns
from farkle.strategy.model.arrays import Number
from farkle.strategy.model.endings import ORDINARY, OVER, Progress
from farkle.strategy.model.settings import FAR, Model
from farkle.strategy.model.turns import PlayerState
from farkle.strategy.solver.layout import (
    GAIN_SCALE,
    Position,
    Tables,
    chase_kind,
    offer_place,
    place,
    tie_kind,
)

#: The chance after a bank that the rules refuse.
REFUSED = -1.0


class Row(NamedTuple):
    """Where the tables hold the chances of rolling on some points: in `gains`, or in `chases`."""

    first: Number
    second: Number
    third: Number
    fourth: Number
    #: In a last turn, the chance to win all the same.
    despite_farkle: Number


def to_target(model: Model, position: Position) -> Number:
    """The least bank that begins the final round."""
    in_ordinary_play = position.progress.phase == ORDINARY
    return endings.to_target(model, position.me.score) if in_ordinary_play else FAR


def after_bank(model: Model, position: Position, points: Number, reaches: bool) -> Position:
    """`reaches` says whether the points are at least `to_target`."""
    now = endings.target_reached(model, 2, position.progress) if reaches else position.progress
    return Position(_passed_on(model, now), position.them, turns.after_bank(position.me, points))


def after_farkle(model: Model, position: Position) -> Position:
    farkled = turns.after_farkle(model, position.me)
    return Position(_passed_on(model, position.progress), position.them, farkled)


def farkle_chance(tables: Tables, position: Position) -> Number:
    return 1.0 - starting(tables, after_farkle(tables.model, position))


def starting(tables: Tables, position: Position) -> Number:
    """The chance to win with fresh dice, in a position that a turn has led to."""
    if position.progress.phase == OVER:
        return _judged(tables, position)
    if endings.is_last_turn(position.progress):
        return _last_turn(tables, _chase(tables, position, 0), tables.model.dice)
    return tables.chances[place(tables.model, tables.layout, position)]


def offer_row(tables: Tables, position: Position, points: Number) -> Row:
    """For the rival's last bank. Finding it is most of the work, and serves any count of dice."""
    if position.progress.phase == OVER:
        return Row(0, 0, 0, 0, 0.0)
    if endings.is_last_turn(position.progress):
        return _chase(tables, position, points)
    first, second, third, fourth = offer_place(tables.model, tables.layout, position, points)
    return Row(first, second, third, fourth, 0.0)


def adopting(
    tables: Tables, position: Position, fresh: Number, offered: Row, dice: Number
) -> Number:
    """The chance to win when offered the rival's last bank, given that from `starting`."""
    if position.progress.phase == OVER:
        return fresh
    if endings.is_last_turn(position.progress):
        return np.maximum(fresh, _last_turn(tables, offered, dice))
    first, second, third, fourth, _ = offered
    root = tables.gains[first, second, third, fourth, dice - 1] * (1 / GAIN_SCALE)
    return fresh + root * root


def nearest(tables: Tables, position: Position) -> Position:
    """The one position that stands for all that have the same chances, or the nearest stored."""
    model, layout = tables.model, tables.layout
    now, me, them = position
    mine, theirs, counted = me.score, them.score, now.phase == ORDINARY and model.rounds != 0
    if model.rounds and layout.bases == 1:
        mine, theirs = 0, theirs - mine
    elif now.phase == ORDINARY and not model.rounds:
        mine = min(max(mine, layout.lowest), model.target - 1)
    seat = now.seat if model.rounds else now.seat & (layout.seats - 1)
    number = min(now.round, model.rounds - 1) if counted else 0
    return Position(
        Progress(now.phase, seat, now.to_play, number, now.last_round),
        PlayerState(mine, me.streak, me.opened),
        PlayerState(theirs, them.streak, them.opened),
    )


def _passed_on(model: Model, now: Progress) -> Progress:
    """After the last turn the phase is `OVER`, though the judging may yet let play go on."""
    if endings.is_last_turn(now):
        return Progress(OVER, 1 - now.seat, 0, now.round, now.last_round)
    return endings.passed_to(model, 2, now, 1 - now.seat)


def _judged(tables: Tables, position: Position) -> Number:
    model, layout = tables.model, tables.layout
    now, me, them = position
    level: Number = 0.5
    if model.playoff:
        kind = tie_kind(model, layout, now.last_round, me.score)
        mine, theirs = turns.condition(model, me), turns.condition(model, them)
        level = (
            1.0 - tables.ties[kind, theirs, mine] if now.seat else tables.ties[kind, mine, theirs]
        )
    result = (me.score > them.score) + (me.score == them.score) * level
    goes_on = endings.plays_on(model, now, np.maximum(me.score, them.score))
    if not np.any(goes_on):
        return result
    return result + goes_on * (tables.chances[place(model, layout, position)] - result)


def _last_turn(tables: Tables, chase: Row, dice: Number) -> Number:
    """The chance to win by rolling."""
    limited, kind, short, _, despite_farkle = chase
    made = 1.0 * tables.chases[limited, kind, short + 1, dice - 1]
    return made + (1.0 - made) * despite_farkle


def _chase(tables: Tables, position: Position, points: Number) -> Row:
    """A last turn's chances turn on the points still needed."""
    model, layout = tables.model, tables.layout
    now, me, them = position
    behind, least = them.score - me.score, turns.minimum(model, me)
    # A player with a limit can only draw level with the leader, who is on the target.
    limited = 1 if turns.limit(model, now, me) < FAR else 0
    needed = behind if limited else np.maximum(behind, least)
    kind = chase_kind(model, layout, position) * (needed == behind)
    short = np.minimum(np.maximum(needed - points, -1), layout.horizon)
    if not np.any(behind <= 0):
        return Row(limited, kind, short, 0, 0.0)
    despite_farkle = (behind <= 0) * (1.0 - _judged(tables, after_farkle(model, position)))
    return Row(limited, kind, short, 0, despite_farkle)
