"""A setting that the engine alone has heard of."""

from dataclasses import dataclass

import pytest

from farkle import FarkleError, Rules, new_game, play
from farkle.engine.play import turns
from farkle.strategy import jobs, solver
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import cached_solution, estimating_coach, solution_for
from farkle.strategy.coach.forecast import first_player_win
from farkle.strategy.simulation.run import simulate
from tests.strategy.positions import SHORT, bot_record, coach_for, exact_coach, holding


@dataclass(frozen=True)
class NewRules(Rules):
    whole_hundreds: bool = False


NEW = NewRules(target=SHORT.target, whole_hundreds=True)


@pytest.fixture(autouse=True)
def only_whole_hundreds_are_banked(monkeypatch):
    usual = turns.bank_refusal

    def bank_refusal(game, points, *, hot=False):
        if getattr(game.rules, "whole_hundreds", False) and points % 100:
            return FarkleError("Bank whole hundreds.")
        return usual(game, points, hot=hot)

    monkeypatch.setattr(turns, "bank_refusal", bank_refusal)


def test_nothing_is_exact_or_borrowed_from_the_same_rules_without_it(tmp_path):
    solver.save(exact_coach(SHORT).solution, tmp_path)
    assert cached_solution(SHORT, tmp_path)
    assert jobs.odds(SHORT).exact
    assert jobs.turn_tables(SHORT)
    assert cached_solution(NEW, tmp_path) is solution_for(NEW, tmp_path) is None
    assert jobs.look_for_solution(NEW, tmp_path) is None
    assert jobs.turn_tables(NEW) is jobs.race(NEW) is None
    assert jobs.solo(NewRules(rounds=2, whole_hundreds=True)) is None
    assert not jobs.odds(NEW).exact
    coach, game = estimating_coach(NEW), new_game(["Ann", "Bo"], NEW)
    coach.solution = exact_coach(SHORT).solution
    assert coach.chances(game) is None
    assert not coach.hint(game).exact
    reviewed = jobs.review(bot_record(coach, ["expert", "steady"], 0), tmp_path)
    assert not reviewed.exact
    assert "cannot learn these rules" in reviewed.note


def test_the_advice_follows_the_engine():
    def hint(rules, points):
        return coach_for(rules).hint(holding(new_game(["Ann", "Bo"], rules), points, 1))

    assert [hint(SHORT, 750).move, hint(NEW, 750).move, hint(NEW, 700).move] == [
        *("bank", "roll", "bank")
    ]
    assert "a rule of thumb" in hint(NEW, 700).sentence


def test_every_bot_still_plays_legally():
    coach, game = coach_for(NEW), new_game(BOTS, NEW)
    for move in bot_record(coach, list(BOTS), 1).moves:
        game = play(game, move).game
    assert game.over
    assert not any(player.score % 100 for player in game.players)


def test_simulations_and_forecasts_go_through_the_engine(monkeypatch):
    monkeypatch.setattr("farkle.strategy.coach.forecast._TURNS_IN_THE_ENGINE", 400)
    assert simulate(coach_for(NEW), [BOTS["expert"], BOTS["steady"]], 10, seed=0).finished == 10
    evening = jobs.forecast(NEW, 2)
    assert 16 <= evening.games < 100
    assert 3 < evening.rounds < 10
    assert 0.3 < first_player_win(NEW) < 0.8
