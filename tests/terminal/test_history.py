import json

import pytest

from farkle import Record, Rules
from farkle.store import games
from farkle.store.database import Database
from farkle.store.groups import HOME
from farkle.terminal.layout import shortened
from farkle.terminal.main import app
from tests.app.history.games import bring_in, random_game

FRIDAY = Record(
    ("Zoë", "[bold]Bo"),
    Rules(target=1000, farkle_penalty=500, farkle_streak=1),
    ("bank 1050", "farkle"),
    "friday",
    "2025-03-07T12:00:00+00:00",
    "real",
)
CROWD = [f"Guest number {number} with a long name" for number in range(30)]


@pytest.fixture
def played():
    with Database() as database:
        bring_in(database, FRIDAY, random_game(1, CROWD, id="crowd"), random_game(2, ["Zoe"]))


def answer(result):
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_an_empty_history_says_how_to_begin(run):
    assert run("history").out == run("stats").out == "No games yet. Start one with: farkle\n"


def test_both_commands_take_dates(run, played):
    spring = "--since", "2025-03-01", "--until", "2025-03-31"
    stats = answer(run("stats", *spring, "--json"))
    assert (stats["champions"], stats["players"][0]["fair_share"]) == (["Zoë"], 0.5)
    assert [game["id"] for game in answer(run("history", *spring, "--json"))["games"]] == ["friday"]
    assert run("history", "--until", "2025-03-01").out == "No games on those dates.\n"


def test_a_game_shows_its_result_rules_sheet_and_race(run, played):
    shown = " ".join(run("history", "fri").out.split())
    assert shown.startswith("Zoë won: 1,050 to -500, in 1 round.")
    assert "1 farkle costs 500" in shown
    assert "Round Zoë [bold]Bo 1 1,050 1,050 farkle -500 -500 Total 1,050 -500" in shown
    assert "-500 | B +" in shown
    assert answer(run("history", "fri", "--json"))["race"] == [[0, 1050], [0, -500]]


@pytest.mark.parametrize("words", [["history"], ["history", "crowd"], ["stats"], ["stats", "zoë"]])
def test_every_view_fits_80_columns_of_a_plain_pipe(cli, played, words):
    result = cli(*words, env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0, result.stderr
    assert len(lines := result.stdout.splitlines()) > 5 and max(map(len, lines)) <= 80
    assert "\x1b" not in result.stdout
    assert "?" not in result.stdout.replace("Zo?", "")


def test_deleting_asks_first(run, played):
    for typed in ([], ["n"]):
        kept = run("history", "friday", "--delete", typed=typed)
        assert "Zoë won" in kept.err and "Nothing was deleted" in kept.err
    assert run("history", "friday", "--delete", typed=["y"]).out == "Deleted the game friday.\n"
    assert answer(run("history", "--json"))["total"] == 2


def test_a_game_that_cannot_be_read_is_refused_and_can_be_deleted(run, played):
    with Database() as database, database.writing() as sql:
        sql.execute("UPDATE games SET rules = '{', revision = 9 WHERE id = 'friday'")
    shown = run("history", "friday", "--json")
    assert (shown.status, shown.out) == (1, "") and "is damaged" in shown.err
    assert answer(run("history", "friday", "--delete", "--yes", "--json")) == {"deleted": "friday"}


def test_a_long_history_that_was_never_read_is_counted_whole(run):
    with Database() as database, database.writing() as sql:
        for n in range(60):
            record = Record(("Ann", f"Guest {n}"), moves=("bank 300",), dice="real")
            games.add_game(sql, HOME, games.stamped(record), finished=False)
    ann, *guests = answer(run("stats", "--json"))["players"]
    assert (ann["games"], len(guests)) == (60, 60)
    assert len(answer(run("history", "--all", "--json"))["games"]) == 60


def test_any_unfinished_game_can_be_resumed(run, played):
    with Database() as database:
        bring_in(database, *(Record((n,), moves=("bank 300",), id=n, dice="real") for n in "ab"))
    assert run("history", "a", "--resume", typed=["bank 500"]).status == 0
    assert answer(run("export", "a"))["moves"] == ["bank 300", "bank 500"]
    assert "is over" in run("history", "friday", "--resume").err


def test_two_spellings_are_merged_and_parted(run, played):
    assert answer(run("stats", "zoe", "--merge-into", "zoë", "--json")) == {
        "merges": {"Zoe": "Zoë"}
    }
    zoe = answer(run("stats", "Zoe", "--json"))
    assert (zoe["name"], zoe["games"], zoe["head_to_head"][0]["ahead"]) == ("Zoë", 2, 1)
    assert run("stats", "Zoe", "--unmerge").out == "Zoe no longer counts as Zoë.\n"
    assert "Did you mean Zoe?" in run("stats", "Zoey").err


def test_an_export_moves_the_history_to_another_home(cli, played, tmp_path):
    file, elsewhere = tmp_path / "games.csv", {"FARKLE_HOME": str(tmp_path / "elsewhere")}
    assert cli("export", "-o", file).stdout == f"Wrote 3 games to {file}.\n"
    assert file.read_text("utf-8-sig").startswith("game,")
    assert cli("import", file, env=elsewhere).stdout == f"{file}: 3 games added.\n"
    assert json.loads(cli("history", "--json", env=elsewhere).stdout) == json.loads(
        cli("history", "--json").stdout
    )


def test_one_game_is_exported_as_its_record_and_no_file_is_replaced_unasked(run, played, tmp_path):
    assert answer(run("export", "friday")) == FRIDAY.to_dict()
    (file := tmp_path / "mine.json").write_text("mine")
    assert "--force" in run("export", "-o", file).err
    assert file.read_text() == "mine"


def test_a_large_file_is_checked_in_other_processes_and_stored_in_order(run, tmp_path):
    file, record = tmp_path / "games.json", FRIDAY.to_dict()
    shorter, wrong = record | {"moves": ["bank 1050"]}, record | {"id": "x", "moves": ["bunk"]}
    others = [record | {"id": str(number)} for number in range(220)]
    file.write_text(json.dumps([shorter, *others[:20], record, *others[20:], wrong]))
    result = run("import", file)
    assert result.out == f"{file}: 221 games added, 1 game updated.\n"
    assert result.err.startswith(f"farkle: {file}: game 223: Move 1 is refused")


def test_a_bad_file_is_named_while_the_others_go_in(run, tmp_path):
    good, bad, missing = (tmp_path / name for name in ("good.json", "bad.json", "missing.json"))
    good.write_text(json.dumps(FRIDAY.to_dict()))
    bad.write_text('{"players": ["Ann"]}')
    result = run("import", bad, missing, good)
    assert (result.status, result.out) == (1, f"{good}: 1 game added.\n")
    assert result.err.splitlines() == [
        f'farkle: {bad}: It is not a Farkle record: it has no "moves".',
        f"farkle: {missing}: There is no such file.",
    ]


def test_merging_two_who_played_each_other_warns(run, played):
    merged = run("stats", "[bold]Bo", "--merge-into", "Zoë")
    assert "played in the same game, so they may be two people" in merged.err
    assert "--unmerge" in merged.out


def test_a_merge_needs_no_standard_input(played, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    app(["stats", "[bold]Bo", "--merge-into", "Zoë"], standalone_mode=False)
    assert "now counts as Zoë" in capsys.readouterr().out


@pytest.mark.parametrize("width", range(3, 12))
def test_a_long_name_is_never_cut_inside_a_flag(width):
    assert shortened("🇫🇷" * 9, width).removesuffix("..").replace("🇫🇷", "") == ""


def test_a_differing_copy_is_shown_and_taken_only_with_replace(run, tmp_path):
    file = tmp_path / "game.json"

    def bring(points, *flags):
        game = Record(("Ann", "Bo"), moves=(f"bank {points}",), id="one", dice="real")
        file.write_text(json.dumps(game.to_dict()))
        return run("import", file, *flags)

    bring(500)
    assert "Round 1, Ann: 500 here, and 550 in the file." in bring(550).err
    assert bring(550, "--replace").out == f"{file}: 1 game updated.\n"


@pytest.mark.parametrize("command", ["import", "replay"])
def test_names_are_shown_as_read_where_the_encoding_was_a_guess(run, tmp_path, command):
    file = tmp_path / "game.json"
    for encoding, warned in (("cp1251", True), ("utf-8", False), ("utf-16", False)):
        file.write_text('{"players": ["Анна", "Bo"], "moves": []}', encoding)
        ran = run(command, file)
        told = ran.out + ran.err
        assert ('gave "Àííà". If that is wrong, save the file as UTF-8' in told) == warned
        assert ran.status == 0
