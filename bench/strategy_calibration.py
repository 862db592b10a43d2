"""How often players win when the estimate gives them a certain chance.

    python bench/strategy_calibration.py [--games 10000] [--bot expert]

Each game is stopped at the start of one turn, picked at random, for everyone's estimated chance,
and is then played out.
"""

import argparse
import random
from dataclasses import replace

import numpy as np

from farkle import new_game, preset
from farkle.engine.play.game import Offer, Turn
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import estimating_coach
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiled import CompiledGames
from farkle.strategy.simulation.tally import new_tally

BANDS = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0001)
BATCH, ROUNDS = 96, 20


def as_game(start, state):
    """A compiled game, as the engine would hold it."""
    numbers = state[t.STATE].tolist()
    seats = zip(start.players, *state[[t.SCORE, t.STREAK, t.OPENED]].tolist(), strict=False)
    players = tuple(replace(p, score=s, streak=k, opened=bool(o)) for p, s, k, o in seats)
    offer = Offer(numbers[t.OFFER], numbers[t.OFFER_DICE]) if numbers[t.OFFER] else None
    game = replace(
        start,
        players=players,
        turn=Turn(numbers[t.CURRENT], "start", 0, start.rules.dice_count, offer=offer),
    )
    if numbers[t.PHASE] == t.CLOSING:
        to_play = tuple(state[t.QUEUE, numbers[t.NEXT] : numbers[t.END]].tolist())
        game = replace(game, ending="final", to_play=to_play)
    return game


def positions(coach, bot, seats, games):
    """Positions, each with every seat's share of the win that followed."""
    start = new_game([f"Seat {seat}" for seat in range(seats)], coach.rules)
    runner = CompiledGames(coach, [BOTS[bot]] * seats, 0, 1)
    table, picker = runner.table, random.Random(1)

    def play(seed, turns):
        runner.table = table._replace(seed=np.uint64(seed), most_turns=turns)
        runner.log = t.new_games(table, BATCH)
        runner.play(0, BATCH, new_tally(seats))
        return runner.log

    while games > 0:
        seed, turns = picker.getrandbits(63), picker.randrange(ROUNDS * seats)
        for then, end in zip(play(seed, turns), play(seed, 10**6), strict=True):
            if then[t.STATE, t.PHASE] != t.OVER and games:
                winners, won = end[t.QUEUE, : end[t.STATE, t.END]], np.zeros(seats)
                won[winners] = 1 / len(winners)
                games -= 1
                yield as_game(start, then), won


def report(said, won):
    bands = np.digitize(said, BANDS) - 1
    gap = 0.0
    for band in np.unique(bands):
        inside = bands == band
        chance, share, count = said[inside].mean(), won[inside].mean(), inside.sum()
        margin = 2.576 * won[inside].std() / np.sqrt(count)
        gap += abs(chance - share) * count / len(said)
        print(f"  said {chance:6.1%}  won {share:6.1%} +/- {margin:5.1%}  of {count:7,}")
    print(f"  mean gap {100 * gap:.2f} points", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--bot", choices=BOTS, default="expert")
    given = parser.parse_args()
    for name in ("classic", "house"):
        coach = estimating_coach(preset(name))
        for seats in (4, 8):
            sample = list(positions(coach, given.bot, seats, given.games))
            print(f"{name}, {seats} seats of {given.bot}")
            said = np.ravel([coach.chances(game).by_player for game, _ in sample])
            report(said, np.ravel([won for _, won in sample]))


if __name__ == "__main__":
    main()
