"""The engine's compiled twin, for games in which nobody joins, leaves or skips."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE, FACES, rolls
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.outcomes import choices, outcomes
from farkle.strategy.simulation import tally
from farkle.strategy.simulation.compiling import helper, inlined, integer
from farkle.strategy.simulation.dice import GAMMA, MIXERS, mixed
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.turn import Ints

#: A game is a table of numbers with these rows. All but the last have a column for each seat.
SCORE, STREAK, OPENED, QUEUE, BOT, STATE = range(6)
#: The columns of the last row. `QUEUE` from `NEXT` up to `END` is the engine's `to_play`.
NUMBER, CUP, CURRENT, PHASE, NEXT, END, OFFER, OFFER_DICE, ROUND, TURNS, ROLLS = range(11)
ORDINARY, CLOSING, OVER = range(3)
OTHERS, EVERYONE, FINISH_ROUND, NO_ROUND = range(4)
#: `Table.penalty` when the score goes back to 0.
ALL = -1
FARKLE = -1
NOBODY = -(10**15)

_GAMMA, _FIRST_MIXER, _SECOND_MIXER = map(np.uint64, (GAMMA, *MIXERS))
_WAYS = 6 ** np.arange(DICE + 1, dtype=np.uint64)


class Table(NamedTuple):
    """The rules as numbers, and what every game of a run has in common."""

    players: int
    seed: np.uint64
    most_turns: int
    target: int
    min_bank: int
    min_opening: int
    penalty: int
    streak: int
    piggyback: bool
    must_roll_hot: bool
    final_round: int
    playoff: bool
    #: The class of each roll, or `FARKLE`, by [dice, way of falling].
    classes: NDArray[np.int16]
    #: As in `Outcomes`, but in points.
    first_choice: Ints
    points: Ints
    left: Ints


def new_table(rules: Rules, players: int, seed: int, most_turns: int) -> Table:
    every = outcomes(rules)
    return Table(
        players,
        np.uint64(mixed(seed)),
        most_turns,
        rules.target,
        rules.min_bank,
        max(rules.min_bank, rules.min_opening),
        ALL if rules.farkle_penalty == "all" else rules.farkle_penalty,
        rules.farkle_streak,
        rules.piggyback,
        rules.hot_dice == "must",
        ("others", "everyone", "finish-round", "none").index(rules.final_round),
        rules.tie == "playoff",
        _classes(rules),
        every.first_choice.copy(),
        every.points * STEP,
        every.left.copy(),
    )


def _classes(rules: Rules) -> NDArray[np.int16]:
    every = outcomes(rules)
    classes = np.full((DICE + 1, 6**DICE), FARKLE, np.int16)
    for dice in range(1, DICE + 1):
        numbered = enumerate(every.classes(dice), int(every.first_class[dice]))
        by_choices = {offered: number for number, (_, offered) in numbered}
        by_roll = {roll: by_choices.get(choices(roll, rules), FARKLE) for roll, _ in rolls(dice)}
        ways = product(FACES, repeat=dice)
        classes[dice, : 6**dice] = [by_roll[tuple(sorted(way))] for way in ways]
    return classes


def new_games(table: Table, count: int) -> Ints:
    return np.zeros((count, STATE + 1, max(table.players, ROLLS + 1)), np.int64)


@inlined
def _mixed(number: np.uint64) -> np.uint64:
    number = (number ^ number >> np.uint64(30)) * _FIRST_MIXER
    number = (number ^ number >> np.uint64(27)) * _SECOND_MIXER
    return number ^ number >> np.uint64(31)


@helper
def begin(table: Table, game: Ints, number: int) -> None:
    """The line-up moves on by a seat with each game."""
    for row in range(game.shape[0]):
        for column in range(game.shape[1]):
            game[row, column] = 0
    for seat in range(table.players):
        game[BOT, seat] = (seat + number) % table.players
    game[STATE, NUMBER], game[STATE, ROUND] = number, 1
    game[STATE, CUP] = _mixed(table.seed + np.uint64(number) * _GAMMA)


@inlined
def throw(table: Table, game: Ints, dice: int) -> int:
    """The class of the next roll."""
    state = np.uint64(game[STATE, CUP]) + _GAMMA
    game[STATE, CUP] = state
    game[STATE, ROLLS] += 1
    way = (_mixed(state) >> np.uint64(16)) * _WAYS[np.uint64(dice)] >> np.uint64(48)
    return integer(table.classes[np.uint64(dice), way])


@inlined
def playing(table: Table, game: Ints) -> bool:
    return bool(game[STATE, PHASE] != OVER and game[STATE, TURNS] < table.most_turns)


@inlined
def minimum(table: Table, game: Ints, seat: int) -> int:
    return table.min_bank if game[OPENED, seat] else table.min_opening


@inlined
def best_rival(table: Table, game: Ints) -> int:
    best = NOBODY
    for seat in range(table.players):
        if seat != game[STATE, CURRENT]:
            best = max(best, game[SCORE, seat])
    return best


@inlined
def after_farkle(table: Table, game: Ints) -> tuple[int, int]:
    """The current player's score and streak."""
    me = game[STATE, CURRENT]
    if not table.penalty:
        return game[SCORE, me], 0
    if game[STREAK, me] + 1 < table.streak:
        return game[SCORE, me], game[STREAK, me] + 1
    return 0 if table.penalty == ALL else game[SCORE, me] - table.penalty, 0


@helper
def queue_final_round(table: Table, game: Ints) -> None:
    """List who would still play if the current player reached the target."""
    me, count = game[STATE, CURRENT], 0
    if table.final_round == OTHERS:
        count = table.players - 1
    elif table.final_round == EVERYONE:
        count = table.players
    elif table.final_round == FINISH_ROUND:
        count = table.players - 1 - me
    for place in range(count):
        game[QUEUE, place] = (me + 1 + place) % table.players
    game[STATE, NEXT], game[STATE, END] = 0, count


@inlined
def end_turn(table: Table, game: Ints, points: int, dice: int) -> None:
    """Bank these points with these dice left; no points is a farkle."""
    me = game[STATE, CURRENT]
    game[STATE, TURNS] += 1
    game[STATE, OFFER] = points if table.piggyback and dice < DICE and table.players > 1 else 0
    game[STATE, OFFER_DICE] = dice
    if points:
        game[SCORE, me] += points
        game[STREAK, me], game[OPENED, me] = 0, 1
        if game[STATE, PHASE] == ORDINARY and game[SCORE, me] >= table.target:
            game[STATE, PHASE] = CLOSING
            queue_final_round(table, game)
    else:
        game[SCORE, me], game[STREAK, me] = after_farkle(table, game)
    following = me + 1 if me + 1 < table.players else 0
    if game[STATE, PHASE] == CLOSING:
        if game[STATE, NEXT] < game[STATE, END]:
            following = game[QUEUE, game[STATE, NEXT]]
            game[STATE, NEXT] += 1
        elif _judged(table, game):
            return
    game[STATE, ROUND] += following <= me
    game[STATE, CURRENT] = following


@helper
def _judged(table: Table, game: Ints) -> bool:
    """End the game or start a playoff, unless nobody is at the target. `QUEUE` gets the leaders."""
    best = max(best_rival(table, game), game[SCORE, game[STATE, CURRENT]])
    if best < table.target:
        game[STATE, PHASE] = ORDINARY
        return False
    leaders = 0
    for seat in range(table.players):
        if game[SCORE, seat] == best:
            game[QUEUE, leaders] = seat
            leaders += 1
    game[STATE, NEXT], game[STATE, END], game[STATE, OFFER] = 1, leaders, 0
    if leaders > 1 and table.playoff:
        game[STATE, CURRENT] = game[QUEUE, 0]
        game[STATE, ROUND] += 1
    else:
        game[STATE, PHASE] = OVER
    return True


@helper
def copy(game: Ints, into: Ints) -> None:
    for row in range(game.shape[0]):
        for column in range(game.shape[1]):
            into[row, column] = game[row, column]


@helper
def count(game: Ints, results: Tally, log: Ints) -> None:
    """Add a game to the tally, and copy it to the log if that reaches its number."""
    if game[STATE, NUMBER] < len(log):
        copy(game, log[game[STATE, NUMBER]])
    if game[STATE, PHASE] != OVER:
        results.totals[tally.CUT_OFF] += 1
        return
    winners = game[STATE, END]
    for place in range(winners):
        results.by_seat[game[QUEUE, place], winners] += 1
        results.by_bot[game[BOT, game[QUEUE, place]], winners] += 1
    results.totals[tally.FINISHED] += 1
    results.totals[tally.ROUNDS] += game[STATE, ROUND]
    results.totals[tally.TURNS] += game[STATE, TURNS]
    results.totals[tally.ROLLS] += game[STATE, ROLLS]
