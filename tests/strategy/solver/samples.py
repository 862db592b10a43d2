"""Small random rule sets, and positions from random games under them."""

from random import Random

from farkle import Rules, legal_moves, new_game, play
from farkle.engine.play.moves import Roll
from farkle.engine.rules.rules import SETTINGS


def small_rules(seed, **fixed):
    """Few points for everything, so that turns are short. Every combination takes a turn."""
    random = Random(seed)
    combinations = [key for key, setting in SETTINGS.items() if setting.example]
    settings = dict.fromkeys(combinations, 0)
    settings[combinations[seed % len(combinations)]] = 100
    settings[random.choice(["single_one", "single_five"])] = 50
    settings |= {
        "triples": [random.choice([0, 0, 0, 50]) for _ in range(6)],
        "of_a_kind": random.choice(["none", "double", "add", [50, 100, 150]]),
        "target": random.choice([100, 150, 250]),
        "min_bank": random.choice([0, 0, 100]),
        "min_opening": random.choice([0, 0, 150]),
        "farkle_penalty": random.choice([0, 50, 100, "all"]),
        "farkle_streak": random.choice([1, 2, 3]),
        "piggyback": random.choice([False, True]),
        "hot_dice": random.choice(["may", "must"]),
        "final_round": random.choice(["others", "everyone", "finish-round", "none"]),
        "tie": random.choice(["shared", "playoff"]),
        "dice_count": random.choice([5, 6]),
        "finish": random.choice(["reach", "exact"]),
        "rounds": random.choice([0, 0, 0, 0, 1, 2]),
        "instant_win": random.choice(["none", "any", "ones"]),
    }
    settings |= {
        key: random.random() < 0.5
        for key in ("below_zero", "toxic_twos", "must_keep_all", "adopt_once_open")
    }
    return Rules().changed(settings | fixed)


def random_positions(rules, seed, games, players=2):
    """From games with a leaver on the sheet and the odd skip and last round."""
    random, positions = Random(seed), []
    for _ in range(games):
        game = play(new_game(["Ann", "Bo", "Cy"][: players + 1], rules), "leave Bo").game
        while not game.over:
            positions.append(game)
            move = random.choice(legal_moves(game))
            if move == Roll():
                move = Roll(tuple(random.choices(range(1, 7), k=game.turn.dice_left)))
            if random.random() < 0.02:
                move = random.choice(["skip"] if game.ending else ["skip", "last-round"])
            game = play(game, move).game
    return positions
