"""Exact two-player play for compiled code, such as the simulator. This imports Numba.

    lookup = new_lookup(solution)                       # in Python; one for each thread

    roll = roll_chance(lookup, position, points, dice)  # in Numba
    bank = bank_chance(lookup, position, points, dice)

The position is the model's row for two players. The best keep is the one with the highest of those
two chances afterwards. An offer is worth adopting if its `roll_chance` beats that of fresh dice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.strategy.compiling import helper, inlined
from farkle.strategy.model import positions, turns
from farkle.strategy.model.arrays import Ints
from farkle.strategy.solver import chances
from farkle.strategy.solver.layout import Position, Tables
from farkle.strategy.solver.solution import Solution
from farkle.strategy.solver.solving.batches import write_banks
from farkle.strategy.solver.solving.kernel import Workspace, new_banks, new_workspace, play_turns
from farkle.strategy.solver.solving.vectors import Singles

#: Steps of turn points that are rebuilt at once.
_PAGE = 40
_SPREAD = 0x4F1BBCDCBFA53E0B


class Lookup(NamedTuple):
    """A solved game, and the turn tables rebuilt from it so far."""

    tables: Tables
    work: Workspace
    banks: Singles
    #: A hash table of keys and their places in `pages`. Key 0 is an empty slot.
    slots: NDArray[np.int64]
    pages: Singles
    pages_used: Ints


def new_lookup(solution: Solution, pages: int = 1 << 18) -> Lookup:
    """A page takes 1 KB once it is used. When all are, they are forgotten and used again."""
    model, layout = solution.tables.model, solution.tables.layout
    work = new_workspace(solution.rules, layout, _PAGE)
    # One turn of the vector is used. The rest are over their limit, so they never ask for a roll.
    work.limits[:] = -1
    slots = np.zeros((2 << (pages - 1).bit_length(), 2), np.int64)
    store = np.empty((pages, _PAGE, model.dice), np.float32)
    (banks,) = new_banks(model, layout, 1, _PAGE)
    return Lookup(solution.tables, work, banks, slots, store, np.zeros(1, np.intp))


@helper
def roll_chance(lookup: Lookup, position: Ints, points: int, dice: int) -> float:
    """The chance to win by rolling these dice with these points at stake, or by going over."""
    here, page, slots = _nearest(lookup.tables, position), points // _PAGE, lookup.slots
    key = _key(here, page)
    slot = _slot(slots, key)
    if not slots[slot, 0]:
        if lookup.pages_used[0] == len(lookup.pages):
            lookup.pages_used[0] = 0
            for other in range(len(slots)):
                slots[other, 0] = 0
            slot = _slot(slots, key)
        _rebuild(lookup, here, page * _PAGE, lookup.pages[lookup.pages_used[0]])
        slots[slot, 0], slots[slot, 1] = key, lookup.pages_used[0]
        lookup.pages_used[0] += 1
    return float(lookup.pages[slots[slot, 1], points - page * _PAGE, dice - 1])


@helper
def bank_chance(lookup: Lookup, position: Ints, points: int, dice: int) -> float:
    """The chance to win by banking these points with these dice left; -1 if that is refused."""
    tables, model = lookup.tables, lookup.tables.model
    here = _nearest(tables, position)
    if not turns.may_bank(model, here.me, turns.limit(model, here.progress, here.me), points, dice):
        return chances.REFUSED
    theirs = chances.after_bank(model, here, points, points >= chances.to_target(model, here))
    fresh = chances.starting(tables, theirs)
    if turns.may_adopt(model, here.them, dice):
        offered = chances.offer_row(tables, theirs, points)
        return 1.0 - float(chances.adopting(tables, theirs, fresh, offered, dice))
    return 1.0 - float(fresh)


@inlined
def _nearest(tables: Tables, position: Ints) -> Position:
    now = positions.progress(position)
    me, them = positions.player_at(position, now.seat), positions.player_at(position, 1 - now.seat)
    return chances.nearest(tables, Position(now, me, them))


@inlined
def _key(here: Position, page: int) -> int:
    now = here.progress
    key = (page + 1) << 12 | now.round << 5 | now.phase << 3
    key |= now.seat << 2 | now.to_play << 1 | now.last_round
    for player in (here.me, here.them):
        key = key << 21 | (player.score & 0xFFFF) << 5 | player.streak << 1 | player.opened
    return key


@inlined
def _slot(slots: NDArray[np.int64], key: int) -> int:
    last = len(slots) - 1
    slot = ((key ^ key >> 29) * _SPREAD >> 32) & last
    while slots[slot, 0] and slots[slot, 0] != key:
        slot = (slot + 1) & last
    return slot


@helper
def _rebuild(lookup: Lookup, here: Position, first: int, page: Singles) -> None:
    tables, work, banks = lookup.tables, lookup.work, lookup.banks
    write_banks(tables, here, first, first + len(banks), banks, first, 0)
    work.farkles[0] = chances.farkle_chance(tables, here)
    work.limits[0] = turns.limit(tables.model, here.progress, here.me) - first
    play_turns(work, banks, _PAGE)
    for points in range(_PAGE):
        for column in range(tables.model.dice):
            page[points, column] = work.farkles[0] + work.rolls[points, column, 0]
