"""The compiled twin of `strategy/field.py`, where the reasons are given."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.rules.settings import STEP
from farkle.strategy.estimate.field import COMEBACK
from farkle.strategy.estimate.plan import HEIGHT
from farkle.strategy.estimate.race import RANK_WEIGHTS, Race
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiling import helper, inlined, integer, summing
from farkle.strategy.simulation.players import Bots
from farkle.strategy.simulation.table import CURRENT, OPENED, QUEUE, SCORE, STATE, STREAK, Table
from farkle.strategy.turn import Floats, Ints

#: The rows of `Field.work`: two of the race's table, and three each of `spared` and `weights`.
_MINE, _ITS, _SPARED, _WEIGHTS, _ROWS = 0, 1, 2, 5, 8
_RANKS = len(RANK_WEIGHTS)


class Field(NamedTuple):
    race: Race
    work: Floats


def new_field(race: Race) -> Field:
    return Field(race, np.zeros((_ROWS, race.short.shape[2])))


class _Course(NamedTuple):
    """What turns a score into a distance in the race."""

    target: int
    unit: int
    players: int
    me: int
    lead: float
    far: float
    mean: float
    opening: float


@helper
def write_chances(
    table: Table, bots: Bots, field: Field, game: Ints, lowest: int, banks: Floats
) -> float:
    """Fill in the chance after banking each stake from this rung; return that after a farkle."""
    race, work, me = field.race, field.work, game[STATE, CURRENT]
    rival, following = t.best_rival(table, game), (me + 1) % table.players
    closing = game[STATE, t.PHASE] == t.CLOSING and rival >= table.target
    if game[STATE, t.PHASE] == t.ORDINARY:
        t.queue_final_round(table, game)
    lead = (table.target - max(rival, game[SCORE, me])) / bots.unit
    course = _Course(
        table.target, bots.unit, table.players, me, lead, race.far, race.mean, race.opening
    )
    endless = _weigh_rest(course, race.short, race.spares, game, work)
    usual = game[SCORE, following] - race.usual_offer * bots.unit
    its_streak, its_opened = game[STREAK, following], game[OPENED, following]
    farkle = 0.0
    # Row -1 stands for the farkle.
    for row in range(-1, len(banks)):
        stake, (score, streak), opened = integer(0), t.after_farkle(table, game), game[OPENED, me]
        if row >= 0:
            stake = (lowest + row) * bots.unit
            score, streak, opened = game[SCORE, me] + stake, integer(0), integer(1)
        out, offers = banks[max(row, 0)], table.piggyback and row >= 0
        if closing or score >= table.target:
            _holding(table, bots, game, score, stake if offers else -1, out)
        else:
            _short(course, race.short, float(score), streak, opened, me, work[_MINE])
            for boosted in range(1 + offers):
                if row < 0 or table.piggyback:
                    its = usual + boosted * stake
                    _short(course, race.short, its, its_streak, its_opened, following, work[_ITS])
                won = _won(work, endless)
                if boosted:
                    _offer(bots, its_opened, stake, out[DICE] - won, out)
                else:
                    for dice in range(DICE + 1):
                        out[dice] = won
        if row < 0:
            farkle = out[DICE]
    return farkle


@summing
def _won(work: Floats, endless: float) -> float:
    mine, its, rounds = work[_MINE], work[_ITS], work.shape[1] - 3
    won: float = endless * mine[rounds] * its[rounds]
    for k in range(rounds):
        won += (mine[k] - mine[k + 1]) * (
            work[_WEIGHTS, k] * its[k]
            + work[_WEIGHTS + 1, k] * its[k + 1]
            + work[_WEIGHTS + 2, k] * its[k + 2]
        )
    return won


@inlined
def _offer(bots: Bots, opened: int, stake: int, loss: float, out: Floats) -> None:
    gain, rung = bots.gain[opened], min(stake // bots.unit, HEIGHT - 1)
    for dice in range(1, DICE):
        bonus = max(stake + gain[rung, dice] - gain[0, DICE], 0.0)
        out[dice] -= min(bonus / max(stake, 1), 1.0) * loss


@helper
def _short(
    course: _Course, short: Floats, score: float, streak: int, opened: int, seat: int, out: Floats
) -> None:
    distance, scale = (course.target - score) / course.unit + course.opening * (1 - opened), 1.0
    if course.lead > course.far:
        scale = sqrt(course.far / course.lead)
        head_start = (course.me - seat) % course.players / course.players * course.mean
        distance = (distance - course.lead) * scale + course.far + (1 - scale) * head_start
    distance = min(max(distance, 0.0), short.shape[1] - 1.001)
    row = int(distance)
    part = distance - row
    near, far = short[streak, row], short[streak, row + 1]
    for k in range(len(out)):
        out[k] = near[k] * (1 - part) + far[k] * part
    if scale < 1:
        near, far = short[0, row], short[0, row + 1]
        for k in range(len(out)):
            out[k] = scale * out[k] + (1 - scale) * (near[k] * (1 - part) + far[k] * part)


@helper
def _weigh_rest(course: _Course, short: Floats, spares: Floats, game: Ints, work: Floats) -> float:
    """Fill the weights from all but the next player, and return their part in an endless game."""
    its, rounds, endless = work[_ITS], work.shape[1] - 3, 1 / course.players
    for rank in range(_RANKS):
        for k in range(rounds):
            work[_SPARED + rank, k], work[_WEIGHTS + rank, k] = RANK_WEIGHTS[rank], 0.0
    for step in range(2, course.players):
        seat = (course.me + step) % course.players
        score = float(game[SCORE, seat])
        _short(course, short, score, game[STREAK, seat], game[OPENED, seat], seat, its)
        endless *= its[rounds]
        for rank in range(_RANKS):
            by = spares[integer(seat < course.me), rank]
            for k in range(rounds):
                work[_SPARED + rank, k] *= by[0] * its[k] + by[1] * its[k + 1] + by[2] * its[k + 2]
    following = spares[integer(course.me + 1 == course.players)]
    for ahead in range(3):
        for rank in range(_RANKS):
            for k in range(rounds):
                work[_WEIGHTS + ahead, k] += following[rank, ahead] * work[_SPARED + rank, k]
    return endless


@inlined
def _passes(bots: Bots, least: int, behind: int, stake: int, dice: int) -> float:
    chance = 0.0
    for need in range(behind, behind + STEP + 1, STEP):
        rungs = min(max(-((stake - max(need, least)) // bots.unit), 0), HEIGHT - 1)
        chance += bots.reach[rungs, dice] if need > 0 else 1.0
    return chance / 2


@helper
def _holding(table: Table, bots: Bots, game: Ints, score: int, offer: int, out: Floats) -> None:
    me, first, end = game[STATE, CURRENT], game[STATE, t.NEXT], game[STATE, t.END]
    plays_again = end > first and game[QUEUE, end - 1] == me
    end -= plays_again
    # Everyone who is level or ahead, less those who are still to play.
    ahead, level, holds = 0, 0, 1.0
    for seat in range(table.players):
        ahead += seat != me and game[SCORE, seat] > score
        level += seat != me and game[SCORE, seat] == score
    for dice in range(DICE + 1):
        out[dice] = 0.0
    for place in range(first, end):
        seat = game[QUEUE, place]
        least, behind = t.minimum(table, game, seat), score - game[SCORE, seat]
        ahead, level = ahead - (behind < 0), level - (behind == 0)
        passes = _passes(bots, least, behind, integer(0), integer(DICE))
        if place > first:
            holds *= 1 - passes
            continue
        for dice in range(1, DICE + 1):
            out[dice] = passes
            if offer >= 0 and dice < DICE:
                out[dice] = max(passes, _passes(bots, least, behind, offer, dice))
    holds *= (ahead == 0) / (1 + level)
    comeback = COMEBACK ** sqrt(end - first) if plays_again else 0.0
    for dice in range(DICE + 1):
        out[dice] = holds * (1 - out[dice]) * (1 - comeback) + comeback
