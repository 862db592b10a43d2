"""One expert against a field of steady bots, and two experts against the solved chance.

    python bench/strategy_strength.py [--games 200000] [--seats 2 4 6 8]

Two seats need the exact solution, which is kept under $FARKLE_HOME.
"""

import argparse

from farkle import preset
from farkle.store.home import solutions_folder
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import estimating_coach, solved_duel
from farkle.strategy.simulation.run import simulate

EXPERT, STEADY = BOTS["expert"], BOTS["steady"]


def shown(share):
    return f"{share.share:.2%} (99%: {share.low:.2%} to {share.high:.2%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4, 6, 8])
    given = parser.parse_args()
    for name in ("classic", "house"):
        coach = estimating_coach(preset(name))
        for seats in given.seats:
            coach.duel = solved_duel(coach.rules, solutions_folder()) if seats == 2 else None
            tally = simulate(coach, [EXPERT] + [STEADY] * (seats - 1), given.games, seed=1)
            expert = shown(tally.shares(tally.by_bot)[0])
            print(f"{name}, {seats} seats: expert {expert}, fair {1 / seats:.2%}", flush=True)
            if coach.duel:
                tally = simulate(coach, [EXPERT, EXPERT], given.games // 4, seed=1)
                first, solved = tally.shares(tally.by_seat)[0], coach.duel.first_player_win
                print(f"{name}, two experts: first {shown(first)}, solved {solved:.2%}", flush=True)


if __name__ == "__main__":
    main()
