import pytest

from farkle import FarkleError, new_game, play
from farkle.terminal.game.shorthand import moves_for

START = new_game(["Ann"])
ROLLED = play(START, "roll 1 5 5 2 3 3").game
KEPT = play(ROLLED, "keep 1 5 5").game


def meaning(line, game, real):
    return "; ".join(map(str, moves_for(line, game, real=real)))


@pytest.mark.parametrize(
    ("game", "lines", "moves"),
    [
        (START, ["", "r", "ROLL"], "roll"),
        (START, ["a"], "adopt; roll"),
        (START, ["join R2 D2"], "join R2 D2"),
        (ROLLED, ["", "155", "1 5 5", "1,5,5", "１５５", "k155", "keep 1 5 5"], "keep 1 5 5"),
        (ROLLED, ["b", "Bank"], "keep 1 5 5; bank"),
        (ROLLED, ["r"], "keep 1 5 5; roll"),
        (ROLLED, ["1r", "1 r", "keep 1; roll"], "keep 1; roll"),
        (ROLLED, ["15b", "1,5 bank"], "keep 1 5; bank"),
        (KEPT, ["", "r"], "roll"),
        (KEPT, ["b"], "bank"),
    ],
)
def test_little_typing_goes_a_long_way(game, lines, moves):
    assert {meaning(line, game, real=False) for line in lines} == {moves}


@pytest.mark.parametrize(
    ("game", "lines", "moves"),
    [
        (START, ["1650", "1,650", "bank 1650", "b1650", "1500+150", "1,500 + 150"], "bank 1650"),
        (START, ["650 2", "650 left 2", "bank 650 left 2"], "bank 650 left 2"),
        (START, ["f", "0", "farkle"], "farkle"),
        (START, ["152346", "1 5 2 3 4 6", "roll 1 5 2 3 4 6"], "roll 1 5 2 3 4 6"),
        (START, ["a"], "adopt"),
        (ROLLED, ["", "r", "155"], "keep 1 5 5"),
        (ROLLED, ["b"], "keep 1 5 5; bank"),
        (KEPT, ["126"], "roll 1 2 6"),
        (KEPT, ["b"], "bank"),
    ],
)
def test_with_real_dice_a_total_is_told_from_a_roll(game, lines, moves):
    assert {meaning(line, game, real=True) for line in lines} == {moves}


@pytest.mark.parametrize(
    "line", ["", "65", "300 150", "b 300 150", "bank 300 150", "1,50", "127346"]
)
def test_what_is_neither_a_total_nor_a_roll_is_never_guessed_at(line):
    with pytest.raises(FarkleError):
        moves_for(line, START, real=True)
