import pytest

from farkle import Rules, legal_moves, play
from farkle.engine.play.moves import Bank
from farkle.strategy import solver as duel
from farkle.strategy.solver import playbook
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


def position(game):
    seat = game.playing.index(game.current)
    phase = playbook.ORDINARY
    if game.ending:
        phase = playbook.CLOSING if game.to_play else playbook.LAST
    me, them = (
        (player.score // 50, player.streak, player.opened)
        for player in (game.current, game.playing[1 - seat])
    )
    return playbook.position(phase, seat, *me, *them)


@pytest.mark.parametrize("rules", [Rules(target=3000), BELOW_ZERO, EVERYTHING])
def test_compiled_code_sees_the_same_chances_even_as_its_pages_are_reused(rules):
    solved = duel.solve(rules)
    book = playbook.open_playbook(solved, pages=20)
    games = [
        game
        for game in random_positions(rules, seed=3, games=20)
        if game.turn.stage != "rolled" and not game.last_round and solved.covers(game)
    ]
    assert len(games) > 200
    for game in games:
        turn = (book, position(game), game.turn.points // 50, game.turn.dice_left)
        assert playbook.roll_chance(*turn) == pytest.approx(solved.roll_chance(game), abs=1e-5)
        if Bank() in legal_moves(game):
            banked = play(game, Bank()).game
            chance = solved.chance(banked)
            mine = chance if banked.turn.player == game.turn.player else 1 - chance
            assert playbook.bank_chance(*turn) == pytest.approx(mine, abs=1e-5)
        elif game.turn.stage == "kept":
            assert playbook.bank_chance(*turn) == -1
