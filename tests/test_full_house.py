"""A combination is declared once, and every face of the product knows it."""

import json

import pytest

import farkle

SET = ("--set", "full_house=1200")


@pytest.mark.parametrize(
    ("dice", "classic", "with_it"),
    [("33344", 300, 1200), ("333441", 400, 1300), ("22222", 200, 200), ("11155", 1100, 1200)],
)
def test_it_scores_only_when_switched_on(dice, classic, with_it):
    assert farkle.score(dice) == classic
    assert farkle.score(dice, farkle.Rules(full_house=1200)) == with_it


def test_it_is_in_the_help_and_on_the_card(cli):
    assert "full_house" in cli("rules", "--settings").stdout
    assert "Full house" in cli("rules", *SET).stdout
    assert "Full house" not in cli("rules").stdout


def test_the_solver_and_the_coach_play_for_it(cli, tmp_path):
    solved = json.loads(cli("solve", *SET, "--set", "target=2000", "--json").stdout)
    assert solved["exact"]
    assert solved["turn_mean"] > 600  # 507 without it
    record = farkle.Record(
        ("Ann", "Bo"), farkle.Rules(full_house=1200, target=2000), ("roll 2 2 2 4 4 6",)
    )
    (tmp_path / "game.json").write_text(json.dumps(record.to_dict()))
    assert (
        json.loads(cli("hint", tmp_path / "game.json", "--json").stdout)["move"] == "keep 2 2 2 4 4"
    )
