"""The engine's speed, how it grows with a game's length, and how soon `farkle score` answers.

python bench/engine.py
"""

import os
import random
import statistics
import subprocess
import sys
import time

import farkle
from farkle.engine.play.moves import Bank, Roll

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
MOVES = 10_000
STARTS = 21


def long_game(moves: int, seed: int) -> farkle.Record:
    """Random legal play under the house rules, with a target that is out of reach."""
    chance, played = random.Random(seed), []
    rules = farkle.preset("house").changed({"target": 1_000_000})
    game = farkle.new_game(PLAYERS, rules)
    while len(played) < moves:
        legal = farkle.legal_moves(game)
        move = Bank() if Bank() in legal and chance.random() < 0.3 else chance.choice(legal)
        if move == Roll():
            move = Roll(tuple(chance.randint(1, 6) for _ in range(game.turn.dice_left)))
        game = farkle.play(game, move).game
        played.append(str(move))
    return farkle.Record(PLAYERS, rules, tuple(played))


def replay_seconds(records: list[farkle.Record]) -> float:
    """CPU time for each, on average. It includes reading every move from its words."""
    start = time.process_time()
    for record in records:
        assert farkle.replay(record).played == len(record.moves)
    return (time.process_time() - start) / len(records)


def score_seconds() -> tuple[float, float]:
    """Wall time, and CPU time where the system reports it."""
    command = [sys.executable, "-m", "farkle", "score", "1", "1", "1", "5", "2", "3"]
    start, before = time.perf_counter(), os.times()
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - start, os.times()
    user = after.children_user - before.children_user
    return wall, user + after.children_system - before.children_system


def main() -> None:
    # Ten different short games, since one played again would find all its moves in the cache.
    games = [long_game(MOVES, seed) for seed in range(10)], [long_game(10 * MOVES, 10)]
    runs = [[replay_seconds(records) for records in games] for _ in range(3)]
    short, long = map(min, zip(*runs, strict=True))
    print(f"{10 * MOVES / long:,.0f} moves a second (goal: 50,000)")
    print(f"ten times the moves take {long / short:.1f} times as long")
    wall, cpu = map(statistics.median, zip(*(score_seconds() for _ in range(STARTS)), strict=True))
    print(f"farkle score: {wall:.2f} s, {cpu:.2f} s of CPU, median of {STARTS} (goal: 0.3 s)")


if __name__ == "__main__":
    main()
