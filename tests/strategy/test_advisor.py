import subprocess
import sys
import time

import pytest

from farkle import FarkleError, Record, Rules, legal_moves, new_game
from farkle.app.coaching import advisor as module
from farkle.app.coaching.advisor import Advisor
from farkle.strategy import solver as duel
from tests.strategy.positions import SHORT, exact_coach

IN_A_SERVER = """
import sys, time
from pathlib import Path
from farkle import Rules, new_game
from farkle.app.coaching.advisor import Advisor
from farkle.strategy.bots import BOTS
advisor = Advisor(Path(sys.argv[1]))
print("numpy" in sys.modules)
game = new_game(["Ann", "Bo"], Rules(target=1000))
while not advisor.hint(game).exact:
    time.sleep(0.05)
print(advisor.forecast(game.rules, 4).result().players, "numba" in sys.modules)
advisor.close()
"""


@pytest.fixture
def advisor(tmp_path):
    advisor = Advisor(tmp_path)
    yield advisor
    advisor.close()


def eventually(answer):
    deadline = time.monotonic() + 120
    while not (found := answer()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def test_the_server_gets_exact_hints_and_forecasts_without_ever_importing_numba(tmp_path):
    command = [sys.executable, "-c", IN_A_SERVER, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.stdout.split(), done.stderr) == (["False", "4", "False"], "")
    assert duel.load(Rules(target=1000), tmp_path)


def test_there_is_a_move_at_once_and_an_estimate_soon(advisor):
    game = new_game(["Ann", "Bo", "Cy"])
    assert advisor.move("expert", game) in legal_moves(game)
    chances = eventually(lambda: advisor.chances(game))
    assert not chances.exact
    assert advisor.hint(game).win_chance == chances.by_player[0]


def test_an_unknown_bot_is_refused(advisor):
    with pytest.raises(FarkleError, match="Did you mean expert"):
        advisor.move("exprt", new_game(["Ann"]))


def test_a_review_is_estimated_until_the_rules_are_solved(advisor, tmp_path):
    record = Record(("Ann", "Bo"), SHORT, ("bank 500",))
    estimated = advisor.review(record).result(60)
    assert not estimated.exact
    assert advisor.review(record).result(0) is estimated
    duel.save(exact_coach(SHORT).duel, tmp_path)
    eventually(lambda: advisor.hint(new_game(record.players, SHORT)).exact)
    assert advisor.review(record).result(60).exact


def test_one_caller_giving_up_does_not_cancel_anothers_answer(advisor):
    first, second = advisor.odds(SHORT), advisor.odds(SHORT)
    first.cancel()
    assert second.result(60).by_dice[0].bank_from == 300


def test_old_answers_and_solutions_are_forgotten(advisor, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MOST_ANSWERS", 1)
    monkeypatch.setattr(module, "MOST_SOLUTIONS", 1)
    games = [new_game(["Ann", "Bo"], rules) for rules in (SHORT, Rules(target=500))]
    odds = [advisor.odds(game.rules).result(60) for game in games]
    assert advisor.odds(SHORT).result(60) is not odds[0]
    for game in games:
        duel.save(exact_coach(game.rules).duel, tmp_path)
        eventually(lambda game=game: advisor.hint(game).exact)
    eventually(lambda: not advisor.hint(games[0]).exact)


def test_once_closed_it_still_moves_but_starts_nothing(advisor):
    advisor.close()
    assert str(advisor.move("expert", new_game(["Ann", "Bo"]))) == "roll"
    assert isinstance(advisor.odds(SHORT).exception(0), FarkleError)
