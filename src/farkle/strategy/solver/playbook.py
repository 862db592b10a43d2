"""Exact two-player play for compiled code, such as the simulator. This imports Numba.

    book = open_playbook(duel)                     # in Python; one for each thread

    here = position(ORDINARY, seat, score, streak, opened, their_score, their_streak, their_opened)
    roll = roll_chance(book, here, points, dice)   # in Numba
    bank = bank_chance(book, here, points, dice)

Scores and points are in steps of 50, and `dice` is 6 on hot dice. The best keep is the one with
the highest of those two chances afterwards. An offer is worth adopting if its `roll_chance` beats
that of 0 points and 6 dice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.strategy.outcomes import outcomes
from farkle.strategy.solver import kernel
from farkle.strategy.solver.answers import Duel
from farkle.strategy.solver.compiling import compiled, inlined, integer
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.solver.positions import (
    CLOSING,
    FORBIDDEN,
    LAST,
    ORDINARY,
    Position,
    Side,
    adopting,
    after_bank,
    decisive,
    minimum,
    starting,
)
from farkle.strategy.solver.program import program_for
from farkle.strategy.solver.tables import Tables

__all__ = [
    "CLOSING",
    "LAST",
    "ORDINARY",
    "Playbook",
    "bank_chance",
    "open_playbook",
    "position",
    "roll_chance",
]

#: Steps of turn points that are rebuilt at once.
_PAGE = 40
_SPREAD = 0x4F1BBCDCBFA53E0B


class Playbook(NamedTuple):
    """A solved game, and the turn tables rebuilt from it so far."""

    tables: Tables
    bench: kernel.Bench
    banks: kernel.Singles
    farkles: kernel.Singles
    #: A hash table of keys and their places in `pages`. Key 0 is an empty slot.
    slots: NDArray[np.int64]
    pages: kernel.Singles
    pages_used: NDArray[np.int64]


def open_playbook(duel: Duel, pages: int = 1 << 18) -> Playbook:
    """A page takes 1 KB once it is used. When all are, they are forgotten and used again."""
    tables = duel.tables
    bench = kernel.new_bench(program_for(outcomes(duel.rules)), tables, _PAGE)
    banks, farkles = kernel.new_banks(tables.plan, 1, _PAGE)[0], kernel.aligned(LANES)
    # One lane is used. The rest have won already, so they never ask for a roll.
    banks[:] = farkles[:] = 1
    slots = np.zeros((2 << (pages - 1).bit_length(), 2), np.int64)
    store = np.empty((pages, _PAGE, DICE), np.float32)
    return Playbook(tables, bench, banks, farkles, slots, store, np.zeros(1, np.int64))


@inlined
def position(
    phase: int,
    seat: int,
    score: int,
    streak: int,
    opened: int,
    their_score: int,
    their_streak: int,
    their_opened: int,
) -> Position:
    """The start of a turn, for the player in `seat` (0 or 1).

    The phase is CLOSING in a final or playoff round with the rival still to play, LAST in the
    last turn of one, and otherwise ORDINARY.
    """
    me = Side(integer(score), integer(streak), integer(opened))
    them = Side(integer(their_score), integer(their_streak), integer(their_opened))
    return Position(integer(phase), integer(seat), integer(0), me, them)


@compiled
def roll_chance(book: Playbook, here: Position, points: int, dice: int) -> float:
    """The chance to win by rolling these dice with these points at stake."""
    here = _within_tables(book.tables, here)
    page = points // _PAGE
    key = _key(here, page)
    slot = _slot(book.slots, key)
    if not book.slots[slot, 0]:
        if book.pages_used[0] == len(book.pages):
            book.pages_used[0] = 0
            for other in range(len(book.slots)):
                book.slots[other, 0] = 0
            slot = _slot(book.slots, key)
        _rebuild(book, here, page, book.pages_used[0])
        book.slots[slot, 0], book.slots[slot, 1] = key, book.pages_used[0]
        book.pages_used[0] += 1
    return float(book.pages[book.slots[slot, 1], points - page * _PAGE, dice - 1])


@compiled
def bank_chance(book: Playbook, here: Position, points: int, dice: int) -> float:
    """The chance to win by banking these points with these dice left; -1 if that is forbidden."""
    tables, plan = book.tables, book.tables.plan
    if points < minimum(plan, here.me) or (dice == DICE and plan.must_roll):
        return FORBIDDEN
    here = _within_tables(tables, here)
    theirs = after_bank(plan, here, points, points >= decisive(plan, here))
    fresh = starting(tables, theirs)
    if plan.piggyback and dice < DICE:
        return 1.0 - float(adopting(tables, theirs, fresh, points, dice))
    return 1.0 - float(fresh)


@inlined
def _within_tables(tables: Tables, here: Position) -> Position:
    """Without a penalty a streak means nothing, and beneath the floor all scores are alike."""
    plan, me, them = tables.plan, here.me, here.them
    longest, score = plan.streaks - 1, me.score
    if here.phase == ORDINARY:
        score = min(max(score, plan.lowest), plan.target - 1)
    me = Side(score, min(me.streak, longest), me.opened)
    them = Side(them.score, min(them.streak, longest), them.opened)
    return Position(here.phase, here.seat & (plan.seats - 1), here.last_round, me, them)


@inlined
def _key(here: Position, page: int) -> int:
    key = (((page + 1) * 4 + here.phase) * 2 + here.seat) * 2 + here.last_round
    for side in (here.me, here.them):
        key = (key << 22) | (side.score & 0x1FFFF) << 5 | side.streak << 1 | side.opened
    return key


@inlined
def _slot(slots: NDArray[np.int64], key: int) -> int:
    last = len(slots) - 1
    slot = ((key ^ key >> 29) * _SPREAD >> 32) & last
    while slots[slot, 0] and slots[slot, 0] != key:
        slot = (slot + 1) & last
    return slot


@compiled
def _rebuild(book: Playbook, here: Position, page: int, place: int) -> None:
    rows = len(book.banks)
    kernel.write_banks(book.tables, here, page * _PAGE, rows, book.banks, integer(0))
    book.farkles[0] = kernel.farkle_chance(book.tables, here)
    kernel.play_turns(book.bench, book.banks, book.farkles, integer(_PAGE))
    rolls, farkle = book.bench.rolls, book.farkles[0]
    for points in range(_PAGE):
        for column in range(DICE):
            book.pages[place, points, column] = farkle + rolls[points, column, 0]
