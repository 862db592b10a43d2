"""The estimate: one turn played exactly, toward the estimated chances that follow it."""

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.play.game import Game, new_game
from farkle.engine.rules.rules import Rules
from farkle.strategy import turn
from farkle.strategy.coach.points import score_after_farkle
from farkle.strategy.estimate.field import MARGIN, Field
from farkle.strategy.estimate.plan import Plan, make_plan
from farkle.strategy.estimate.race import Race, make_race
from farkle.strategy.turn import Floats

#: A turn is solved this many rungs at a time, looking at least half as far ahead.
WINDOW = 160


class Estimate:
    """The current player's chance to win, anywhere in this turn. It needs a rival."""

    def __init__(self, game: Game, plan: Plan, race: Race) -> None:
        self._game, self._plan = game, plan
        self._field = Field(game, plan, race)
        self._farkled = score_after_farkle(game)
        self._windows: dict[int, tuple[Floats, Floats]] = {}
        self._shares_after_farkle: Floats | None = None
        self.farkle = self._field.after_farkle(*self._farkled)

    def roll(self, points: int, dice: int) -> float:
        return self._look_up(points, dice, 0)

    def bank(self, points: int, dice: int) -> float:
        return self._look_up(points, dice, 1)

    def chances(self, chance: float, points: int) -> list[float]:
        """Everyone's chance by id, when the current player has `chance` with `points` at stake."""
        game, field = self._game, self._field
        if self._shares_after_farkle is None:
            self._shares_after_farkle = field.shares(*self._farkled)
        # The others divide the rest as in a mix of a farkle and a typical bank.
        score = game.current.score + points + round(self._plan.mean)
        if field.closing:
            score = max(score, field.best_rival + round(MARGIN * self._plan.mean))
        low, high = self._shares_after_farkle, field.shares(score, 0)
        mix = (chance - low[field.me]) / max(high[field.me] - low[field.me], 1e-12)
        shares = low + min(max(mix, 0.0), 0.999) * (high - low) + 1e-300
        shares[field.me] = 0
        shares = shares / shares.sum() * (1 - chance)
        shares[field.me] = chance
        by_id = [0.0] * len(game.players)
        for player, share in zip(game.playing, shares.tolist(), strict=True):
            by_id[player.id] = share
        return by_id

    def _look_up(self, points: int, dice: int, table: int) -> float:
        window, rung = divmod(points // self._plan.ladder.unit, WINDOW // 2)
        if window not in self._windows:
            self._windows[window] = self._solve(window * (WINDOW // 2))
        return min(max(float(self._windows[window][table][rung, dice]), 0.0), 1.0)

    def _solve(self, lowest: int) -> tuple[Floats, Floats]:
        game, ladder = self._game, self._plan.ladder
        stakes = (lowest + np.arange(WINDOW)) * ladder.unit
        banked = self._field.after_banks(stakes)
        must = game.rules.hot_dice == "must"
        bank = turn.allowed(banked - self.farkle, stakes, game.minimum, must_roll_hot=must)
        beyond = banked[-1, DICE] - self.farkle if stakes[-1] >= game.minimum else 0.0
        return turn.roll_worth(ladder, bank, beyond) + self.farkle, banked


def first_player_win(rules: Rules) -> float:
    """The first of two players' chance, for rules that are too large to solve exactly."""
    plan = make_plan(rules)
    return Estimate(new_game(["First", "Second"], rules), plan, make_race(rules, plan)).roll(
        0, DICE
    )
