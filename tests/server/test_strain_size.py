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
def scratch(tmp_path, monkeypatch):
    """The folder for temporary files."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


LARGE = b'{"players": ["Ann"], "moves": ["bank 500"]}' + b" " * 5_000_000


@pytest.mark.parametrize("path", ["/api/import", "/api/imports"])
def test_a_large_file_waits_on_disk_until_it_is_imported(client, owner, scratch, monkeypatch, path):
    files = []
    monkeypatch.setattr(importing, "size_of", lambda file: files.append(file) or 0)
    report = client.post(path, content=LARGE, headers=owner).json()
    while not report["finished"]:
        time.sleep(0.05)
        report = client.get(f"/api/imports/{report['id']}", headers=owner).json()
    assert (report["added"], files[0].parent.parent) == (1, scratch)
    assert not files[0].parent.exists()


def test_a_large_file_that_is_refused_leaves_nothing_on_disk(client, scratch, monkeypatch):
    monkeypatch.setattr("farkle.server.transfer._MOST_FROM_OTHERS", 1000)
    group = client.post("/api/groups", json={"name": "Us"}).json()
    path, headers = f"/api/imports?group={group['id']}", bearer(group["token"])
    assert client.post(path, content=LARGE, headers=headers).json()["code"] == "too_large"
    assert not any(scratch.iterdir())
    scratch.rmdir()
    assert client.post(path, content=LARGE, headers=headers).json()["code"] == "not_saved"
