import json
import subprocess
import sys

import pytest

from farkle import preset
from farkle.strategy.coach.forecast import forecast

WITHOUT_NUMBA = """
import json, sys
from pathlib import Path
sys.modules["numba"] = sys.modules["llvmlite"] = None
from farkle import Record, new_game, preset
from farkle.strategy import jobs
from farkle.strategy.bots import BOTS
from farkle.strategy.simulation.engine_games import BuiltIn, EngineGames

rules, folder = preset("house").changed({"target": 2000}), Path(sys.argv[1])
coach = jobs.estimating(rules)
played = EngineGames(rules, [BuiltIn(bot, coach) for bot in BOTS.values()], 0, 999).play_one(0)
review = jobs.review(Record(tuple(BOTS), rules, played.moves), folder)
jobs.solve(rules, folder)
alone = jobs.estimating(preset("ten-rounds"), alone=True)
print(json.dumps({
    "worked": [
        played.game.over,
        len(review.players) == 4,
        coach.hint(new_game(["Ann", "Bo"], rules)).win_chance > 0.5,
        alone.hint(new_game(["Ann"], alone.rules)).exact,
        jobs.odds(rules).exact,
    ],
    "forecasts": {name: vars(jobs.forecast(preset(name), 4)) for name in sys.argv[2:]},
}))
"""


def test_the_whole_coach_works_and_its_forecast_is_near_the_simulated_one(tmp_path, monkeypatch):
    monkeypatch.setattr("farkle.strategy.coach.forecast._MOST_GAMES", 20_000)
    names = ["classic", "house", "ten-rounds", "cinq-mille"]
    command = [sys.executable, "-c", WITHOUT_NUMBA, tmp_path, *names]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.stderr == ""
    answer = json.loads(done.stdout)
    assert answer["worked"] == [True] * 5
    for name, estimated in answer["forecasts"].items():
        simulated = forecast(preset(name), 4)
        assert estimated["games"] == 0
        assert estimated["rounds"] == pytest.approx(simulated.rounds, rel=0.1)
        assert estimated["minutes"] == pytest.approx(simulated.minutes, rel=0.1)
        assert estimated["first_seat_edge"] == pytest.approx(simulated.first_seat_edge, abs=0.02)
