"""Games played move by move through the engine, which any `Bot` can join."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from farkle.engine.play import moves
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.moves import Move
from farkle.engine.play.play import play
from farkle.engine.rules.rules import Rules
from farkle.strategy import own_bots
from farkle.strategy.bots import Bot
from farkle.strategy.coach.coach import Coach
from farkle.strategy.model.positions import position_of
from farkle.strategy.simulation.dice import GameDice
from farkle.strategy.simulation.tally import Tally, count_game


class BuiltIn(NamedTuple):
    kind: str
    coach: Coach

    def move(self, game: Game) -> Move:
        return self.coach.move(self.kind, game)


class PlayedGame(NamedTuple):
    game: Game
    moves: tuple[str, ...]
    turns: int
    rolls: int


class EngineGames:
    def __init__(self, rules: Rules, bots: Sequence[Bot], seed: int, most_turns: int) -> None:
        self._bots, self._seed, self._most_turns = bots, seed, most_turns
        self._start = new_game((f"Seat {seat + 1}" for seat in range(len(bots))), rules)

    def play(self, first: int, last: int, results: Tally) -> Iterator[None]:
        for number in range(first, last):
            yield
            game, _, turns, rolls = self.play_one(number)
            count_game(results, position_of(game), number, turns, rolls)

    def play_one(self, number: int) -> PlayedGame:
        """The line-up moves on by a seat with each game."""
        game, dice, turns, rolls = self._start, GameDice(self._seed, number), 0, 0
        played = []
        while not game.over and turns < self._most_turns:
            move = own_bots.ask(self._bots[(game.turn.player + number) % len(self._bots)], game)
            if isinstance(move, moves.Roll):
                move = moves.Roll(dice.throw(game.turn.dice_left))
                rolls += 1
            game = play(game, move).game
            played.append(str(move))
            turns += game.turn.stage == "start"
        return PlayedGame(game, tuple(played), turns, rolls)
