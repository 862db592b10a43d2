"""Counting the results of many games, in whole numbers so that their order cannot matter."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from farkle.strategy.model import positions
from farkle.strategy.model.arrays import Ints
from farkle.strategy.model.endings import OVER

#: The places in `Tally.totals`. The last three count finished games only.
FINISHED, CUT_OFF, ROUNDS, TURNS, ROLLS = range(5)
#: For 99% confidence.
_DEVIATIONS = 2.5758


class Share(NamedTuple):
    """A share of the wins, with its 99% confidence interval."""

    share: float
    low: float
    high: float


class Tally(NamedTuple):
    #: Wins by [place in the line-up, how many shared the win], and the same by seat.
    by_bot: Ints
    by_seat: Ints
    totals: Ints

    @property
    def finished(self) -> int:
        return int(self.totals[FINISHED])

    @property
    def cut_off(self) -> int:
        return int(self.totals[CUT_OFF])

    @property
    def played(self) -> int:
        return self.finished + self.cut_off

    def mean(self, total: int) -> float:
        return int(self.totals[total]) / self.finished

    def shares(self, wins: Ints) -> list[Share]:
        """Wilson's intervals. Split ties only narrow the true ones."""
        games, spread = self.finished, _DEVIATIONS**2 / self.finished
        shares = []
        for share in ((wins[:, 1:] / np.arange(1, wins.shape[1])).sum(axis=1) / games).tolist():
            reach = sqrt(spread * max(share * (1 - share), 0) + spread**2 / 4)
            low, high = ((share + spread / 2 + way * reach) / (1 + spread) for way in (-1, 1))
            shares.append(Share(share, max(low, 0.0), min(high, 1.0)))
        return shares

    def include(self, other: "Tally") -> None:
        for mine, theirs in zip(self, other, strict=True):
            mine += theirs


def count_game(tally: Tally, position: Ints, number: int, turns: int, rolls: int) -> None:
    """The game of this number, which was played as far as `position`."""
    if position[positions.PHASE] != OVER:
        tally.totals[CUT_OFF] += 1
        return
    players, winners = positions.players(position), 0
    for seat in range(players):
        winners += positions.takes_part(position, seat)
    for seat in range(players):
        if positions.takes_part(position, seat):
            tally.by_seat[seat, winners] += 1
            tally.by_bot[(seat + number) % players, winners] += 1
    tally.totals[FINISHED] += 1
    tally.totals[ROUNDS] += position[positions.ROUND]
    tally.totals[TURNS] += turns
    tally.totals[ROLLS] += rolls


def new_tally(players: int) -> Tally:
    by_bot, by_seat = np.zeros((2, players, players + 1), np.intp)
    return Tally(by_bot, by_seat, np.zeros(ROLLS + 1, np.intp))
