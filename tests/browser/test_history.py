import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from farkle.store.database import Database
from tests.app.history.games import bring_in, random_game
from tests.browser.chromium import SMALL_PHONE, TV

CROWD = ["Zoë", "W" * 50, *(f"Guest {number}" for number in range(28))]
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary")]
  .filter((target) => target.checkVisibility())
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML)"""


@pytest.fixture
def played():
    with Database() as database:
        bring_in(
            database,
            random_game(1, CROWD, id="crowd"),
            random_game(2, ["Zoe"], id="solo"),
            random_game(3, CROWD[:8], id="open", dice="real", most=20, events=0.1),
        )


@pytest.mark.parametrize("size", [SMALL_PHONE, TV], ids=["phone", "tv"])
def test_every_page_fits_the_screen_and_is_accessible(played, device, size):
    page = device("/history", size, owner=True)
    for path in "/history", "/history/open", "/stats", "/stats/player?name=Zoë":
        page.goto(path)
        if size is SMALL_PHONE:
            assert [fault["id"] for fault in Axe().run(page).response["violations"]] == [], path
        assert page.evaluate(SMALL_TARGETS) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"], path
    page.goto("/history/crowd")
    expect(page.locator(".chart polyline")).to_have_count(30)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_a_game_is_exported_deleted_after_asking_and_imported_again(played, device):
    page = device("/history/solo", owner=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    saved = download.value.path().read_bytes()

    for answer in ([], ["Tab"]):  # by keyboard: first the safe answer, which has the focus
        page.get_by_role("button", name="Delete").press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        for key in (*answer, "Enter"):
            page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("History 2 games")

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    files = {"bad.json": json.dumps({"players": ["Ann"]}).encode(), "solo.csv": saved}
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_role("status")).to_contain_text('bad.json: The record has no "moves".')
    expect(page.get_by_role("status")).to_contain_text("solo.csv: 1 game added.")
    expect(page.get_by_role("link", name="Zoe played alone")).to_be_visible()


def test_two_spellings_are_merged_and_parted(played, device):
    page = device("/stats/player?name=Zoë", owner=True)
    games = page.locator(".tile", has_text="Games").locator("b")
    page.get_by_label("The other name").select_option("Zoe")
    page.get_by_role("button", name="Merge").click()
    expect(games).to_have_text("3")
    page.get_by_role("button", name="Unmerge Zoe").click()
    expect(games).to_have_text("2")


def test_an_unfinished_game_is_resumed_on_a_table(played, device, server):
    page = device("/history/open", owner=True)
    page.route("**/t/*", lambda route: route.fulfill(body=""))  # the table has tests of its own
    page.get_by_role("button", name="Resume").click()
    expect(page).to_have_url(re.compile(r"/t/\w+$"))
    with server.client() as client:
        assert (
            client.get(f"/api/tables/{page.url.rpartition('/')[2]}/record").json()["id"] == "open"
        )
