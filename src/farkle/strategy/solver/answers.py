"""Reading the chance to win of any position from the solved tables."""

from functools import lru_cache

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.play.game import Game, Player
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.outcomes import choices, outcomes
from farkle.strategy.solver import positions
from farkle.strategy.solver.numbers import Number
from farkle.strategy.solver.positions import CLOSING, FORBIDDEN, LAST, ORDINARY, Position, Side
from farkle.strategy.solver.tables import ALL, Tables
from farkle.strategy.solver.turn import Floats, roll_values

#: One rebuilt table serves this many steps of turn points, which is all of most turns.
_PAGE = 64
#: An error in one answer does not pile up over a game as the solver's do, so more can be ignored.
_LENIENCE = 25
_OFFERED_DICE = np.arange(1, DICE)


class Duel:
    """A solved two-player game. A chance is that of the current player, a tie counting half."""

    def __init__(self, rules: Rules, tables: Tables) -> None:
        self.rules = rules
        self.tables = tables
        # Not a method, so that the cache does not keep a dropped duel's tables alive.
        self._page = lru_cache(maxsize=64)(lambda *key: _rebuild(rules, tables, *key))

    @property
    def first_player_win(self) -> float:
        nothing = Side(0, 0, 0)
        return float(positions.stored(self.tables, Position(ORDINARY, 0, 0, nothing, nothing)))

    def covers(self, game: Game) -> bool:
        """Whether two are playing, and the chances in this position are exact."""
        if game.rules != self.rules or len(game.playing) != 2:
            return False
        if game.over:
            return True
        plan, position = self.tables.plan, self._position(game)
        me, them = position.me, position.them
        if game.last_round:
            return plan.penalty != ALL or min(me.score, them.score) >= 0
        if not (self._holds(me) and self._holds(them)):
            return False
        points = max(game.turn.points, game.turn.offer.points if game.turn.offer else 0) // STEP
        if plan.penalty > 0 and max(me.score + points, them.score) >= plan.target + plan.overshoot:
            return False
        # Only leaving, returning and adjusting break these.
        if position.phase == CLOSING:
            return bool(them.score >= plan.target)
        return bool(max(me.score, them.score) >= plan.target) == (position.phase == LAST)

    def chance(self, game: Game) -> float:
        """The chance to win with best play from here.

        A two-player position that `covers` refuses gets the answer of the nearest that is solved.
        """
        turn = game.turn
        if game.over:
            return (turn.player in game.winners) / len(game.winners)
        position, points = self._position(game), turn.points // STEP
        if turn.stage == "rolled":
            offered = choices(turn.faces, self.rules)
            return max(self._best(position, points + more, left) for more, left in offered)
        if turn.stage == "kept":
            return self._best(position, points, turn.dice_left)
        if turn.offer:
            return self._offered(position, turn.offer.points // STEP, turn.offer.dice)
        return self.roll_chance(game)

    def roll_chance(self, game: Game) -> float:
        """The chance to win by rolling now; with an offer open, by rolling six fresh dice."""
        position = self._position(game)
        if game.turn.stage == "start":
            return self._fresh(position)
        return self._roll(position, game.turn.points // STEP, game.turn.dice_left)

    def bank_chance(self, game: Game) -> float:
        """The chance to win by banking the turn's points now, which the rules must allow."""
        totals = np.array([game.turn.points // STEP])
        banks = _banks(self.tables, _within(self.tables, self._position(game)), totals)
        return _clipped(banks[0, game.turn.dice_left - 1])

    def _position(self, game: Game) -> Position:
        first, second = game.playing
        seat = int(game.turn.player == second.id)
        me, them = (second, first) if seat else (first, second)
        phase = ORDINARY if game.ending is None else CLOSING if game.to_play else LAST
        sides = (self._side(player, phase) for player in (me, them))
        return Position(phase, seat, int(game.last_round), *sides)

    def _side(self, player: Player, phase: int) -> Side:
        plan, score = self.tables.plan, player.score // STEP
        if phase == ORDINARY:
            # One step out is enough for `covers` to see, and `_within` takes it back.
            score = min(max(score, plan.lowest - 1), plan.target)
        return Side(score, min(player.streak, plan.streaks - 1), int(player.opened or score > 0))

    def _holds(self, side: Side) -> bool:
        plan = self.tables.plan
        between_levels = plan.unopened and not side.opened and side.score % max(plan.penalty, 1)
        return side.score >= plan.lowest_exact and not between_levels

    def _fresh(self, position: Position) -> float:
        if position.phase == CLOSING:
            return self._roll(position, 0, DICE)
        return _clipped(positions.starting(self.tables, position))

    def _offered(self, position: Position, points: int, dice: int) -> float:
        plan, them, fresh = self.tables.plan, position.them, self._fresh(position)
        # The offer may be from someone who has since left, and then it is not in the tables.
        is_theirs = them.opened and not them.streak and them.score - points >= plan.lowest
        if position.phase == ORDINARY and is_theirs and them.score < plan.target:
            return _clipped(positions.adopting(self.tables, position, fresh, points, dice))
        return max(fresh, self._roll(position, points, dice))

    def _roll(self, position: Position, points: int, dice: int) -> float:
        rolls, _ = self._page(position, points // _PAGE)
        return _clipped(rolls[points % _PAGE, dice - 1])

    def _best(self, position: Position, points: int, dice: int) -> float:
        _, best = self._page(position, points // _PAGE)
        return _clipped(best[points % _PAGE, dice - 1])


def _clipped(chance: Number) -> float:
    """Rounding can carry a certainty a hair past 0 or 1."""
    return min(max(float(chance), 0.0), 1.0)


def _within(tables: Tables, position: Position) -> Position:
    """The nearest position whose mover's score is in the tables."""
    if position.phase != ORDINARY:
        return position
    score = min(max(position.me.score, tables.plan.lowest), tables.plan.target - 1)
    return position._replace(me=position.me._replace(score=score))


def _rebuild(rules: Rules, tables: Tables, position: Position, page: int) -> tuple[Floats, Floats]:
    """One page of a turn's table: the chance by rolling, and by the better of that and banking."""
    plan, table = tables.plan, outcomes(rules)
    position = _within(tables, position)
    farkle = 1 - float(positions.starting(tables, positions.after_farkle(plan, position)))
    rows = _PAGE + plan.horizon
    values = _banks(tables, position, page * _PAGE + np.arange(rows + plan.largest_keep))
    if plan.must_roll:
        values[:rows, -1] = FORBIDDEN
    values -= farkle
    most_gained = (1 - table.farkle[1:]) * (1 - farkle) - values[_PAGE:rows]
    worth_rolling = np.flatnonzero(most_gained.max(axis=1) > _LENIENCE * tables.slack[:-1])
    rolls = roll_values(table, values, _PAGE + int(worth_rolling.max(initial=-1)) + 1)
    return rolls[:_PAGE] + farkle, values[:_PAGE] + farkle


def _banks(tables: Tables, position: Position, totals: Number) -> Floats:
    """The chance to win by banking each of these totals, by dice left less one."""
    plan = tables.plan
    banks = np.full((len(totals), DICE), FORBIDDEN)
    allowed = totals >= positions.minimum(plan, position.me)
    decides = totals >= positions.decisive(plan, position)
    for is_decisive in (False, True):
        rows = allowed & (decides == is_decisive)
        points = totals[rows, None]
        if len(points):
            theirs = positions.after_bank(plan, position, points, is_decisive)
            fresh = positions.starting(tables, theirs)
            banks[rows] = 1 - fresh
            if plan.piggyback:
                banks[rows, :-1] = 1 - positions.adopting(
                    tables, theirs, fresh, points, _OFFERED_DICE
                )
    return banks
