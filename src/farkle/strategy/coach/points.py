"""Playing a turn for its points, more or less boldly."""

from typing import TYPE_CHECKING

from farkle.engine.dice import DICE
from farkle.engine.play.game import Game
from farkle.engine.rules.settings import STEP
from farkle.strategy.bots import Temper

if TYPE_CHECKING:
    from farkle.strategy.estimate.plan import Plan

#: Added to the worth of a bank that wins there and then, to outweigh any points.
WINS = 1e15
#: Far above any stake that a turn can reach.
NEVER = 10**15


class ByPoints:
    """The worth of each way on, in points. It never banks a losing score on a last turn."""

    def __init__(self, game: Game, plan: "Plan", temper: Temper) -> None:
        self._plan, self._opened, self._minimum = plan, game.current.opened, game.minimum
        self._winning = winning_bank(game)
        self._dread = in_points(temper.dread * plan.mean)
        if temper.minds_penalty:
            self._dread += penalty_at_stake(game)
        greed = min(in_points(temper.greed * plan.mean), self._winning)
        #: No smaller bank will do.
        self.goal = max(game.minimum, needed(game) or greed)

    def roll(self, points: int, dice: int) -> float:
        plan, dread = self._plan, self._dread
        if points < self.goal and (dread or self.goal > self._minimum):
            return plan.chance_to_add(self.goal - points, dice) * (self.goal + dread) - dread
        return plan.expected(points + dread, dice, opened=self._opened) - dread

    def bank(self, points: int, dice: int) -> float:
        if points < self.goal:
            return -WINS
        return points + WINS if points >= self._winning else points


class RuleOfThumb:
    """For the moment before there is a plan: take the points, and roll four dice or more."""

    def __init__(self, game: Game) -> None:
        self._needed, self._winning = needed(game), winning_bank(game)

    def roll(self, points: int, dice: int) -> float:
        return points + (1 if dice > DICE // 2 else -1) if points else STEP * DICE

    def bank(self, points: int, dice: int) -> float:
        if points < self._needed:
            return -WINS
        return points + WINS if points >= self._winning else points


def needed(game: Game) -> int:
    """On a last turn, the least bank that catches the leader; otherwise 0."""
    best = game.to_beat
    if best is None or (best < game.rules.target and not game.last_round):
        return 0
    return max(best - game.current.score, 0)


def winning_bank(game: Game) -> int:
    """The least bank that would win at once."""
    me, rules, playing = game.current, game.rules, game.playing
    if game.ending:
        last = not game.to_play
    else:
        last = (
            len(playing) == 1
            or rules.final_round == "none"
            or (rules.final_round == "finish-round" and playing[-1] is me)
        )
    if not last:
        return NEVER
    best = max((player.score for player in playing if player is not me), default=-NEVER)
    return max(best + STEP, -NEVER if game.last_round else rules.target) - me.score


def score_after_farkle(game: Game) -> tuple[int, int]:
    """The current player's score and streak if they farkled."""
    me, rules = game.current, game.rules
    if not rules.farkle_penalty:
        return me.score, 0
    if me.streak + 1 < rules.farkle_streak:
        return me.score, me.streak + 1
    return 0 if rules.farkle_penalty == "all" else me.score - rules.farkle_penalty, 0


def penalty_at_stake(game: Game) -> int:
    return max(game.current.score - score_after_farkle(game)[0], 0)


def in_points(amount: float) -> int:
    return int(amount / STEP + 0.5) * STEP
