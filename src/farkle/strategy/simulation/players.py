"""The compiled twins of `options.py` and `points.py`, and games between bots that go by points."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.engine.rules.settings import STEP
from farkle.strategy.bots import BotKind
from farkle.strategy.coach.options import LEVEL
from farkle.strategy.coach.points import NEVER, WINS, in_points
from farkle.strategy.estimate.plan import HEIGHT, Plan
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiling import compiled, helper, inlined, integer
from farkle.strategy.simulation.table import BOT, CURRENT, OFFER, OFFER_DICE, PHASE, STATE, Table
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.turn import Floats, Ints

#: The columns of `Bots.tempers`.
DREAD, GREED, MINDS_PENALTY, PLAYS_TO_WIN, KIND = range(5)
#: Choices in ordinary turns are remembered for stakes below this.
_HABIT_POINTS = 64 * STEP


class Bots(NamedTuple):
    """The line-up and its `Plan`. Each thread needs its own."""

    tempers: Ints
    unit: int
    gain: Floats
    reach: Floats
    #: Choices made before, by [kind, opened, stake in steps, class]; 0 if there is none.
    habits: NDArray[np.int32]


def new_bots(kinds: Sequence[BotKind], plan: Plan, table: Table) -> Bots:
    distinct = list(dict.fromkeys(kinds))
    tempers = [
        (
            in_points(kind.temper.dread * plan.mean),
            in_points(kind.temper.greed * plan.mean),
            kind.temper.minds_penalty,
            kind.plays_to_win,
            distinct.index(kind),
        )
        for kind in kinds
    ]
    habits = np.zeros((len(distinct), 2, _HABIT_POINTS // STEP, len(table.first_choice)), np.int32)
    return Bots(np.array(tempers, np.int64), plan.ladder.unit, plan.gain, plan.reach, habits)


class Aim(NamedTuple):
    """What `ByPoints` knows of a turn."""

    opened: int
    minimum: int
    goal: int
    winning: int
    dread: int


@inlined
def take_aim(table: Table, bots: Bots, game: Ints) -> Aim:
    me = game[STATE, CURRENT]
    bot, score, needed, winning = game[BOT, me], game[t.SCORE, me], 0, NEVER
    if game[STATE, PHASE] == t.CLOSING:
        best = t.best_rival(table, game)
        if best >= table.target:
            needed = max(best - score, 0)
        if game[STATE, t.NEXT] == game[STATE, t.END]:
            winning = max(best + STEP, table.target) - score
    elif (
        table.players == 1
        or table.final_round == t.NO_ROUND
        or (table.final_round == t.FINISH_ROUND and me == table.players - 1)
    ):
        winning = table.target - score
    dread = bots.tempers[bot, DREAD]
    if bots.tempers[bot, MINDS_PENALTY]:
        dread += max(score - t.after_farkle(table, game)[0], 0)
    least = t.minimum(table, game, me)
    goal = max(least, needed if needed else min(bots.tempers[bot, GREED], winning))
    return Aim(game[t.OPENED, me], least, goal, winning, dread)


@inlined
def by_points(bots: Bots, aim: Aim, points: int, dice: int, banks: int) -> float:
    if banks:
        if points < aim.goal:
            return -WINS
        return points + WINS if points >= aim.winning else float(points)
    if points < aim.goal and (aim.dread > 0 or aim.goal > aim.minimum):
        rungs = min(-((points - aim.goal) // bots.unit), HEIGHT - 1)
        return float(bots.reach[rungs, dice] * (aim.goal + aim.dread) - aim.dread)
    rung = min((points + aim.dread) // bots.unit, HEIGHT - 1)
    return float(points + aim.dread + bots.gain[aim.opened, rung, dice] - aim.dread)


def chooser(worth: Callable[[Any, int, int, int], float]) -> Callable[..., tuple[int, int]]:
    """The choice of a player who goes by `worth(mind, points, dice, banks)`, then by points."""

    @helper
    def choose(
        table: Table, bots: Bots, aim: Aim, mind: Any, stake: int, rolled: int
    ) -> tuple[int, int]:
        """Which of this class's keeps to take, and whether to bank after it."""
        top, most, chosen = -np.inf, -np.inf, (0, 0)
        for deciding in range(2):
            for keep in range(table.first_choice[rolled], table.first_choice[rolled + 1]):
                points, dice = stake + table.points[keep], table.left[keep]
                refused = points < aim.minimum or (dice == DICE and table.must_roll_hot)
                for banks in range(0 if refused else 1, -1, -1):
                    value = worth(mind, points, dice, banks)
                    top = max(top, value)
                    if deciding and value >= top - LEVEL:
                        second = by_points(bots, aim, points, dice, banks)
                        if second > most:
                            most, chosen = second, (keep, banks)
        return chosen

    return choose


def turn_player(worth: Callable[[Any, int, int, int], float]) -> Callable[..., None]:
    """A whole turn of the same player."""
    choose = chooser(worth)

    @helper
    def play_turn(table: Table, bots: Bots, game: Ints, mind: Any) -> None:
        aim, points, dice = take_aim(table, bots, game), integer(0), integer(DICE)
        if game[STATE, OFFER]:
            offer = game[STATE, OFFER], game[STATE, OFFER_DICE]
            edge = worth(mind, *offer, integer(0)) - worth(mind, points, dice, integer(0))
            if edge > LEVEL or (edge >= -LEVEL and _adopts(bots, aim, game)):
                points, dice = offer
        while True:
            rolled = t.throw(table, game, dice)
            if rolled == t.FARKLE:
                break
            keep, banks = choose(table, bots, aim, mind, points, rolled)
            points, dice = points + table.points[keep], table.left[keep]
            if banks:
                break
        t.end_turn(table, game, 0 if rolled == t.FARKLE else points, dice)

    return play_turn


@inlined
def _adopts(bots: Bots, aim: Aim, game: Ints) -> bool:
    adopted = by_points(bots, aim, game[STATE, OFFER], game[STATE, OFFER_DICE], integer(0))
    return adopted > by_points(bots, aim, integer(0), integer(DICE), integer(0))


@inlined
def _indifferent(mind: int, points: int, dice: int, banks: int) -> float:
    return 0.0


_choose_by_points = chooser(_indifferent)


@inlined
def play_for_points(table: Table, bots: Bots, game: Ints) -> None:
    """One turn. Nearly all are alike, so their choices are made once and then looked up."""
    aim, points, dice = take_aim(table, bots, game), integer(0), integer(DICE)
    bot = game[BOT, game[STATE, CURRENT]]
    usual = game[STATE, PHASE] == t.ORDINARY and aim.dread == bots.tempers[bot, DREAD]
    habits = bots.habits[bots.tempers[bot, KIND], aim.opened]
    if game[STATE, OFFER] and _adopts(bots, aim, game):
        points, dice = game[STATE, OFFER], game[STATE, OFFER_DICE]
    while True:
        rolled = t.throw(table, game, dice)
        if rolled == t.FARKLE:
            break
        habitual = usual and points < _HABIT_POINTS
        if aim.winning != NEVER:
            most = points + table.points[table.first_choice[rolled]]
            habitual &= max(most, bots.tempers[bot, GREED]) < aim.winning
        place = np.uint64(points) // np.uint64(STEP), np.uint64(rolled)
        choice = integer(habits[place]) if habitual else 0
        if not choice:
            keep, banks = _choose_by_points(table, bots, aim, integer(0), points, rolled)
            choice = table.points[keep] // STEP << 4 | table.left[keep] << 1 | banks
            if habitual:
                habits[place] = choice
        points, dice = points + (choice >> 4) * STEP, choice >> 1 & 7
        if choice & 1:
            break
    t.end_turn(table, game, 0 if rolled == t.FARKLE else points, dice)


@helper
def play_until_expert(table: Table, bots: Bots, game: Ints) -> bool:
    """Whether it is now the turn of a bot that plays to win; otherwise the game is done."""
    while t.playing(table, game):
        if bots.tempers[game[BOT, game[STATE, CURRENT]], PLAYS_TO_WIN]:
            return True
        play_for_points(table, bots, game)
    return False


@compiled
def play_games(
    table: Table, bots: Bots, games: Ints, first: int, last: int, tally: Tally, log: Ints
) -> None:
    for number in range(first, last):
        t.begin(table, games[0], number)
        play_until_expert(table, bots, games[0])
        t.count(games[0], tally, log)
