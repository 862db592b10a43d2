import pytest

from farkle import Rules, legal_moves, play
from farkle.engine.play.moves import Bank
from farkle.strategy import solver
from farkle.strategy.compiling import compiled
from farkle.strategy.model.positions import position_of
from farkle.strategy.solver.lookup import bank_chance, new_lookup, roll_chance
from tests.strategy.solver.samples import random_positions

BELOW_ZERO = Rules(target=600, farkle_penalty=100, farkle_streak=1, piggyback=True)
EVERYTHING = Rules(
    target=600,
    min_bank=150,
    min_opening=300,
    farkle_penalty="all",
    farkle_streak=2,
    piggyback=True,
    hot_dice="must",
    final_round="everyone",
    tie="playoff",
)
EXACT = Rules(target=600, finish="exact", hot_dice="must", dice_count=5, instant_win="any")
ROUNDS = Rules(rounds=3, dice_count=5, piggyback=True, adopt_once_open=True)


@compiled
def both_chances(lookup, position, points, dice):
    return roll_chance(lookup, position, points, dice), bank_chance(lookup, position, points, dice)


@pytest.mark.parametrize("rules", [Rules(target=3000), BELOW_ZERO, EVERYTHING, EXACT, ROUNDS])
def test_compiled_code_sees_the_same_chances_even_as_its_pages_are_reused(rules):
    solved = solver.solve(rules)
    lookup = new_lookup(solved, pages=20)
    games = [
        game
        for game in random_positions(rules, seed=3, games=20)
        if game.turn.stage != "rolled" and solved.covers(game)
    ][:400]
    assert len(games) > 200
    for game in games:
        turn = game.turn
        roll, bank = both_chances(lookup, position_of(game), turn.points // 50, turn.dice_left)
        assert roll == pytest.approx(solved.roll_chance(game), abs=1e-5)
        if Bank() in legal_moves(game):
            banked = play(game, Bank()).game
            chance = solved.chance(banked)
            mine = chance if banked.turn.player == game.turn.player else 1 - chance
            assert bank == pytest.approx(mine, abs=1e-5)
        elif turn.stage == "kept":
            assert bank == -1
