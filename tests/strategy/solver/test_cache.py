import os
from pathlib import Path

import numpy as np
import pytest

from farkle import Rules
from farkle.strategy import solver
from farkle.strategy.solver import cache

RULES = Rules(target=500, piggyback=True, tie="playoff")


@pytest.fixture(scope="module")
def solved():
    return solver.solve(RULES)


@pytest.fixture
def saved(solved, tmp_path):
    solver.save(solved, tmp_path / "solved")
    (path,) = (tmp_path / "solved").iterdir()
    return path


def test_a_saved_solution_comes_back_whole(solved, saved):
    loaded = solver.load(RULES, saved.parent)
    assert loaded.tables[:2] == solved.tables[:2]
    assert all(map(np.array_equal, loaded.tables[2:], solved.tables[2:]))


@pytest.mark.parametrize(
    "changes", [{"min_bank": 100}, {"straight": 1450}, {"target": 1000000}, {"instant_win": "ones"}]
)
def test_other_rules_find_nothing(saved, changes):
    assert solver.load(RULES.changed(changes), saved.parent) is None


def test_another_version_finds_nothing(saved, monkeypatch):
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert solver.load(RULES, saved.parent) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-100],
        lambda content: content + b"\0",
        lambda content: bytes(len(content)),
        lambda content: content[:900] + bytes([content[900] ^ 1]) + content[901:],
    ],
)
def test_a_damaged_file_is_ignored_and_then_replaced(solved, saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert solver.load(RULES, saved.parent) is None
    solver.save(solved, saved.parent)
    assert solver.load(RULES, saved.parent).first_player_win == solved.first_player_win


def test_a_folder_that_cannot_be_made_is_no_error(solved, tmp_path):
    (tmp_path / "file").touch()
    solver.save(solved, tmp_path / "file" / "solved")
    assert solver.load(RULES, tmp_path / "file" / "solved") is None


def test_a_failed_save_leaves_the_old_file_and_nothing_else(solved, saved, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse)
    solver.save(solved, saved.parent)
    assert list(saved.parent.iterdir()) == [saved]
    assert solver.load(RULES, saved.parent)


def test_the_least_lately_used_solutions_make_room(solved, saved, monkeypatch):
    folder, size = saved.parent, saved.stat().st_size
    for age, name in enumerate([saved.name, "old.duel", "crashed.duel-part", "notes.txt"]):
        if name != saved.name:
            (folder / name).write_bytes(bytes(size))
        os.utime(folder / name, (1e9 + age, 1e9 + age))
    solver.load(RULES, folder)
    monkeypatch.setattr(cache, "MAX_FOLDER_BYTES", 2.5 * size)
    solver.save(solver.solve(RULES.changed({"target": 450})), folder)
    names = {path.name for path in folder.iterdir()}
    assert len(names) == 3
    assert {saved.name, "notes.txt"} < names
    assert not {"old.duel", "crashed.duel-part"} & names
