"""The game of a date, whose dice are the same for everyone."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from farkle.engine.dice import Dice
from farkle.engine.errors import IllegalMove
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.moves import Bank, KeepDice, Move, Roll
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, steps
from farkle.engine.rules.presets import preset
from farkle.language.messages import say
from farkle.strategy import jobs
from farkle.strategy.bots import BOTS

PRESET = "ten-rounds"
RULES = preset(PRESET)


def faces(date: str, round: int, roll: int) -> Dice:
    """Six faces, of which a roll of fewer dice takes the first. Editions must agree on these."""
    digest = hashlib.sha256(f"farkle {date} {round} {roll}".encode()).digest()
    return tuple(int.from_bytes(digest) // 6**place % 6 + 1 for place in range(6))


def record_of(name: str, moves: Sequence[str] = ()) -> Record:
    return Record((name,), RULES, tuple(moves))


class Playing:
    """A game of one date, carried on from its record."""

    def __init__(self, date: str, record: Record) -> None:
        self.date, self.record = date, record
        self.game: Game = new_game(record.players, record.rules)
        self._rolls = 0
        for step in steps(record):
            self._follow(step.move, step.after)

    def make(self, move: Move) -> None:
        if not isinstance(move, KeepDice | Bank) and move != Roll():
            why = say("In today's ten you can only roll, keep and bank.")
            raise IllegalMove(str(move), why, "screen_dice")
        # A roll that is about to be refused gets no dice, or the refusal would show them.
        if move == Roll() and self.game.turn.stage != "rolled" and not self.game.over:
            thrown = faces(self.date, self.game.round, self._rolls + 1)
            move = Roll(thrown[: self.game.turn.dice_left])
        self._follow(move, play(self.game, move).game)
        self.record = replace(self.record, moves=(*self.record.moves, str(move)))

    def _follow(self, move: Move, after: Game) -> None:
        self._rolls = self._rolls + isinstance(move, Roll) if after.round == self.game.round else 0
        self.game = after


def experts_game(date: str) -> Record:
    """A job for the runner. The expert does not know what the dice will be."""
    coach, playing = jobs.estimating(RULES, alone=True), Playing(date, record_of("Expert"))
    while not playing.game.over:
        playing.make(coach.move(BOTS["expert"], playing.game))
    return playing.record
