"""The order in which positions are solved, and the repeating until they settle."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from farkle.engine.rules.rules import Rules
from farkle.strategy.outcomes import outcomes
from farkle.strategy.solver import budget, kernel
from farkle.strategy.solver.batches import Batches, Workshop
from farkle.strategy.solver.endings import solve_endings
from farkle.strategy.solver.positions import CLOSING, ORDINARY
from farkle.strategy.solver.settling import Settling
from farkle.strategy.solver.tables import EVERYONE, Plan, Tables, shapes

Places = NDArray[np.int64]

#: A step this small toward the chances of two turns that feed each other is taken on trust.
_LAST_STEP = 5e-6
_MAX_STEPS = 100


class Solver:
    """Banking only raises the sum of the two scores, so the highest sums are solved first."""

    def __init__(
        self, rules: Rules, plan: Plan, progress: Callable[[float], object] | None = None
    ) -> None:
        arrays: dict[str, Any] = {name: np.zeros(*form) for name, form in shapes(plan).items()}
        self.tables = Tables(plan, **arrays)
        self.tables.chances[:] = self.tables.ties[:] = 0.5
        self.tables.slack[:] = budget.slack(rules, plan)
        self._rules, self.plan = rules, plan
        self._shop = Workshop(outcomes(rules), self.tables)
        self._progress = progress or (lambda _: None)
        self._levels = self.tables.chances.shape[1]
        #: The score of each level.
        self._scores = np.concatenate(
            [
                -np.arange(plan.unopened) * max(plan.penalty, 0),
                plan.lowest + np.arange(self.tables.chances.shape[-1] - plan.unopened),
            ]
        )
        #: The chance that a turn ends in a bank, as last seen at each seat and level.
        self._bank_chances = np.full((plan.seats, self._levels), 0.8)

    def run(self) -> Tables:
        """A penalty leads back to a lower sum, so each pass takes that from the pass before."""
        self._progress(0.0)
        if self.plan.penalty:
            self._guess()
            self._settle()
        else:
            self._solve_pass(0, 1)
        self._progress(1.0)
        return self.tables

    def _guess(self) -> None:
        """Begin from the game without the penalty, which is far quicker to solve."""
        plan = self.plan
        simpler = plan._replace(
            penalty=0, streaks=1, piggyback=0, playoff=0, unopened=0, min_opening=plan.min_bank
        )
        chances = Solver(self._rules, simpler).run().chances[:, :, 0, 0]
        levels = self._scores - plan.lowest
        self.tables.chances[:] = chances[:, levels[: self._levels]][:, :, None, None, levels]

    def _settle(self) -> None:
        rules, plan, done = self._rules, self.plan, 0.0
        most = min(2 * budget.MAX_WORK / budget.work_per_pass(rules, plan), 5 * budget.MAX_PASSES)
        exact = self._scores >= plan.lowest_exact
        settling = Settling(budget.expected_passes(rules, plan))
        while settling.passes_left:
            if settling.passes >= most:
                raise budget.OverBudget
            before = self.tables.chances.copy()
            share = (1 - done) / max(settling.passes_left, 1.1)
            self._solve_pass(done, share, again=settling.passes > 0)
            done += share
            changes = np.abs(self.tables.chances - before)
            settling.note(float(changes[:, exact[: self._levels]][..., exact].max()))

    def _solve_pass(self, done: float, share: float, *, again: bool = False) -> None:
        plan = self.plan
        # Only a penalty in a closing round leads from there back to ordinary play.
        if not again or plan.playoff or plan.streaks == 1:
            solve_endings(self._shop)
            if plan.final_round == EVERYONE:
                self._solve_final_round()
        solved, count = 0, plan.seats * self._levels**2
        for total in range(2 * (plan.target - 1), 2 * plan.lowest - 1, -1):
            self._progress(done + share * solved / count)
            places = self._with_sum(total)
            if plan.penalty:
                self._solve_streaks(*places)
            else:
                self._solve_pairs(*places)
            solved += len(places[0])

    def _with_sum(self, total: int) -> tuple[Places, Places, Places]:
        """Every seat and pair of levels whose scores add up to this, like ones side by side."""
        plan, scores = self.plan, self._scores[: self._levels]
        rest = total - scores
        mine = np.flatnonzero((rest >= plan.lowest) & (rest < plan.target))
        theirs = rest[mine] - plan.lowest + plan.unopened
        if plan.unopened:
            more, unopened = np.nonzero(rest[:, None] == scores[: plan.unopened])
            mine, theirs = np.append(mine, more), np.append(theirs, unopened)
        seat = np.tile(np.arange(plan.seats), len(mine))
        return seat, mine.repeat(plan.seats), theirs.repeat(plan.seats)

    def _batches(
        self, phase: int, seat: Places, mine: Places, theirs: Places, streak: int
    ) -> Batches:
        """These positions, when the player who waits has this streak."""
        plan = self.plan
        columns = {
            kernel.PHASE: phase,
            kernel.SEAT: seat,
            kernel.SCORE: self._scores[mine],
            kernel.OPENED: mine >= plan.unopened,
            kernel.THEIR_SCORE: self._scores[theirs],
            kernel.THEIR_STREAK: streak,
            kernel.THEIR_OPENED: theirs >= plan.unopened,
        }
        if plan.piggyback and not streak:
            columns[kernel.OFFERED] = np.maximum(theirs - plan.unopened, 0)
        return Batches(self._shop, len(seat), columns, shelf=streak)

    def _solve_final_round(self) -> None:
        """The turn of the player who is behind, when the leader plays once more after it."""
        seat, mine = np.indices((self.plan.seats, self._levels)).reshape(2, -1)
        for theirs in range(self._levels, len(self._scores)):
            batches = self._batches(CLOSING, seat, mine, np.full_like(mine, theirs), 0)
            for streak in range(self.plan.streaks):
                self.tables.chances[seat, mine, streak, 0, theirs] = batches.chances(streak)

    def _solve_streaks(self, seat: Places, mine: Places, theirs: Places) -> None:
        """A farkle lengthens a streak, so the longest streaks go first."""
        streaks = range(self.plan.streaks)
        waiting = [self._batches(ORDINARY, seat, mine, theirs, streak) for streak in streaks]
        for both in range(2 * streaks[-1], -1, -1):
            for streak in streaks:
                if both - streak in streaks:
                    chances = waiting[both - streak].chances(streak)
                    self.tables.chances[seat, mine, streak, both - streak, theirs] = chances

    def _solve_pairs(self, seat: Places, mine: Places, theirs: Places) -> None:
        """Without a penalty, a farkle only swaps the players: secant steps solve both at once."""
        chances = self.tables.chances[:, :, 0, 0]
        batches = self._batches(ORDINARY, seat, mine, theirs, 0)
        swapped = np.empty_like(seat)
        other_seat = self.plan.seats - 1 - seat
        swapped[np.lexsort((seat, mine, theirs))] = np.lexsort((other_seat, theirs, mine))
        up, over = np.minimum(mine + 1, self._levels - 1), np.minimum(theirs + 1, self._levels - 1)
        guess = chances[seat, up, theirs] + chances[seat, mine, over] - chances[seat, up, over]
        farkle = (1 - guess[swapped]).clip(0, 1).astype(np.float64)
        # A turn's worth above a farkle falls, as the farkle's rises, by the chance of banking.
        slope = self._bank_chances[seat, mine]
        worth = batches.worths(farkle)
        for _ in range(_MAX_STEPS):
            miss = 1 - farkle - (farkle + worth)[swapped]
            carried = 1 - slope[swapped]
            step = (miss - carried * miss[swapped]) / (1 - carried * (1 - slope))
            unsettled = np.abs(step) > _LAST_STEP
            if not unsettled.any():
                break
            tried = (farkle + step * unsettled).clip(0, 1).astype(np.float32)
            step, last = tried - farkle, worth
            farkle, worth = tried.astype(np.float64), batches.worths(tried, unsettled)
            np.divide(last - worth, step, out=slope, where=np.abs(step) > _LAST_STEP)
            slope = slope.clip(budget.RAREST_BANK / 10, 1)
        else:
            raise budget.OverBudget
        chances[seat, mine, theirs] = farkle + worth + (1 - slope) * step
        self._bank_chances[seat, mine] = slope
