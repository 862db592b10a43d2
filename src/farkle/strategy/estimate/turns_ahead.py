"""The estimate within a turn: it is played exactly, toward the chances that follow it.

The turns of many games are solved at once. A hint is a batch of one.
"""

from typing import TypeVar

import numpy as np

from farkle.strategy import one_turn
from farkle.strategy.estimate.by_points import DICE, POINTS, ROLL, THEN
from farkle.strategy.estimate.chances import EVERYONE, after_turn
from farkle.strategy.estimate.field import Field, field_of, picked
from farkle.strategy.estimate.race_tables import Race
from farkle.strategy.model import turns
from farkle.strategy.model.arrays import Floats, Ints, Number
from farkle.strategy.model.settings import REACH, WELFARE
from farkle.strategy.model.turns import PlayerState

Stakes = TypeVar("Stakes", int, Ints)

#: A turn is solved a page of stakes at a time, looking at least as far again row by row.
_PAGE, _SOLVED = 24, 42
#: Beyond that, only these rows are looked at.
_FARTHER = _SOLVED + np.array([0, 3, 7, 13, 22, 36, 56, 90, 160, 400])
_LOOKED_AT = np.concatenate([np.arange(_SOLVED), _FARTHER])
#: Positions of so many numbers in all are solved together, which suits the processor's cache.
_BATCH = 8000


class TurnsAhead:
    """The chances of the players to move in so many games. It keeps each game's latest page."""

    def __init__(self, race: Race, games: int, position_length: int) -> None:
        self._race = race
        self._positions = np.zeros((games, position_length), np.intp)
        self._lowest = np.full(games, -1, np.intp)
        self._pages = np.zeros((games, 2, _PAGE, race.turn.model.dice + 1), np.float32)

    def fill(self, positions: Ints, options: Ints, counts: Ints, chances: Floats) -> None:
        """Set `chances`, by [game, option], for the first so many of each game's options."""
        games, places = np.nonzero(np.arange(options.shape[1]) < counts[:, None])
        asked = options[games, places]
        lowest, row = page_and_row(self._race, asked[:, POINTS])
        cells = np.array([asked[:, THEN] != ROLL, row, asked[:, DICE]])
        self._lowest[(positions != self._positions).any(axis=1)] = -1
        self._positions[:] = positions
        found = self._pages[games, *cells]
        missing = np.flatnonzero(lowest != self._lowest[games])
        if len(missing):
            keys = lowest[missing].astype(np.int64) * len(positions) + games[missing]
            _, first, page = np.unique(keys, return_index=True, return_inverse=True)
            games_to_solve, lowest = games[missing[first]], lowest[missing[first]]
            pages = solve_pages(self._race, positions[games_to_solve], lowest)
            found[missing] = pages[page, *cells[:, missing]]
            self._pages[games_to_solve], self._lowest[games_to_solve] = pages, lowest
        chances[games, places] = np.clip(found, 0, 1)


def page_and_row(race: Race, points: Stakes) -> tuple[Stakes, Stakes]:
    """The lowest stake of the page that has these points, and their row on it."""
    row = points // race.turn.unit % _PAGE
    return points - row * race.turn.unit, row


def solve_pages(race: Race, positions: Ints, lowest: Ints) -> Floats:
    """The chance by [game, rolling or stopping, row from the lowest stake, dice]."""
    batches = min(-(-positions.size // _BATCH), len(positions))
    parts = zip(np.array_split(positions, batches), np.array_split(lowest, batches), strict=True)
    return np.concatenate([_pages(race, *part) for part in parts])


def ended(
    race: Race, field: Field, points: Number, dice: Number, whose: slice = EVERYONE
) -> Floats:
    """The chances once the mover's turn has ended on these points; none is a farkle."""
    model, me = race.turn.model, field.mover
    over = points > turns.limit(model, field.progress, me)
    banks = (points > 0) & ~over
    after = zip(turns.after_bank(me, points), turns.after_farkle(model, me), strict=True)
    field = field._replace(mover=PlayerState(*(np.where(banks, *either) for either in after)))
    shares = after_turn(race, field, points * banks, dice, whose)
    if model.finish == WELFARE:
        _give_away(race, field, points * over, shares, whose)
    return shares


def _give_away(race: Race, field: Field, points: Ints, shares: Floats, whose: slice) -> None:
    """Mend the shares of the turns that went over with these points, where a rival gets them."""
    model, rivals = race.turn.model, field.rivals
    order = rivals.score.astype(np.int64) * field.players + field.seats[:, :-1]
    lowest = order == order.min(axis=1, keepdims=True)
    given = lowest & (turns.after_gift(model, rivals, points).score != rivals.score)
    games, _, _, ways = np.nonzero(given)
    if len(games):
        each, given = field.only(games, ways), picked(given, games, ways)
        after = turns.after_gift(model, each.rivals, picked(points, games, ways) * given)
        each = each._replace(rivals=after._replace(opened=each.rivals.opened | given))
        nothing = np.zeros((len(games), 1, 1, 1), np.intp)
        shares[games, :, :, ways] = after_turn(race, each, nothing, nothing, whose)[..., 0]


def _pages(race: Race, positions: Ints, lowest: Ints) -> Floats:
    turn, field = race.turn, field_of(race.turn.model, positions)
    model, table, dice = turn.model, turn.outcomes, np.arange(turn.model.dice + 1)[:, None]
    stakes = lowest + _LOOKED_AT[:, None, None] * turn.unit
    points = np.zeros((len(lowest), 1, 1, 1 + len(stakes)), np.intp)
    points[:, 0, :, 1:] = stakes.T
    first_and_last = slice(None, None, field.players - 1)
    mine = ended(race, field, points, dice[1:], first_and_last)[:, -1].T
    mine = mine.take(dice[:, 0] - 1, axis=1, mode="clip").astype(np.float32, copy=False)
    farkle, stopped = mine[0, 0], mine[1:]
    # From here on the axes are those of `one_turn`: [stake, dice, game].
    me = PlayerState(*(part.ravel() for part in field.mover))
    limit = turns.limit(model, field.progress, field.mover).ravel()
    over = stakes > limit
    stops = turns.may_bank(model, me, limit, stakes, dice) | over
    values = np.where(stops, stopped - farkle, np.float32(one_turn.REFUSED))
    values[_SOLVED:] = _far_ahead(race, values[_SOLVED:], over[_SOLVED:])
    rows = np.arange(_SOLVED + int(table.points.max()))
    values = values[np.searchsorted(_LOOKED_AT, rows, side="right") - 1]
    may_roll = None if model.finish == REACH else ~over
    rolled = one_turn.roll_values(table, values, _SOLVED, 1 - farkle, may_roll)[:_PAGE] + farkle
    both = np.empty((2, *rolled.shape), np.float32)
    both[0], both[1] = rolled, stopped[:_PAGE]
    return both.transpose(3, 0, 1, 2)


def _far_ahead(race: Race, values: Floats, over: Number) -> Floats:
    """The worth of the `_FARTHER` rows: stop there, or go all out for a later one."""
    goals, worth = np.maximum(values.max(axis=1), 0), values.copy()
    reach = race.turn.reach[_FARTHER[:, None] - _FARTHER, :, None].astype(np.float32)
    for goal, chances in enumerate(reach):
        np.maximum(worth[: goal + 1], chances[: goal + 1] * goals[goal], out=worth[: goal + 1])
    return np.where(over, values, worth)
