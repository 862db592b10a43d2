"""The compiled loop that rolls the dice. The model makes the moves, and `by_points` picks them.

Many games are under way at once. Each goes on until an expert has a choice, and then waits with
its options listed until Python has filled in their chances.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.strategy.bots import Style
from farkle.strategy.compiling import compiled, helper, inline_all, inlined
from farkle.strategy.estimate import by_points
from farkle.strategy.estimate.by_points import BANK, DICE, OVER, POINTS, ROLL, THEN, Aim
from farkle.strategy.estimate.turn_tables import TurnTables
from farkle.strategy.model import endings, positions, turns
from farkle.strategy.model.arrays import Floats, Ints
from farkle.strategy.model.positions import OFFER_DICE, OFFER_POINTS, PHASE, SEAT
from farkle.strategy.model.rolls import FARKLE, WIN, Outcomes
from farkle.strategy.simulation.dice import GAMMA, MIXERS
from farkle.strategy.simulation.tally import Tally, count_game

inline_all(by_points)
inlined(count_game)

#: The columns of `OpenGames.counters`. `NUMBER` is `IDLE` where no game is under way.
NUMBER, DICE_STATE, TURNS, ROLLS = range(4)
IDLE = -1
#: The columns of `RunSetup.bots`: a `Style`, whether it plays to win, and which kind of bot it is.
CAUTION, AMBITION, MINDS_PENALTY, PLAYS_TO_WIN, KIND = range(5)
#: Choices by points are remembered for stakes below this.
REMEMBERED_STAKES = 64

_GAMMA, _FIRST_MIXER, _SECOND_MIXER = map(np.uint64, (GAMMA, *MIXERS))
_WAYS = 6 ** np.arange(7, dtype=np.uint64)


class RunSetup(NamedTuple):
    """What every game of a run has in common."""

    tables: TurnTables
    outcomes: Outcomes
    #: As `classes_by_way` gives them.
    classes: NDArray[np.int16]
    bots: Floats
    start: Ints
    seed: np.uint64
    most_turns: int


class OpenGames(NamedTuple):
    """The games under way on one thread, a row for each."""

    positions: Ints
    counters: NDArray[np.int64]
    #: The options of a waiting expert, their chances, and how many there are; or else 0.
    options: Ints
    chances: Floats
    counts: Ints
    #: The numbers of the next game to begin, and of the first that is not to be.
    numbers: NDArray[np.int64]
    #: Choices made before, by [kind, opened, stake, class of roll]; 0 if there is none.
    remembered: NDArray[np.int32]
    #: For the first so many games, the position after each turn. The last row is the latest.
    log: Ints


@compiled
def play_on(setup: RunSetup, games: OpenGames, results: Tally) -> None:
    """Play until every game is over, or waits for an expert's chances."""
    _play_on(setup, games, results)


@helper
def _play_on(setup: RunSetup, games: OpenGames, results: Tally) -> None:
    """Apart from `play_on`, where references to the arrays would be counted."""
    for row in range(len(games.positions)):
        position, counters = games.positions[row], games.counters[row]
        options, chances = games.options[row], games.chances[row]
        count, players = games.counts[row], len(setup.bots)
        while counters[NUMBER] != IDLE or games.numbers[0] < games.numbers[1]:
            if counters[NUMBER] == IDLE:
                _begin(setup.start, setup.seed, position, counters, games.numbers[0])
                games.numbers[0] += 1
            # The line-up moves on by a seat with each game.
            number, shift = counters[NUMBER], counters[NUMBER] % players
            while position[PHASE] != endings.OVER and counters[TURNS] < setup.most_turns:
                bot = position[SEAT] + shift
                bot -= players * (bot >= players)
                count = _play_turn(setup, games, bot, position, counters, options, chances, count)
                if count:
                    break
                if number < len(games.log):
                    _copy(position, games.log[number, min(counters[TURNS], games.log.shape[1] - 1)])
                counters[TURNS] += 1
            if count:
                break
            count_game(results, position, number, counters[TURNS], counters[ROLLS])
            counters[NUMBER] = IDLE
        games.counts[row] = count


@inlined
def _play_turn(
    setup: RunSetup,
    games: OpenGames,
    bot: int,
    position: Ints,
    counters: NDArray[np.int64],
    options: Ints,
    chances: Floats,
    count: int,
) -> int:
    """Begin a turn, or take one up among so many options. Returns how many are left waiting."""
    tables, model, bots = setup.tables, setup.tables.model, setup.bots
    style = Style(bots[bot, CAUTION], bots[bot, AMBITION], bots[bot, MINDS_PENALTY] > 0)
    aim, waits = by_points.take_aim(tables, style, position), bots[bot, PLAYS_TO_WIN] > 0
    # Nearly all turns are alike to a bot that plays for points, so it chooses only once.
    usual = not (style.minds_penalty or aim.needed or by_points.is_finishing(tables, aim))
    usual, kind = usual and aim.goal < aim.winning, int(bots[bot, KIND])
    stake, dice, then, rolled, remember = 0, model.dice, ROLL, 0, False
    if not count and position[OFFER_POINTS]:
        _set(options, 0, stake, dice, ROLL)
        _set(options, 1, position[OFFER_POINTS], position[OFFER_DICE], ROLL)
        count = 2
        if waits:
            return count
    while True:
        if count:
            best = by_points.choose(tables, aim, options, chances, count)
            for place in range(count):
                chances[place] = 0
            dice, then, count = options[best, DICE], options[best, THEN], 0
            if remember:
                choice = options[best, POINTS] << 4 | dice << 1 | then
                games.remembered[kind, aim.opened, stake, rolled] = choice
            stake = options[best, POINTS]
        if then != ROLL:
            break
        rolled = setup.classes[np.uint64(dice), _throw(counters, dice)]
        if rolled in (FARKLE, WIN):
            break
        remember = usual and stake < REMEMBERED_STAKES
        remember &= stake + setup.outcomes.points[setup.outcomes.first_keep[rolled]] < aim.winning
        choice = games.remembered[kind, aim.opened, stake, rolled] if remember else 0
        if choice:
            stake, dice, then = choice >> 4, choice >> 1 & 7, choice & 1
        else:
            count = _list_options(setup, position, aim, stake, rolled, options)
            if waits and count > 1:
                return count
    if then == BANK:
        positions.bank(model, position, stake, dice)
    elif then == OVER:
        positions.go_over(model, position, stake)
    elif rolled == WIN:
        positions.win_at_once(position)
    else:
        positions.farkle(model, position)
    return 0


@inlined
def _list_options(
    setup: RunSetup, position: Ints, aim: Aim, stake: int, rolled: int, options: Ints
) -> int:
    table, me, count = setup.outcomes, positions.player_at(position, position[SEAT]), 0
    for keep in range(table.first_keep[rolled], table.first_keep[rolled + 1]):
        points, dice = stake + table.points[keep], table.left[keep]
        if turns.may_bank(setup.tables.model, me, aim.limit, points, dice):
            _set(options, count, points, dice, BANK)
            count += 1
        _set(options, count, points, dice, OVER if points > aim.limit else ROLL)
        count += 1
    return count


@inlined
def _set(options: Ints, place: int, points: int, dice: int, then: int) -> None:
    options[place, POINTS], options[place, DICE], options[place, THEN] = points, dice, then


@inlined
def _mixed(number: np.uint64) -> np.uint64:
    number = (number ^ number >> np.uint64(30)) * _FIRST_MIXER
    number = (number ^ number >> np.uint64(27)) * _SECOND_MIXER
    return number ^ number >> np.uint64(31)


@inlined
def _throw(counters: NDArray[np.int64], dice: int) -> np.uint64:
    """The faces, as a number in base 6."""
    state = np.uint64(counters[DICE_STATE]) + _GAMMA
    counters[DICE_STATE] = state
    counters[ROLLS] += 1
    return np.uint64((_mixed(state) >> np.uint64(16)) * _WAYS[np.uint64(dice)] >> np.uint64(48))


@inlined
def _copy(position: Ints, into: Ints) -> None:
    for place in range(len(position)):
        into[place] = position[place]


@helper
def _begin(
    start: Ints, seed: np.uint64, position: Ints, counters: NDArray[np.int64], number: int
) -> None:
    _copy(start, position)
    counters[NUMBER], counters[TURNS], counters[ROLLS] = number, 0, 0
    counters[DICE_STATE] = _mixed(seed + np.uint64(number) * _GAMMA)
