import pytest

from farkle.engine.rules.rules import SETTINGS
from farkle.strategy import solver as duel
from tests.strategy.solver.plain import PlainDuel
from tests.strategy.solver.samples import random_positions, small_rules

TOLERANCE = 2e-5
# A penalty in points makes the plain method slow, so the rule sets with one are kept smallest.
IN_POINTS = {"target": 100, "min_bank": 0, "min_opening": 0, "farkle_penalty": 50}
RULE_SETS = [
    *(small_rules(seed) for seed in (3, 5, 6, 8, 11, 14, 15, 18, 21)),
    small_rules(1, piggyback=False, tie="shared"),
    small_rules(
        2, **IN_POINTS, farkle_streak=1, final_round="everyone", tie="playoff", piggyback=True
    ),
    small_rules(4, **IN_POINTS | {"min_opening": 100}, farkle_streak=2, final_round="others"),
]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_chance_agrees_with_a_plain_value_iteration(rules):
    solved = duel.solve(rules)
    plan = solved.tables.plan
    ceiling = rules.target + 400
    # The plain method is only right well inside its own limits.
    games = [
        game
        for game in random_positions(rules, seed=0, games=25)
        if game.turn.points <= 50 * plan.horizon // 4
        and all(-100 <= player.score < ceiling for player in game.playing)
    ]
    floor = 50 * (plan.lowest - plan.lowest_exact) - 150
    plain = PlainDuel(games, plan.horizon, floor, ceiling)
    assert len(games) > 100
    assert solved.first_player_win == pytest.approx(plain.chance(games[0]), abs=TOLERANCE)
    for game in games:
        assert solved.covers(game), game
        assert solved.chance(game) == pytest.approx(plain.chance(game), abs=TOLERANCE), game
        if game.turn.stage != "rolled":
            expected = plain.roll_chance(game)
            assert solved.roll_chance(game) == pytest.approx(expected, abs=TOLERANCE), game


@pytest.mark.parametrize("key", [key for key in SETTINGS if not SETTINGS[key].example])
def test_the_rule_sets_vary_every_rule_and_use_each_of_its_words(key):
    used = {rules[key] for rules in RULE_SETS}
    assert len(used) > 1
    assert used >= set(SETTINGS[key].words)


def test_the_positions_include_every_stage_and_every_kind_of_round():
    games = [game for rules in RULE_SETS[-3:] for game in random_positions(rules, 0, games=25)]
    assert {game.turn.stage for game in games} == {"start", "adopted", "rolled", "kept"}
    assert {game.ending for game in games} == {None, "final", "playoff"}
    assert any(game.last_round for game in games)
    assert any(game.turn.offer for game in games)
    assert any(game.current.score < 0 for game in games)
