import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from farkle.engine.rules.presets import read_rules
from farkle.strategy import solver
from farkle.strategy.solver import solo
from farkle.terminal.main import app

FILES = [
    Path(__file__).parents[1] / "cases" / f"{name}.json" for name in ("solved", "family_solved")
]
CASES = [case for path in FILES for case in json.loads(path.read_text())["cases"]]


def is_small(case):
    rules = read_rules(case["rules"])
    return rules.target <= 2000 or rules.rounds or not rules.farkle_penalty


def solve(*words):
    """In this process, so that the solver is loaded once."""
    result = CliRunner().invoke(app, ["solve", *words], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout) if "--json" in words else result.stdout


@pytest.mark.parametrize("case", list(filter(is_small, CASES)), ids=lambda c: str(c["rules"]))
def test_the_known_answers_are_met(case):
    settings = dict(case["rules"])
    words = ["--rules", settings.pop("preset", "classic")]
    words += [
        f"--set={key}={json.dumps(value)}".replace('"', "") for key, value in settings.items()
    ]
    answer = solve(*words, "--no-cache", "--json")
    assert answer["exact"] is True
    assert answer["turn_mean"] == pytest.approx(case["turn_mean"], abs=0.001)
    assert ("solo_mean" in answer) == ("solo_mean" in case)
    if "solo_mean" in case:
        assert answer["solo_mean"] == pytest.approx(case["solo_mean"], abs=0.001)
    if "first_player_win" in case:
        assert answer["first_player_win"] == pytest.approx(case["first_player_win"], abs=0.00005)


def test_a_solution_is_kept_and_a_damaged_one_is_rebuilt(home):
    words = ("--set", "target=500", "--json")
    first, second = solve(*words), solve(*words)
    (path,) = (home / "solved").iterdir()
    path.write_bytes(b"damaged")
    answers = [first, second, solve(*words), solve(*words), solve(*words, "--no-cache")]
    assert [answer["cached"] for answer in answers] == [False, True, False, True, False]
    assert len({answer["first_player_win"] for answer in answers}) == 1


def test_no_cache_keeps_nothing(home):
    solve("--set", "target=500", "--no-cache")
    assert not home.exists()


def test_the_answer_says_that_it_is_exact(cli):
    result = cli("solve", "--set", "target=2000")
    assert (result.returncode, result.stderr) == (0, "")
    assert "averages 507.05" in result.stdout
    assert "56.577% of games (exact)" in result.stdout


def test_rules_too_large_get_an_estimate():
    answer = solve("--set", "target=1000000", "--json")
    assert answer["exact"] is False
    assert 0.5 < answer["first_player_win"] < 0.51
    assert "(an estimate)" in solve("--set", "target=1000000")


def test_welfare_gets_an_estimate_and_is_named_as_the_cause():
    words = ("--set", "finish=welfare", "--set", "target=2000")
    assert solve(*words, "--json")["exact"] is False
    assert "no exact method for finish = welfare" in solve(*words)


def test_a_lone_players_estimate_makes_the_answer_inexact(monkeypatch):
    assert "final score averages 1,014.10." in solve("--set", "rounds=2")
    monkeypatch.setattr(solo, "_MOST_ROWS", 100)
    assert solve("--set", "rounds=2", "--json")["exact"] is False
    assert "averages about 1,014 (an estimate)" in solve("--set", "rounds=2")


def test_a_solve_that_is_stopped_gets_an_estimate(monkeypatch):
    def stop(*_):
        raise solver.OverBudget

    monkeypatch.setattr(solver, "solve", stop)
    assert solve("--json")["exact"] is False
