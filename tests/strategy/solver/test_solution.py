import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from farkle import IllegalMove, Rules, legal_moves, new_game, play, preset
from farkle.engine.dice import rolls
from farkle.engine.play.moves import Roll
from farkle.strategy import solver

SHORT = Rules(target=2000)
HOUSE = preset("house").changed({"target": 1000})


@pytest.fixture(scope="module")
def short():
    return solver.solve(SHORT)


@pytest.fixture(scope="module")
def house():
    return solver.solve(HOUSE)


def after(rules, *moves, players=("Ann", "Bo")):
    game = new_game(players, rules)
    for move in moves:
        game = play(game, move).game
    return game


def chance_of(player, solved, game):
    chance = solved.chance(game)
    return chance if game.turn.player == player else 1 - chance


@pytest.mark.parametrize(
    "moves",
    [
        (),
        ("farkle", "farkle", "farkle", "farkle"),
        ("bank 450 left 2", "adopt"),
        ("bank 1100 left 3",),
        ("bank 3150 left 4", "adopt"),
        ("bank 300", "last-round", "roll 1 1 2 3 4 6", "keep 1"),
    ],
)
def test_rolling_is_worth_the_mean_of_what_can_come_up(house, moves):
    game = after(HOUSE, *moves)
    dice = game.turn.dice_left
    mean = sum(
        ways / 6**dice * chance_of(game.turn.player, house, play(game, Roll(faces)).game)
        for faces, ways in rolls(dice)
    )
    assert house.roll_chance(game) == pytest.approx(mean, abs=1e-5)


def test_a_player_past_the_target_may_be_right_to_roll_on(short):
    game = after(SHORT, "bank 1900", "bank 1950", "roll 1 2 3 4 6 6", "keep 1")
    assert short.roll_chance(game) > 1 - short.chance(play(game, "bank").game) + 0.1


def test_a_finished_game_is_won_lost_or_shared(short):
    assert short.chance(after(SHORT, "bank 2000", "bank 2050")) == 1
    assert short.chance(after(SHORT, "bank 2000", "farkle")) == 0
    assert short.chance(after(SHORT, "bank 2000", "bank 2000")) == 0.5


def test_an_offer_from_someone_who_has_left_is_valued_like_any_other(house):
    three = ("Ann", "Bo", "Cy")
    left = after(HOUSE, "bank 300", "farkle", "bank 900 left 4", "leave Cy", players=three)
    assert house.covers(left)
    assert house.chance(left) == house.roll_chance(play(left, "adopt").game)
    assert house.chance(left) > house.roll_chance(left)


def test_only_two_players_under_the_same_rules_are_covered(short):
    assert short.covers(after(SHORT))
    assert short.covers(after(SHORT, "join Cy", "leave Ann"))
    assert not short.covers(after(SHORT, "join Cy"))
    assert not short.covers(after(SHORT, "leave Bo"))
    assert not short.covers(after(HOUSE))


def test_scores_outside_the_tables_are_not_covered(short, house):
    assert not short.covers(after(SHORT, "adjust -50 Bo"))
    assert house.covers(after(HOUSE, "adjust -1000 Bo"))
    assert not house.covers(after(HOUSE, "adjust -5000 Bo"))
    assert not short.covers(after(SHORT, "bank 2000", "adjust -500 Ann"))


def test_any_two_player_position_gets_a_chance_covered_or_not():
    rules = HOUSE.changed(
        {"target": 300, "farkle_streak": 2, "min_opening": 400, "final_round": "everyone"}
    )
    solved, random, uncovered = solver.solve(rules), Random(1), 0
    mischief = [
        *("join Cy", "leave Cy", "leave Ann", "join Ann", "seat 1 Bo", "last-round", "farkle"),
        *("adjust -1000000 Ann", "adjust -150 Bo", "adjust 90000 Bo", "bank 1000000 left 2"),
    ]
    for _ in range(60):
        game = after(rules)
        while not game.over:
            if len(game.playing) == 2:
                assert 0 <= solved.chance(game) <= 1
                uncovered += not solved.covers(game)
            move = random.choice(mischief if random.random() < 0.4 else legal_moves(game))
            if move == Roll():
                move = Roll(tuple(random.choices(range(1, 7), k=game.turn.dice_left)))
            with suppress(IllegalMove):
                game = play(game, move).game
    assert uncovered > 50


def test_progress_rises_from_nothing_to_one():
    seen = []
    solver.solve(Rules(target=200, farkle_penalty=500), seen.append)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)
    assert any(0.4 < done < 0.6 for done in seen)


def test_loading_and_asking_never_import_numba(short, tmp_path):
    solver.save(short, tmp_path)
    script = """
import sys, pathlib, farkle
from farkle.strategy import solver
rules = farkle.Rules(target=2000)
game = farkle.play(farkle.new_game(["Ann", "Bo"], rules), "roll 1 2 3 4 5 5").game
print(solver.load(rules, pathlib.Path(sys.argv[1])).chance(game), "numba" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    chance, imported = output.split()
    assert float(chance) == pytest.approx(short.chance(after(SHORT, "roll 1 2 3 4 5 5")))
    assert imported == "False"
