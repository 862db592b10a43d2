"""Random rules and random play, for the property tests. Everything follows from a seed."""

import random
from dataclasses import replace

from farkle import FarkleError, Record, Rules, legal_moves, new_game, play
from farkle.engine.play.moves import Roll
from farkle.engine.play.start import Start, with_rules
from farkle.engine.records.record import RuleChange, first_game, into_steps, with_changes
from farkle.engine.rules.rules import CLASSIC, SETTINGS

NAMES = ("Ann", "Bo", "Cy", "Di", "Zoë", "李")


def random_rules(chance):
    """A short game. The values come from the declarations, so a new setting is covered."""
    values = {key: _value(s, chance) for key, s in SETTINGS.items() if chance.random() < 0.5}
    values["target"] = chance.choice((50, 500, 1500, 3000))
    values["single_one"] = values.get("single_one") or 100
    values["rounds"] = chance.choice((0, 0, 0, 0, 1, 2, 5))
    if values.get("finish", "reach") != "reach":
        values["single_five"] = 50
    return Rules(**values)


def _value(setting, chance):
    if setting.is_switch:
        return chance.random() < 0.7
    if setting.words and (setting.bounds is None or chance.random() < 0.5):
        return chance.choice(list(setting.words))
    bounds = setting.bounds
    amounts = range(bounds.low, bounds.high + 1, bounds.step)[:12]
    return [chance.choice(amounts) for _ in setting.parts] or chance.choice(amounts)


def dice_move(game, chance):
    """One of the legal moves, with faces if it is a roll."""
    move = chance.choice(legal_moves(game))
    return f"roll {_faces(game.turn.dice_left, chance)}" if move == Roll() else str(move)


def total(chance):
    return f"bank {50 * chance.randint(1, 20)}{chance.choice(('', ' left 0', ' left 2'))}"


def any_move(game, chance):
    """Mostly play, but also party life and mistakes. It may well be refused."""
    if chance.random() < 0.6:
        return dice_move(game, chance)
    name = chance.choice(NAMES)
    return chance.choice(
        (
            *(total(chance), total(chance), "farkle", "skip", "adopt", "bank", "bank 75", "hop"),
            f"roll {_faces(chance.randint(1, 6), chance)}",
            f"keep {_faces(chance.randint(1, 3), chance)}",
            *(f"join {name}", f"leave {name.upper()}", f"seat {chance.randint(0, 4)} {name}"),
            f"adjust {50 * chance.randint(-10, 10)} {name}",
            "last-round" if chance.random() < 0.1 else "farkle",
        )
    )


def random_game(seed, length=120):
    """A record of at most `length` moves, and the game that it leads to."""
    chance = random.Random(seed)
    players, rules = NAMES[: chance.randint(1, 4)], random_rules(chance)
    game, moves = new_game(players, rules), []
    while not game.over and len(moves) < length:
        move = any_move(game, chance)
        try:
            game = play(game, move).game
        except FarkleError:
            continue
        moves.append(move)
    return Record(players, rules, tuple(moves), dice="real"), game


def format_2_game(seed, length=60):
    """A record that may have teams, a position carried over and changes of rules, and its game."""
    chance = random.Random(seed)
    players = NAMES[: chance.randint(1, 4)]
    rules = _plainly_scored(chance, target=3000, piggyback=chance.random() < 0.7)
    scores = tuple(50 * chance.randint(-5, 59) for _ in players)
    start = Start(scores, turn=chance.randrange(len(players))) if chance.random() < 0.5 else None
    teams = {name: (f"{name} 1", f"{name} 2") for name in players if chance.random() < 0.3}
    record = Record(players, rules, dice="real", carried_over=start, teams=teams)
    game, moves, changes = first_game(record), [], {}
    while not game.over and len(moves) < length:
        move = "adopt" if game.turn.offer and chance.random() < 0.6 else any_move(game, chance)
        try:
            game = play(game, move).game
            moves.append(move)
            if chance.random() < 0.04:
                game = with_rules(game, _plainly_scored(chance, target=4000))
                changes[len(moves)] = RuleChange(len(moves), game.rules)
        except FarkleError:
            continue
    return replace(record, steps=with_changes(into_steps(moves), [*changes.values()])), game


def _plainly_scored(chance, **changes):
    """Random rules but for the scoring table, since each new one takes time to work out."""
    table = {key: CLASSIC[key] for key, setting in SETTINGS.items() if setting.group == "scoring"}
    return random_rules(chance).changed(table | changes)


def _faces(count, chance):
    return " ".join(str(chance.randint(1, 6)) for _ in range(count))
