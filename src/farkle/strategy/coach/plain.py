"""A rule of thumb that knows no setting: it looks one roll ahead, by playing it in the engine.

It serves until the tables are ready, and under rules that the model does not cover.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from farkle.engine.dice import FACES, rolls
from farkle.engine.play import moves
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.play import play
from farkle.engine.rules.rules import Rules
from farkle.strategy.coach.options import Option


class NextRoll(NamedTuple):
    farkle: float
    #: The mean points of the largest keep, a farkle counting as none.
    gain: float


@lru_cache(maxsize=256)
def next_roll(rules: Rules, dice: int) -> NextRoll:
    start = new_game(["Player"], rules)
    start = replace(start, turn=replace(start.turn, dice_left=dice))
    farkles = gain = 0
    for faces, ways in rolls(dice):
        after = play(start, moves.Roll(faces)).game
        if after.keeps:
            gain += ways * after.keeps[0].points
        elif not after.over:
            farkles += ways
    return NextRoll(farkles / len(FACES) ** dice, gain / len(FACES) ** dice)


def best(game: Game, ways: Sequence[Option]) -> Option:
    return ways[0] if len(ways) == 1 else max(ways, key=lambda way: _worth(game, way))


def _worth(game: Game, option: Option) -> tuple[int, float]:
    """First whether it wins the game or gives it up, then its points."""
    if option.then == "farkle":
        return -2, -option.points
    if option.then != "bank":
        roll = next_roll(game.rules, option.dice)
        return 0, (1 - roll.farkle) * option.points + roll.gain
    kept = play(game, moves.KeepDice(option.keep)).game if option.keep else game
    after = play(kept, moves.Bank()).game
    score, to_beat = after.players[game.turn.player].score, game.to_beat
    if after.over:
        verdict = 1 if game.turn.player in after.winners else -1
    else:
        verdict = -1 if to_beat is not None and score < to_beat else 0
    return verdict, score - game.current.score
