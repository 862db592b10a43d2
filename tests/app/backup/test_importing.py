import json
from dataclasses import replace

import pytest

from farkle import Record, Rules
from farkle.app.backup import parsing
from farkle.app.errors import Stale
from farkle.app.history import people
from farkle.app.history.finding import find_record
from farkle.app.history.summaries import summarise
from farkle.store import games, rule_sets
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.history.games import (
    QUICK,
    Report,
    bring_in,
    exported,
    figures,
    import_data,
    random_game,
)
from tests.tables import make, started_table

DATE = "2025-03-01T20:00:00+01:00"
DAY = b'{"games": [], "daily": [{"date": "2026-12-25", "name": "A", "moves": ["%b"]}]}'
GAME = b'{"games": [{"players": ["A"], "moves": [], "details": %b}]}'
LABELS = [{"id": "one", "started": DATE}, {"id": "one"}, {"started": DATE}, {}]


def stored(database):
    return [game["moves"] for game in json.loads(exported(database))["games"]]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("cut", [0, 5, 20])
def test_a_game_is_stored_once_and_a_longer_copy_updates_it(database, labels, cut):
    whole = random_game(1, **labels)
    part = replace(whole, moves=whole.moves[:cut])
    reports = [bring_in(database, copy) for copy in (part, part, whole, whole, part)]
    known = Report(known=1)
    assert reports == [Report(added=1), known, Report(updated=1), known, known]
    assert stored(database) == [list(whole.moves)]
    assert figures(database).players[0].wins == 1


def test_a_copy_is_known_however_its_moves_are_spelled(database):
    bring_in(database, Record(("Ann",), moves=("roll 1 5 2 2 3 3", "keep 1 5")))
    assert bring_in(database, Record(("ANN",), moves=("Roll 152233", "KEEP 1,5"))).known == 1


def test_a_copy_without_its_id_is_known(database):
    record = random_game(1, id="one", started=DATE)
    copies = replace(record, id=None), replace(record, id=None, started=None)
    assert bring_in(database, record, *copies) == Report(added=1, known=2)


def test_different_games_without_ids_are_all_kept(database):
    days = [random_game(1, started=f"2025-03-0{day}T20:00:00Z") for day in (1, 2)]
    assert bring_in(database, *days, random_game(2), random_game(3)) == Report(added=4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ("bank 550", "farkle")}, 'has "bank 500" as move 1, not "bank 550"'),
        ({"players": ("Ann", "Cy")}, "has other players"),
        ({"rules": Rules(target=5000)}, "has other rules"),
    ],
)
def test_a_conflicting_copy_overwrites_nothing(database, change, cause):
    record = Record(("Ann", "Bo"), moves=("bank 500",), id="one", started=DATE, dice="real")
    (problem,) = bring_in(database, record, replace(record, **change)).problems
    assert problem.startswith(f"game 2: The stored game one {cause}")
    assert find_record(database, HOME, "one") == record


def test_a_live_table_reloads_a_game_that_an_import_extends(database):
    table = started_table(database, QUICK, ["Ann", "Bo"])
    record = table.state.begun.record
    stranger = Record(record.players, QUICK, ("bank 900",), dice="real")
    assert bring_in(database, stranger) == Report(added=1)
    assert bring_in(database, replace(record, moves=("bank 500",))) == Report(updated=1)
    with pytest.raises(Stale):
        make(table, "bank 300")
    assert table.state.game.summary()["scores"] == [500, 0]


def test_an_old_unfinished_game_does_not_become_the_one_to_carry_on(database):
    record = started_table(database, QUICK, ["Ann"]).state.begun.record
    bring_in(database, Record(("Bo",), started=DATE))
    with database.reading() as sql:
        assert games.unfinished_games(sql, HOME, 1) == [record.id]


def test_a_bad_game_is_named_while_the_others_go_in(database):
    bad = Record(("Ann",), moves=("farkle", "keep 1")), Record(("Ann",), moves=("dance",))
    report = bring_in(database, random_game(1), *bad, random_game(2))
    assert report.added == 2
    assert report.problems[0].startswith('game 2: Move 2 is refused, "keep 1": There is nothing')
    assert report.problems[1].startswith('game 3: Move 1 is refused, "dance"')


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "It is empty"),
        (b'{"games": [{"players"', "stops short"),
        (b'{"games": 3}', "must be a list"),
        (b'{"format": 3, "games": []}', "newer Farkle"),
        (b'{"games": [], "merges": [1]}', "merges: It must be like"),
        (b'{"games": [], "rule_sets": [1]}', "rule_sets: It must be like"),
        (b'{"games": [], "rule_sets": {"X": {"target": 7}}}', 'rule_sets "X": '),
        (
            b'{"games": [], "daily": [{"date": "2026-12-25", "name": null, "moves": []}]}',
            "daily: It must",
        ),
        (
            DAY % b"bank 9000",
            "not played with the dice",
        ),
        (
            DAY % b"roll 1 1 1 1 1 1",
            "the dice of 2026",
        ),
        (
            GAME % b'{"colours": [99]}',
            "were changed",
        ),
        (GAME % b'{"avatars": {"A": "yeti"}}', "were changed"),
        (GAME % b'{"steps": ["1"]}', "were changed"),
        (GAME % b'{"group": [1]}', "were changed"),
        (GAME % b"7", "were changed"),
        (GAME % b'{"undone": [[1e99, "bank"]]}', "were changed"),
        (GAME % rb'{"undone": [[1, "\ud800"]]}', "were changed"),
        (b"SQLite format 3", "Export the games from it"),
        (b"[3]", "game 1: It is not a Farkle record"),
        (b"name,score\nAnn,500\n", "neither a record"),
        (b'```json\n{"games": []}\n```', 'not valid JSON at line 1, near "```json'),
        (b'// Ours\n[\n  {\n  "moves": []}]', 'not valid JSON at line 1, near "// Ours'),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(database, data, cause):
    (problem,) = import_data(database, data).problems
    assert cause in problem


def test_a_record_to_a_line_is_read_too(database):
    lines = "\n".join(json.dumps(random_game(seed).to_dict()) for seed in (1, 2))
    assert import_data(database, lines.encode("utf-16")) == Report(added=2)


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_full_export_makes_the_same_history_in_an_empty_home(database, tmp_path, kind):
    names = "Zoë", "=1+1", 'A "B", C', "Ace"
    played = (
        random_game(seed, names, most=seed * 25, events=0.05, id=str(seed), bots={"Ace": "bold"})
        for seed in range(9)
    )
    bring_in(database, *played, random_game(1, ["Zoe"], dice="real", started=DATE))
    with database.writing() as sql:
        people.adopt_merge(sql, HOME, "Zoe", "Zoë")
    with Database(tmp_path / "other.db") as other:
        report = import_data(other, exported(database, kind).encode())
        assert report == Report(added=10, notes=("Zoe now counts as Zoë.",))
        assert exported(other) == exported(database)
        assert figures(other) == figures(database)


def test_an_imported_merge_never_undoes_or_circles_one_made_here(database):
    with database.writing() as sql:
        people.adopt_merge(sql, HOME, "Zoe", "Zoë")
    report = import_data(database, '{"games": [], "merges": {"Zoë": "Zoe", "Zoe": "Bo"}}'.encode())
    assert report.problems == ("Zoe counts as Zoë here, so was not merged into Bo.",)
    assert json.loads(exported(database))["merges"] == {"Zoe": "Zoë"}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_saved_rules_travel_with_an_export_and_replace_none(database, tmp_path, kind):
    sets = {"Fridays": QUICK, "Zoë’s; =1": Rules(target=500), "Cabin": Rules(min_bank=50)}
    with database.writing() as sql:
        for name, rules in sets.items():
            rule_sets.save_rules(sql, HOME, name, rules)
    with Database(tmp_path / "other.db") as other:
        with other.writing() as sql:
            rule_sets.save_rules(sql, HOME, "cabin", Rules(min_bank=100))
        first, again = (import_data(other, exported(database, kind).encode()) for _ in "12")
        assert first.notes == (
            "The rules Fridays are saved.",
            "The rules Zoë’s; =1 are saved.",
        )
        assert again.notes == ()
        assert first.problems == again.problems == ("Other rules are already saved as cabin.",)
        with other.reading() as sql:
            assert list(rule_sets.saved_rules(sql, HOME).items()) == [
                ("Zoë’s; =1", Rules(target=500)),
                ("Fridays", QUICK),
                ("cabin", Rules(min_bank=100)),
            ]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_game_that_was_imported_is_not_replayed_again_unless_it_is_damaged(
    database, tmp_path, monkeypatch, kind
):
    bring_in(database, random_game(1), random_game(2))
    backup, replayed = exported(database, kind).encode(), []
    with Database(tmp_path / "new.db") as new:
        import_data(new, backup)
        monkeypatch.setattr(parsing, "summarise", lambda *of: replayed.append(of) or summarise(*of))
        assert (import_data(new, backup), replayed) == (Report(known=2), [])
        with new.writing() as sql:
            sql.execute("UPDATE moves SET move = 'bunk' WHERE (game, place) = (1, 3)")
        assert import_data(new, backup, replace=True) == Report(updated=1, known=1)
        assert len(replayed) == 1
