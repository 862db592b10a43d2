"""Imports as a screen asks for them, with no HTTP."""

import asyncio
import json

import pytest

from farkle import Record
from farkle.app import operations
from farkle.app.backup.importing import Import
from farkle.app.roles import Call, Organiser
from farkle.app.services import LARGE_IMPORTS
from tests.app.asking import Party, answer_to, ask, refusal


def test_backups_are_not_for_those_at_a_table(app):
    party = Party(app, phones=["Bo"])
    declared = operations.operations().items()
    names = [name for name, each in declared if ".backup." in each.function.__module__]
    assert names
    for name in names:
        for token in (None, party.host, party.tokens["Bo"]):
            assert refusal(ask, app, name, token).code == "owner_only", name


def test_an_import_is_begun_at_once_and_tells_how_far_it_is(app, owner):
    records = [Record(("Ann",), id=str(n)).to_dict() for n in range(245)]
    data, call = json.dumps([*records, 7]).encode(), Call(app, owner)

    async def follow():
        begun = await Import(Organiser(call), data).begin("games.json")
        assert (begun.done, begun.total, begun.finished) == (0, None, False)
        (running,) = await answer_to(call, "import_reports")
        assert running["name"] == "games.json"
        seen = [running]
        while not seen[-1]["finished"]:
            await asyncio.sleep(0)
            seen.append(await answer_to(call, "import_progress", id=begun.id))
        return seen

    seen = asyncio.run(follow())
    assert any(0 < progress["done"] < 246 for progress in seen)
    assert (seen[-1]["done"], seen[-1]["total"], seen[-1]["told"]) == (246, 246, "245 games added.")
    assert seen[-1]["problems"][0].startswith("game 246: ")
    assert {job.queue for job in app.runner.started if "batch" in job.function.__name__} == {
        *LARGE_IMPORTS
    }


def test_an_import_that_cannot_write_says_so_and_claims_nothing(app, owner, database):
    async def follow():
        begun = await Import(Organiser(Call(app, owner)), b'{"players":["A"],"moves":[]}').begin()
        with database.writing():  # another program
            await asyncio.wait([app.imports[begun.id]])
        return begun.id

    progress = ask(app, "import_progress", owner, id=asyncio.run(follow()))
    assert (progress["finished"], progress["told"]) == (True, "")
    assert progress["problems"][0].startswith("Another program is holding")


@pytest.mark.parametrize("number", [1, 10**30])
def test_an_unknown_import_is_not_found(app, owner, number):
    assert refusal(ask, app, "import_progress", owner, id=number).code == "no_such_import"
    for name in ("replace_game", "decline_copy"):
        assert refusal(ask, app, name, owner, id=number, game="x").code == "no_such_import"


@pytest.mark.parametrize(
    ("given", "kept"), [({"muted": True}, True), ({"a": float("nan")}, False), ([1], False)]
)
def test_preferences_are_handed_on_if_a_page_could_read_them(app, owner, given, kept):
    data = json.dumps({"games": [], "preferences": given}).encode()
    report = asyncio.run(Import(Organiser(Call(app, owner)), data).whole())
    assert report.preferences == (given if kept else {})
