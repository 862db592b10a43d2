import csv
import io
import shutil
import subprocess
import tracemalloc
from xml.etree import ElementTree

import pytest

from farkle import Record, Rules
from farkle.app.backup import parsing, spreadsheet
from farkle.app.history.finding import find_record
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.history.games import Report, bring_in, exported, import_data

GAME = Record(
    ("Zoë", "=1+1", "007"),
    Rules(farkle_penalty=500, farkle_streak=1),
    ("bank 1500", "farkle", "join 李; |%41", "bank 300", "roll 1 2 3 4 6 6"),
    "12e345678901",
    "2025-03-01T20:00:00+01:00",
    "real",
)


@pytest.fixture
def text(tmp_path):
    with Database(tmp_path / "first.db") as first:
        bring_in(first, GAME)
        return exported(first, "csv")


def cells(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))


def saved(rows, delimiter=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding, "replace")


def test_an_export_that_lost_columns_is_not_taken_for_a_sheet_of_results(text):
    with Database() as database:
        report = import_data(database, saved(row[:10] for row in cells(text)))
    why = 'Columns that Farkle needs were removed: "moves" and "setup".'
    assert report == Report(problems=(why,))


def test_a_name_stays_text_and_a_negative_score_stays_a_number(text):
    assert text.startswith("\ufeffgame,")
    assert ',"\'=1+1","farkle",0,,-500,-500,' in text
    assert [row[4] for row in cells(text) if row[0] == "1"][-5:-1] == [
        "Zoë",
        "'=1+1",
        "'007",
        "李; |%41",
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(rows, ";", "cp1252"),
        lambda rows: saved(rows, "\t", "utf-16"),
        lambda rows: saved(rows, ",", "utf-8-sig").decode("latin-1").encode(),
        lambda rows: saved([["Our games"], [], *rows, [""] * 12, ["Total", *[""] * 5, "1800"]]),
        lambda rows: saved([rows[0], *sorted(rows[1:], key=lambda row: row[4])]),
        lambda rows: saved([["note", *reversed(row)] for row in rows]),
        lambda rows: saved([[*row, "notes, mine"] for row in rows], ";"),
        lambda rows: saved(
            [[{"1500": "1,500", "-500": "(500)", "1": "1E+00"}.get(c, c) for c in r] for r in rows]
        ),
        lambda rows: saved([[cell.replace(" ", "\xa0") for cell in row] for row in rows]),
        lambda rows: saved([[f"{cell}\x1f\x1e" for cell in row] for row in rows]),
    ],
    ids=[
        "excel in europe",
        "unicode text",
        "misread",
        "title and sum",
        "sorted",
        "columns moved",
        "two separators in the header",
        "formats",
        "copied from a web page",
        "control characters",
    ],
)
def test_the_game_survives_being_saved_again(database, text, save):
    assert import_data(database, save(cells(text))) == Report(added=1)
    assert find_record(database, HOME, "last") == GAME


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: rows[:2] + rows[3:], "line number 2 is missing"),
        (lambda rows: rows[:4], "rows where its moves make"),
        (lambda rows: [*rows, rows[2]], "repeats another"),
        (lambda rows: [[{"1500": "2500"}.get(c, c) for c in r] for r in rows], 'Line 3 has "2500"'),
        (lambda rows: [rows[0], [*rows[1][:11], "x"], *rows[2:]], "setup cell in line 2"),
    ],
)
def test_an_edited_sheet_is_refused_rather_than_misread(database, text, spoil, cause):
    report = import_data(database, saved(spoil(cells(text))))
    assert report.added == 0
    assert cause in report.problems[0]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_names_as_text_and_saves_what_can_be_imported(database, text, tmp_path):
    (tmp_path / "games.csv").write_bytes(text.encode())

    def convert(name, kind, *options):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *options]
        command += ["--convert-to", kind, "--outdir", "out", name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)

    # Without its dialog, LibreOffice 7.4 has to be told that a file is UTF-8.
    convert("games.csv", "fods", "--infilter=CSV:44,34,76")
    sheet = tmp_path / "out/games.fods"
    kind = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
    read = {
        "".join(cell.itertext()).strip(): cell.get(kind)
        for cell in ElementTree.parse(sheet).iterfind(".//{*}table-cell")
    }
    assert [read[cell] for cell in ("Zoë", "'=1+1", "'007", "-500")] == [*["string"] * 3, "float"]

    convert(sheet, "csv")
    assert import_data(database, (tmp_path / "out/games.csv").read_bytes()) == Report(added=1)
    assert find_record(database, HOME, "last") == GAME


def test_a_large_file_is_read_in_a_few_times_its_size(text):
    header, *rows = cells(text)
    data = saved([header, *([game, *row[1:]] for game in range(1, 3001) for row in rows)])
    parsing.read_file(text.encode())  # Whatever it imports is not counted.
    tracemalloc.start()
    games = parsing.read_file(data).games
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert games == 3000
    assert peak < 5 * len(data)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_GAMES", "at most 0 games"), ("_MAX_GAME_BYTES", "too many rows")]
)
def test_endless_games_or_rows_are_refused(database, text, monkeypatch, limit, cause):
    monkeypatch.setattr(spreadsheet, limit, 0)
    assert cause in import_data(database, text.encode()).problems[0]
