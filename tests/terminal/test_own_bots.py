import json
import subprocess
import sys

import pytest

import farkle

BANKS = """
from farkle import legal_moves

class Bold:
    def move(self, game):
        return min(legal_moves(game), key=lambda move: str(move) != "bank")
"""
FAILS = """
def helper():
    return 1 / 0

class Bold:
    def move(self, game):
        return helper()
"""


def bot(folder, source, name="mybot.py"):
    (folder / name).write_text(source)
    return f"{folder / name}:Bold"


def test_own_bots_play_under_their_names_and_no_file_is_stored(run, tmp_path):
    own, other = bot(tmp_path, BANKS), bot(tmp_path, BANKS, "other.py")
    bots = ("--bot", own, "--bot", own, "--bot", other)
    assert run("play", *bots, "--set", "target=1000", "--seed", 1).status == 0
    exported = run("export").out
    assert "mybot" not in exported
    (game,) = json.loads(exported)["games"]
    assert game["bots"] == {"Bold": "own bold", "Bold 2": "own bold", "Bold 3": "own bold 2"}
    kept = [place for place, move in enumerate(game["moves"]) if move.startswith("keep")]
    assert kept and all(game["moves"][place + 1] == "bank" for place in kept)


def test_a_failure_shows_the_bots_own_traceback_and_the_game_carries_on(run, tmp_path):
    real = ("play", "Ann", "--dice", "real", "--seed", 1)
    failed = run(*real, "--bot", bot(tmp_path, FAILS), typed=["500"])
    frames = [line for line in failed.err.splitlines() if line.startswith("  File")]
    assert failed.status == 1
    assert [frame.partition("mybot.py")[2] for frame in frames] == [
        '", line 7, in move',
        '", line 3, in helper',
    ]
    mended = run(*real, "--resume", "--bot", bot(tmp_path, BANKS, "mended.py"), typed=["300"])
    assert "Ann banked 300" in mended.out and "steady" not in mended.out
    assert "A steady bot plays for Bold" in run("play", "--resume").out


def test_the_api_agrees_with_the_commands(run, tmp_path):
    record = {"players": ["Ann", "Bo", "Cy"], "moves": ["bank 900", "roll 1 1 5 2 3 4"]}
    (tmp_path / "game.json").write_text(json.dumps(record))
    printed = json.loads(run("hint", tmp_path / "game.json", "--json").out)
    hint = farkle.hint(farkle.replay(farkle.read_record(record)).game)
    assert (hint.sentence, hint.win_chance) == (printed["sentence"], printed["win_chance"])

    line_up = f"{bot(tmp_path, BANKS)},steady"
    printed = json.loads(
        run("simulate", "--bots", line_up, "--games", 9, "--seed", 2, "--json").out
    )
    assert list(farkle.simulate(line_up, games=9, seed=2).wins) == printed["wins"]


@pytest.mark.parametrize("bots", [[], ["nobody"], [object()]])
def test_the_api_refuses_a_bad_line_up(bots):
    with pytest.raises(farkle.FarkleError):
        farkle.simulate(bots, games=1)


def test_importing_farkle_loads_none_of_the_coach():
    heavy = "[m for m in sys.modules if m.startswith(('numpy', 'farkle.strategy', 'farkle.store'))]"
    assert not subprocess.call(
        [sys.executable, "-c", f"import sys, farkle; sys.exit(len({heavy}))"]
    )
