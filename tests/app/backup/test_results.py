"""A plain spreadsheet of results."""

import json
from datetime import date

import pytest

from farkle import Record, Rules
from farkle.app.backup.dates import read_date
from farkle.app.backup.results import read_results
from farkle.engine.errors import BadRecord
from farkle.store.database import Database
from tests.app.history.games import Report, bring_in, exported, import_data, players, some

HEADER = "Date,Ann,Bo,Cy\n"
ROWS = ["2025-03-02,10250,8400,\n", "2025-03-02,6000,10100,9000\n", "2025-03-16,,7350,10000\n"]
PLAYED = [
    ("2025-03-02", {"Ann": 10250, "Bo": 8400}, ("Ann",)),
    ("2025-03-02", {"Ann": 6000, "Bo": 10100, "Cy": 9000}, ("Bo",)),
    ("2025-03-16", {"Bo": 7350, "Cy": 10000}, ("Cy",)),
]


def games_in(text, order=None):
    return [(str(g.day), g.scores, g.winners) for g in read_results(text, order).games]


def bring(database, *rows, header=HEADER, **options):
    return import_data(database, (header + "".join(rows)).encode(), **options)


def wins(database):
    return {name: some(each, "games wins") for name, each in players(database).items()}


@pytest.mark.parametrize(
    "text",
    [
        "Farkle, since 1.1.2020;;;\n;;;\nDatum;Ann;Bo;Cy;Sieger\n02.03.2025;10.250;8.400;-;Ann\n"
        "2.3.25;6.000;10.100,00;9.000;Bo\n16.3.2025;;7.350;10.000;Cy\nSumme;16.250;25.850;19.000\n",
        "#\tWhen\tAnn's score\tBo (pts)\tCy\tTotal\tNotes\n1\tSun, March 2nd, 2025\t10 250*\t8 400"
        "\tx\t18650\tAt Gran's\n2\t\t6\xa0000\t10\u202f100\t9 000\t25100\n"
        "3\t16 mars 2025\tn/a\t7 350\t10 000\t17350\t2 hours\n\t\t16250\t25850\t19000\n",
        ',Ann,Bo,Cy,Rounds\n3/16/25,,"7,350","10,000",19\n3/2/25,6000,10100,9000,22\n'
        "3/2/25,10250,8400,,18\nWins,1,1,1\nAverage,8125,8616.67,9500\n",
        "Fecha|Ann|Bo\n2025-03-02 19:00|10250|8400\n2025-03-09|cancelled\n\nMarch\n"
        "Fecha|Cy|Ann|Bo\n45732|10000||7350\n2025-03-02 9:15 PM|9000|6000|10100\n",
    ],
    ids=["German", "annotated", "American and latest first", "a second header"],
)
def test_a_sheet_is_read_as_people_keep_one(text):
    assert games_in(text) == PLAYED
    assert read_results(text).problems == []


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-04", "2025/3/4", "20250304", "2025-03-04T20:30:00+01:00", "45720"),
        *("4 Mar 2025", "04-Mar-25", "March 4, 2025", "2025 Mar 4", "4 Mar '25 (2)"),
        *("Tuesday 4th of March 2025", "4. März 2025", "Di., 4. Mrz 25 20 Uhr"),
        *("mardi 4 mars 2025 à 20h30", "mar, 4 de marzo de 2025"),
    ],
)
def test_a_date_is_read_in_any_usual_spelling(cell):
    assert read_date(cell).on(None) == date(2025, 3, 4)


@pytest.mark.parametrize("cell", ["4 March", "March 2025", "3/4", "31/31/2025", "4 jui 2025", ""])
def test_nothing_is_filled_in_for_half_a_date(cell):
    assert read_date(cell) is None


def test_an_ambiguous_date_stores_nothing_until_its_order_is_given(database):
    row = "03/04/2025,10000,500,\n"
    (problem,) = bring(database, ROWS[0], row).problems
    assert problem.startswith('Line 3: The date "03/04/2025" is ambiguous.')
    assert wins(database) == {}
    told = ('"03/04/2025" is read with the month first.',)
    assert bring(database, ROWS[0], row, dates="month-first") == Report(added=2, notes=told)
    assert bring(database, ROWS[0], row, dates="day-first", replace=True).updated == 1
    assert json.loads(exported(database))["games"][1]["started"].startswith("2025-04-03")
    assert read_results(f"{HEADER}{row}13/04/2025,100\n04/14/2025,100").unclear_date


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-03-09,10.25,400,", '"10.25" is not a score for Ann.'),
        ("2025-03-09,won,400,", '"won" is not a score for Ann.'),
        ("2025-03-09,10,250,400", "Put 10,250 in quotes"),
        ("Easter,10000,400,", '"Easter" is not a date'),
        ("2925-03-09,10000,400,", "between 1971 and today"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_and_spoils_no_other(database, row, cause):
    report = bring(database, ROWS[0], row + "\n", *ROWS[1:])
    assert report.added == 3
    assert report.problems[0].startswith("Line 3: ") and cause in report.problems[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROWS[0], "names in a row above"),
        ("Date,Ann,,Cy\n" + ROWS[1], "Column 3 has scores, but no name"),
        ("Date,Player,Score\n2025-03-02,Ann,10000", "under each player's name"),
        ("Date,Ann\n2 March,10000", "dates with their years"),
    ],
)
def test_a_sheet_of_another_shape_is_refused(text, cause):
    with pytest.raises(BadRecord, match=cause):
        read_results(text)


def test_a_tie_is_shared_unless_a_winner_is_named_and_both_outlast_a_backup(database, tmp_path):
    rows = "2025-03-02,10025,10025,Tie\n", "2025-03-09,9000,9000,bo\n", "2025-03-16,900,9000,A\n"
    report = bring(database, *rows, "2025-03-23,,900,Ann", header="Date,Ann,Bo,Winner\n")
    assert report.problems == ("Line 5: Ann is named as the winner, but has no score.",)
    assert report.notes == (
        'Line 2: "Tie" is read as a win for Ann and Bo.',
        "Line 4: Ann is named as the winner, with a lower score.",
    )
    for kind in ("json", "csv"):
        with Database(tmp_path / f"{kind}.db") as new:
            assert import_data(new, exported(database, kind).encode()) == Report(added=3)
            assert wins(new) == wins(database) == {"Ann": (3, 2), "Bo": (3, 2)}
            assert bring(new, *rows, header="Date,Ann,Bo,Winner\n").known == 3


@pytest.mark.parametrize("cell", ["10O50", "10050 (won)", "10.050?", "9ooo"])
def test_a_visitors_only_score_is_not_dropped_for_being_mistyped(cell):
    read = read_results(f"{HEADER}2025-04-03,4000,8000,{cell}\n2025-04-04,10500,6000,\n")
    assert read.problems == [f'Line 2: "{cell}" is not a score for Cy.']
    assert [game.line for game in read.games] == [3]


def test_a_column_that_is_passed_over_is_named_unless_its_heading_explains_it():
    read = read_results("Date,Ann,Cy,Start,Notes\n2025-04-03,4000,50,19.30,Fun")
    assert read.notes == ['These columns are not players: "Cy" and "Start".']
    assert (len(read.games), read.problems) == (1, [])


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Rules", "5000 short game"), ("", "1500 straight"), ("Minuten", "110"), ("Winner", "n/a")],
)
def test_a_remark_makes_no_player_and_no_winner(heading, cell):
    read = games_in(f"Date,Ann,Bo,{heading}\n2025-04-03,4000,9000,{cell}")
    assert read == [("2025-04-03", {"Ann": 4000, "Bo": 9000}, ("Bo",))]


def test_a_game_with_no_readable_score_is_named():
    read = read_results(HEADER + "".join(ROWS) + "2025-03-24,9100 (2nd),10100 (1st),")
    assert read.problems == ['Line 5: "9100 (2nd)" is not a score for Ann.']


def test_a_tie_goes_to_a_winner_without_accents_and_any_other_reading_is_told():
    rows = [f"2025-03-23,9000,9000,{winner}\n" for winner in ("Zoe", "ex æquo", "Dad & Sis", "")]
    read = read_results("Date,Dad,Zoë,Winner\n" + "".join(rows))
    both = ("Dad", "Zoë")
    assert [game.winners for game in read.games] == [("Zoë",), both, ("Dad",), both]
    assert read.notes == [
        'Line 3: "ex æquo" is read as a win for Dad and Zoë.',
        'Line 4: "Dad & Sis" is read as a win for Dad.',
    ]


def test_a_sheet_doubles_nothing_however_it_has_grown_or_been_sorted(database):
    assert bring(database, *ROWS[:2]) == Report(added=2)
    assert bring(database, *reversed(ROWS)) == Report(added=1, known=2)
    assert bring(database, "2.3.2025;8400;10250", header="Datum;BO;ann\n").known == 1
    assert bring(database, *ROWS, ROWS[0]) == Report(added=1, known=3)
    assert bring(database, *ROWS, ROWS[0]) == Report(known=4)


@pytest.mark.parametrize(
    ("corrected", "cause"),
    [
        ("2025-03-02,6000,10100,10900\n", "In the file: Ann 6,000, Bo 10,100, Cy 10,900."),
        ("2025-03-02,10100,6000,9000\n", "Its result differs."),
        ("2025-03-02,6000,10100,\n", "In the file: Ann 6,000, Bo 10,100."),
        ("2024-03-03,6000,10100,9000\n", "dated 2025-03-02 here, and 2024-03-03 in the file"),
    ],
)
def test_a_corrected_row_replaces_its_game_only_if_that_is_agreed(database, corrected, cause):
    bring(database, *ROWS)
    rows = ROWS[0], corrected, ROWS[2]
    asked = bring(database, *rows)
    assert asked[:3] == (0, 0, 2) and cause in asked.problems[0]
    assert bring(database, *rows, replace=True) == Report(updated=1, known=2)
    assert bring(database, *rows) == Report(known=3)
    assert bring(database, *rows, ROWS[1]) == Report(added=1, known=3)


def test_a_sheet_adds_wins_but_no_turns_and_not_a_game_that_was_played_here(database):
    moves, late = ("bank 1000", "bank 300"), "2025-03-10T00:30:00+01:00"
    bring_in(database, Record(("Ann", "Bo"), Rules(target=1000), moves, started=late, dice="real"))
    turns = "turns points_a_turn farkle_rate best_turn"
    before = some(players(database)["Ann"], turns)
    assert bring(database, *ROWS, "2025-03-09,1000,300,") == Report(added=3, known=1)
    assert wins(database) == {"Ann": (3, 2), "Bo": (4, 1), "Cy": (2, 1)}
    assert some(players(database)["Ann"], turns) == before
