"""Repeatable dice. Each game has a stream of its own, so threads and batches change nothing.

The generator is SplitMix64. `game_loop` has the same in 64-bit numbers.
"""

from farkle.engine.dice import Dice

GAMMA = 0x9E3779B97F4A7C15
MIXERS = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_BITS = (1 << 64) - 1


def mixed(number: int) -> int:
    number &= _BITS
    number = (number ^ number >> 30) * MIXERS[0] & _BITS
    number = (number ^ number >> 27) * MIXERS[1] & _BITS
    return number ^ number >> 31


class GameDice:
    """The dice of one game."""

    def __init__(self, seed: int, game: int) -> None:
        self._state = mixed(mixed(seed) + game * GAMMA)

    def throw(self, dice: int) -> Dice:
        self._state += GAMMA
        way = (mixed(self._state) >> 16) * 6**dice >> 48
        return tuple(way // 6**place % 6 + 1 for place in range(dice))
