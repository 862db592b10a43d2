"""Reading the chance to win of any position from the solved tables, with NumPy alone."""

from functools import lru_cache

import numpy as np

from farkle.engine.play.game import Game
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.model import turns
from farkle.strategy.model.arrays import Floats, Ints, Number
from farkle.strategy.model.endings import ORDINARY, first_turn, is_last_turn
from farkle.strategy.model.positions import progress_of, state_of
from farkle.strategy.model.rolls import keep_values, outcomes
from farkle.strategy.model.settings import ALL, FAR
from farkle.strategy.model.turns import PlayerState
from farkle.strategy.one_turn import bankable, roll_values
from farkle.strategy.solver import chances
from farkle.strategy.solver.budget import slack
from farkle.strategy.solver.layout import Position, Tables

#: One rebuilt table serves this many steps of turn points, which is all of most turns.
_PAGE = 64
#: An error in one answer does not pile up over a game as the solver's do, so more can be ignored.
_LENIENCE = 25


class Solution:
    """A solved two-player game. A chance is that of the current player, a tie counting half."""

    def __init__(self, rules: Rules, tables: Tables) -> None:
        self.rules = rules
        self.tables = tables
        # Not a method, so that the cache does not keep a dropped solution's tables alive.
        self._page = lru_cache(maxsize=64)(lambda *key: _rebuild(rules, tables, *key))

    @property
    def first_player_win(self) -> float:
        start = Position(
            first_turn(self.tables.model, 2), PlayerState(0, 0, 0), PlayerState(0, 0, 0)
        )
        return float(chances.starting(self.tables, start))

    def covers(self, game: Game) -> bool:
        """Whether two are playing, and the chances in this position are exact."""
        if game.rules != self.rules or len(game.playing) != 2:
            return False
        if game.over:
            return True
        model, layout = self.tables.model, self.tables.layout
        now, me, them = _position(game)
        points = max(game.turn.points, game.turn.offer.points if game.turn.offer else 0) // STEP
        if now.last_round:
            return model.penalty != ALL or min(me.score, them.score) >= 0
        if model.rounds:
            in_range = layout.bases == 1 or min(me.score, them.score) >= 0
            return in_range and not (model.piggyback and points > layout.horizon // 2)
        if not (self._holds(me) and self._holds(them)):
            return False
        highest = max(me.score + points, them.score)
        if model.penalty > 0 and highest >= model.target + layout.target_ties:
            return False
        # Only leaving, returning and adjusting break these.
        if now.phase == ORDINARY:
            return bool(max(me.score, them.score) < model.target)
        if turns.limit(model, now, me) < FAR:
            return bool(them.score == model.target)
        return bool((them.score if now.to_play else max(me.score, them.score)) >= model.target)

    def chance(self, game: Game) -> float:
        """The chance to win with best play from here.

        A two-player position that `covers` refuses gets the answer of the nearest that is solved.
        """
        turn = game.turn
        if game.over:
            return (turn.player in game.winners) / len(game.winners)
        position, points = self._nearest(game), turn.points // STEP
        if turn.stage == "rolled":
            offered = keep_values(turn.faces, self.rules)
            return max(self._best(position, points + more, left) for more, left in offered)
        if turn.stage == "kept":
            return self._best(position, points, turn.dice_left)
        if turn.offer:
            return self._offered(position, turn.offer.points // STEP, turn.offer.dice)
        return self.roll_chance(game)

    def roll_chance(self, game: Game) -> float:
        """The chance to win by rolling now; with an offer open, by rolling fresh dice."""
        position = self._nearest(game)
        if game.turn.stage == "start":
            return self._fresh(position)
        return self._roll(position, game.turn.points // STEP, game.turn.dice_left)

    def bank_chance(self, game: Game) -> float:
        """The chance to win by banking the turn's points now, which the rules must allow."""
        banks = _banks(self.tables, self._nearest(game), np.array([game.turn.points // STEP]))
        return _clipped(banks[0, game.turn.dice_left])

    def _nearest(self, game: Game) -> Position:
        return chances.nearest(self.tables, _position(game))

    def _holds(self, player: PlayerState) -> bool:
        model, layout = self.tables.model, self.tables.layout
        between_levels = (
            layout.unopened and not player.opened and player.score % max(model.penalty, 1)
        )
        return player.score >= layout.lowest_exact and not between_levels

    def _fresh(self, position: Position) -> float:
        if position.progress.phase == ORDINARY or is_last_turn(position.progress):
            return _clipped(chances.starting(self.tables, position))
        return self._roll(position, 0, self.tables.model.dice)

    def _offered(self, position: Position, points: int, dice: int) -> float:
        model, layout = self.tables.model, self.tables.layout
        them, fresh = position.them, self._fresh(position)
        # The offer may be from someone who has since left, and then it is not in the tables.
        is_theirs = them.opened and not them.streak and them.score < model.target
        in_tables = model.rounds or them.score - points >= layout.lowest
        if position.progress.phase == ORDINARY and is_theirs and in_tables:
            offered = chances.offer_row(self.tables, position, points)
            return _clipped(chances.adopting(self.tables, position, fresh, offered, dice))
        return max(fresh, self._roll(position, points, dice))

    def _roll(self, position: Position, points: int, dice: int) -> float:
        rolls, _ = self._page(position, points // _PAGE)
        return _clipped(rolls[points % _PAGE, dice])

    def _best(self, position: Position, points: int, dice: int) -> float:
        _, best = self._page(position, points // _PAGE)
        return _clipped(best[points % _PAGE, dice])


def _position(game: Game) -> Position:
    now = progress_of(game)
    me, them = game.playing[now.seat], game.playing[1 - now.seat]
    return Position(now, state_of(game, me), state_of(game, them))


def _clipped(chance: Number) -> float:
    """Rounding can carry a certainty a hair past 0 or 1."""
    return min(max(float(chance), 0.0), 1.0)


def _rebuild(rules: Rules, tables: Tables, position: Position, page: int) -> tuple[Floats, Floats]:
    """One page of a turn's table: the chance by rolling, and by the better of that and banking."""
    model, layout, table = tables.model, tables.layout, outcomes(rules)
    farkle = float(chances.farkle_chance(tables, position))
    rows = _PAGE + layout.horizon
    totals = page * _PAGE + np.arange(rows + layout.largest_keep)
    values = _banks(tables, position, totals) - farkle
    values[rows:] = np.maximum(values[rows:], values[rows:, 1:2])  # even hot dice are banked here
    over = totals > turns.limit(model, position.progress, position.me)
    values[over] = 0
    most_gained = (1 - table.farkle[1:]) * (1 - farkle) - values[_PAGE:rows, 1:]
    ignored = _LENIENCE * slack(rules, layout)[:-1]
    worth_rolling = np.flatnonzero(most_gained.max(axis=1) > ignored)
    rolled = min(_PAGE + int(worth_rolling.max(initial=-1)) + 1, int(np.count_nonzero(~over)))
    rolls = np.zeros_like(values)
    rolls[:rolled] = roll_values(table, values, rolled, 1 - farkle)
    return rolls[:_PAGE] + farkle, values[:_PAGE] + farkle


def _banks(tables: Tables, position: Position, totals: Ints) -> Floats:
    """The chance to win by banking each of these totals, by dice left."""
    model = tables.model
    allowed = bankable(model, position.me, totals, turns.limit(model, *position[:2]))
    banks, dice = np.zeros(allowed.shape), np.arange(model.dice + 1)
    offered = dice[turns.may_adopt(model, position.them, dice) & (dice > 0)]
    reaching = totals >= chances.to_target(model, position)
    for reaches in (False, True):
        (rows,) = np.nonzero(allowed[:, 1] & (reaching == reaches))
        if len(rows):
            points = totals[rows, None]
            theirs = chances.after_bank(model, position, points, reaches)
            fresh = chances.starting(tables, theirs)
            banks[rows] = 1 - fresh
            if len(offered):
                row = chances.offer_row(tables, theirs, points)
                adopted = chances.adopting(tables, theirs, fresh, row, offered)
                banks[rows[:, None], offered] = 1 - adopted
    return np.where(allowed, banks, chances.REFUSED)
