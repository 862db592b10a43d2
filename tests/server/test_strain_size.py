"""Very long games and very wrong files."""

import threading
import time

import pytest

from farkle import replay
from farkle.app import last_time
from farkle.app.backup import importing
from farkle.app.backup.importing import MAX_FAULTS
from tests.serving import Party, bearer


def test_an_import_gives_up_on_a_long_list_of_something_else(client, owner):
    problems = client.post("/api/import", json=[1] * 5000, headers=owner).json()["problems"]
    assert problems[MAX_FAULTS:] == ["After 1,000 faults, the rest of it was not read."]


@pytest.mark.parametrize("path", ["/api/welcome", "/api/choices"])
def test_a_stored_game_is_not_replayed_on_the_tables_thread(client, owner, monkeypatch, path):
    threads = []
    monkeypatch.setattr(
        last_time, "replay", lambda record: threads.append(threading.get_ident()) or replay(record)
    )
    client.headers.update(owner)
    Party(client, ["Ann"])
    client.get(path, headers=owner).raise_for_status()
    assert threads and client.portal.call(threading.get_ident) not in threads


@pytest.fixture
def uploads(home):
    return home / "farkle.db-uploads"


LARGE = b'{"players": ["Ann"], "moves": ["bank 500"]}' + b" " * 5_000_000


@pytest.mark.parametrize("path", ["/api/import", "/api/imports"])
def test_a_large_file_waits_on_disk_until_it_is_imported(client, owner, uploads, monkeypatch, path):
    files = []
    monkeypatch.setattr(importing, "size_of", lambda file: files.append(file) or 0)
    report = client.post(path, content=LARGE, headers=owner).json()
    while not report["finished"]:
        time.sleep(0.05)
        report = client.get(f"/api/imports/{report['id']}", headers=owner).json()
    assert (report["added"], files[0].parent.parent) == (1, uploads)
    assert not files[0].parent.exists()


def test_a_large_file_that_is_refused_leaves_nothing_on_disk(client, uploads, monkeypatch):
    monkeypatch.setattr("farkle.server.transfer._MOST_FROM_OTHERS", 1000)
    group = client.post("/api/groups", json={"name": "Us"}).json()
    path, headers = f"/api/imports?group={group['id']}", bearer(group["token"])
    assert client.post(path, content=LARGE, headers=headers).json()["code"] == "too_large"
    assert not any(uploads.iterdir())
    uploads.rmdir()
    uploads.touch()
    assert client.post(path, content=LARGE, headers=headers).json()["code"] == "not_saved"


def test_an_upload_that_a_crash_left_behind_goes_at_the_next_start(app, uploads, request):
    (uploads / "cut-short").mkdir(parents=True)
    (uploads / "cut-short/import").write_bytes(LARGE)
    (users_own := uploads.with_name("uploads")).mkdir()
    request.getfixturevalue("client")
    assert (uploads.exists(), users_own.exists()) == (False, True)


def test_an_upload_that_another_servers_start_removes_is_refused(client, owner, monkeypatch):
    size_of = importing.size_of
    monkeypatch.setattr(importing, "size_of", lambda file: file.unlink() or size_of(file))
    (problem,) = client.post("/api/import", content=LARGE, headers=owner).json()["problems"]
    assert problem.startswith("It could not be read.")
