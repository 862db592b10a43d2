import json

import pytest
from packaging.requirements import Requirement

import farkle
from tools import make
from tools.build import CLIENT, ROOT
from tools.download.release import release_notes
from tools.download.systems import SYSTEMS


def test_the_lock_for_building_alone_holds_what_the_tests_are_run_with():
    package, small, whole = (
        json.loads((CLIENT / name).read_bytes())
        for name in ("package.json", "build.lock", "deno.lock")
    )
    wanted = {f"npm:{name}@{version}" for name, version in package["dependencies"].items()}
    assert set(small["specifiers"]) == wanted, "Run make pin"
    hashes = {entry["integrity"] for entry in whole["npm"].values()}
    assert {entry["integrity"] for entry in small["npm"].values()} <= hashes, "Run make pin"


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_windows_is_not_given_a_numpy_that_crashes_on_recent_amd_processors(python):
    windows = {"sys_platform": "win32", "platform_machine": "AMD64", "python_full_version": python}
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line.startswith("numpy==")]
    (pin,) = (pin for pin in pins if pin.marker.evaluate(windows))
    assert not any(f"2.5.{patch}" in pin.specifier for patch in range(2, 6))


@pytest.mark.parametrize(
    ("computer", "words"),
    [
        (("linux-x86_64", "x86_64", False, (3, 11)), None),
        (("linux-aarch64", "aarch64", False, (3, 15)), None),
        (("win-amd64", "ARM64", False, (3, 13)), None),
        (("macosx-11.7", "x86_64", False, (3, 13)), None),
        (("macosx-12.0", "arm64", False, (3, 14)), None),
        (("win-arm64", "ARM64", False, (3, 13)), "Windows on ARM"),
        (("linux-x86_64", "x86_64", True, (3, 13)), "Alpine"),
        (("linux-aarch64", "32-bit", False, (3, 11)), "32-bit"),
        (("macosx-11.7", "arm64", False, (3, 13)), "macOS 11"),
        (("macosx-14.1", "x86_64", False, (3, 14)), "Intel Mac"),
    ],
)
def test_setting_up_says_where_it_cannot_work(computer, words):
    why = make.unsupported(*computer)
    assert words in why if words else why is None


def test_setting_up_stops_in_a_sentence_before_it_installs_anything(monkeypatch, tmp_path):
    monkeypatch.setattr(make, "VENV", tmp_path / "venv")
    monkeypatch.setattr("platform.machine", lambda: "armv7l")
    with pytest.raises(SystemExit, match="Farkle cannot be set up on this processor"):
        make.set_up("requirements.txt")
    assert not (tmp_path / "venv").exists()


def test_a_release_needs_its_own_tag_and_every_download(tmp_path):
    tag = f"v{farkle.__version__}"
    for system in SYSTEMS:
        with pytest.raises(SystemExit, match=system.archive.name):
            release_notes(tag, tmp_path)
        (tmp_path / system.archive.name).touch()
    with pytest.raises(SystemExit, match=f"must be {tag}"):
        release_notes("v0.1", tmp_path)
    notes = release_notes(tag, tmp_path)
    assert all(system.archive.name in notes for system in SYSTEMS)
    assert "When you upgrade" in notes and "](" not in notes
