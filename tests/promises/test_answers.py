"""What version 1.0 was asked is answered as it was then, with fields added at most."""

import json
import lzma
import re
import shutil
import time
from pathlib import Path

import pytest

from farkle.server.app import described_api
from tests.forked import QuickServer
from tests.promises.script import Player, differences

OLD = Path(__file__).with_name("1.0")
RECORDED = json.loads(lzma.decompress((OLD / "answers.json.xz").read_bytes()))
#: What has changed on purpose. docs/http.md promises none of it.
CHANGED = (
    # Last time is the owner's own last game, and no longer anybody's.
    r"/api/choices: \.last_(rules|people)",
    # The editor has more headings.
    r"/api/choices: \.settings\.\w+\.group",
    # An undone correction is the host's step, which a seat may not undo beneath.
    r"pad POST @/undo .*: \.undo\.seat is None",
    # A page's query is now read by the page.
    r"GET /history\?page=0: ",
)


def test_every_route_is_still_described():
    paths = described_api().openapi()["paths"]
    assert {f"{method} {path}" for path in paths for method in paths[path]} >= {*RECORDED["routes"]}


def test_the_forecast_keeps_its_fields():
    """By its description, since a real one would have to compile the simulator."""
    fields = described_api().openapi()["components"]["schemas"]["Forecast"]["required"]
    assert {*fields} >= {*RECORDED["forecast"]}


@pytest.mark.usefixtures("built_client")
def test_every_route_answers_as_it_did(home):
    with QuickServer(home) as server:
        answers = Player(server.client(), {"owner": server.key}).play(OLD / "requests.txt")
        assert server.complaints() == ""
    found = differences(RECORDED["requests"], answers)
    assert [each for each in found if not re.search("|".join(CHANGED), each)] == []


def test_an_evenings_tables_open_whole_and_their_tokens_play_on(home):
    home.mkdir()
    shutil.copy(OLD / "evening.db", home / "farkle.db")
    with QuickServer(home) as server:
        player = Player(server.client(), RECORDED["tokens"], RECORDED["codes"])
        assert differences(RECORDED["next day"], player.play(OLD / "next-day.txt")) == []

        player.ask('party PATCH @party/settings {"pace": "fast"}')
        _, view = player.ask('party POST @/moves {"seq": SEQ, "move": "skip"}')
        assert view["current"] == "Di"
        deadline = time.monotonic() + 30
        while player.ask("- GET @")[1]["seq"] == view["seq"]:
            assert time.monotonic() < deadline, "the stand-in does not play"
            time.sleep(0.05)


@pytest.mark.parametrize(
    ("status", "answer", "found"),
    [
        (200, {"seq": 1, "error": "Other words", "faces": [1], "more": 0}, 0),
        (201, {"seq": 1, "error": "Words", "faces": [1]}, 1),
        (200, {"seq": True, "error": None, "faces": [1, 2]}, 3),
        (200, {}, 3),
    ],
)
def test_only_wording_and_added_fields_are_let_pass(status, answer, found):
    old = ["- GET @", 200, {"seq": 1, "error": "Words", "faces": [1]}]
    assert len(differences([old], [["- GET @", status, answer]])) == found
