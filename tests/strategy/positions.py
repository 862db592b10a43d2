"""Positions and games for the tests of bots and coach."""

import random
from dataclasses import replace
from functools import cache

from farkle import Record, Rules, new_game, play
from farkle.strategy import solver
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import estimating_coach
from farkle.strategy.simulation.engine_games import BuiltIn, EngineGames
from tests.engine.random_games import random_rules

SHORT = Rules(target=2000)
SHORT_HOUSE = Rules(target=2000, min_bank=300, farkle_penalty=500, piggyback=True)

#: Shared between the property tests, so that each mix's tables are made once.
MIXES = [random_rules(random.Random(seed)) for seed in range(30)]

coach_for = cache(estimating_coach)


@cache
def exact_coach(rules):
    coach = estimating_coach(rules)
    coach.solution = solver.solve(rules)
    return coach


def position(scores, *moves, streak=0, **settings):
    """The first seat is to play, and has this streak."""
    game = new_game([f"P{seat}" for seat in range(len(scores))], Rules(**settings))
    players = [
        replace(player, score=score, opened=score > 0, streak=0 if player.id else streak)
        for player, score in zip(game.players, scores, strict=True)
    ]
    game = replace(game, players=tuple(players))
    for move in moves:
        game = play(game, move).game
    return game


def holding(game, points, dice):
    """The same game, just after a keep."""
    turn = replace(game.turn, stage="kept", points=points, dice_left=dice, offer=None)
    return replace(game, turn=turn)


def banks_from(game, dice, kind="expert"):
    """The least stake that this bot would bank with so many dice left."""
    coach = coach_for(game.rules)
    stakes = range(50, 30_000, 50)
    return next(p for p in stakes if str(coach.move(BOTS[kind], holding(game, p, dice))) == "bank")


def engine_games(coach, kinds, seed, most_turns=10_000):
    bots = [BuiltIn(BOTS[kind], coach) for kind in kinds]
    return EngineGames(coach.rules, bots, seed, most_turns)


def bot_record(coach, kinds, seed):
    outcome = engine_games(coach, kinds, seed).play_one(0)
    return Record(tuple(player.name for player in outcome.game.players), coach.rules, outcome.moves)
