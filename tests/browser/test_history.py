import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from farkle import Record
from farkle.store import games
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.history.games import SHORT, bring_in, earlier, random_game, result
from tests.browser.chromium import SMALL_PHONE, TV
from tests.serving import Party, bearer

CROWD = ["Zoë", "W" * 50, *(f"Guest {number}" for number in range(28))]
MARKUP = "<b>Bo & 'co'"
SUNDAYS = """Farkle at Gran's;;;;
Date;Gran;Dad;Zoë;Notes
02/03/2025;10.250;8.400;;Zoë was away
09/03/2025;6.000;9.000;10.100;
09/03/2025;11.000;7.350;9.950;The rematch
Total;27.250;24.750;20.050;
"""
MAKE_GROUP = """async () => {
  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({ name: "Sundays", in_browser: true });
  const made = await fetch("/api/groups", { method: "POST", headers, body });
  return (await made.json()).id;
}"""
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


def from_menu(page, item):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name=item).click()


def export(page, kind):
    from_menu(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name=kind).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    return download.value.path().read_bytes()


def test_names_stay_text_on_the_way_from_the_start_page_to_a_game(device):
    with Database() as database:
        bring_in(database, random_game(1, ["🇫🇷 Zoë", MARKUP], id="a/b?<i>"))
    page = device("/", owner=True)
    for part, link in (
        (page, "year, 1 to 0"),
        (page, f"^{MARKUP} .*of 1"),
        (page.get_by_role("region", name="Games"), "won"),
        (page, "Review"),
        (page, "Back to the game"),
    ):
        part.get_by_role("link", name=re.compile(link)).last.click()
        expect(page.get_by_text(MARKUP).filter(visible=True).first).to_be_visible()
        assert page.locator("main b:text-matches('^Bo &'), main i:not([style])").count() == 0
    assert page.reload().ok
    assert b"a/b?<i>" in export(page, "Backup")


def test_seasons_go_by_the_readers_clock_and_a_year_is_shared(device):
    starts = {"2025-01-01T03:00Z": "Bo", "2025-06-01T12:00Z": "Ann", "2026-01-01T03:00Z": "Ann"}
    with Database() as database:
        bring_in(database, *(result(at, winner, "Cy") for at, winner in starts.items()))
    page = device("/history", owner=True, timezone_id="America/New_York")
    expect(page.get_by_role("heading", level=1)).to_have_text("Statistics")
    rows = page.get_by_role("region", name="Wins").get_by_role("link")
    expect(rows).to_contain_text(["2 of 2", "1 of 1", "0 of 3"])
    from_menu(page, "Other dates")
    page.get_by_label("First day").fill("2025-01-01")
    page.get_by_label("Last day").fill("2025-12-31")
    page.get_by_role("button", name="Show these dates").click()
    expect(rows).to_have_text([re.compile("Ann.*2 of 2"), re.compile("Cy.*0 of 2")])
    from_menu(page, "Share")
    expect(page.get_by_role("img", name="Ann is the champion")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Tonight").click()
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_a_record_is_announced_taken_back_and_told_on_the_podium(device, server):
    with Database() as database:
        bring_in(database, earlier("bank 3000", "bank 2500", "bank 2500"))
    with server.client() as client:
        client.headers.update(bearer(server.key))
        party = Party(client, ["Ann", "Bo"], ["Cy"], SHORT, "real")
        tv = device(f"/t/{party.code}", TV, owner=True)
        with tv.expect_response(re.compile("/history")):
            tv.get_by_role("button", name="Just watch").click()
        record = tv.get_by_text("New record")
        party.play("bank 3500")
        expect(record).to_have_text("New record: Ann banked 3,500 in one turn")
        expect(tv.locator(".notices").get_by_text("New record")).to_be_visible()  # Over nothing.
        party.ask("POST", "/undo", {"seq": party.view()["seq"]}).raise_for_status()
        expect(record).to_have_count(0, timeout=3000)
        party.play("bank 2000", "bank 5000")
    expect(tv.get_by_role("region", name="Wins this year")).to_contain_text("Bo+11")
    expect(record.first).to_have_text("New record: Bo banked 5,000 in one turn")
    tv.get_by_role("button", name="Share").click()
    for span, headline in (("This game", "Bo wins"), ("The night", "Bo leads")):
        tv.get_by_role("button", name=span).click()
        expect(tv.get_by_role("img", name=headline)).to_be_visible()


def test_a_backlog_is_counted_while_the_page_is_open(device, server):
    with Database() as database, database.writing() as sql:
        for n in range(40):
            record = Record(("Ann",), id=f"g{n}", started=f"2025-01-01T20:{n:02}:00+00:00")
            games.add_game(sql, HOME, record, finished=False)
    page = device("/history", owner=True)
    expect(page.get_by_text("40 games are still being counted")).to_be_visible()
    listed = page.get_by_role("region", name="Games").get_by_role("link")
    expect(listed).to_have_count(3)
    page.get_by_role("button", name="More games").click()
    expect(listed).to_have_count(30)


def test_a_damaged_game_can_be_deleted(played, device):
    with Database() as database, database.writing() as sql:
        sql.execute("UPDATE games SET rules = '{', revision = 9 WHERE id = 'solo'")
    page = device("/history", owner=True)
    page.get_by_role("link", name="A damaged game").click()
    expect(page.get_by_role("heading", name="A damaged game")).to_be_visible()
    from_menu(page, "Delete")


@pytest.mark.parametrize("size", [SMALL_PHONE, TV], ids=["phone", "tv"])
def test_every_page_fits_the_screen_and_is_accessible(played, device, size):
    page = device("/history", size, owner=True)
    for path in "/history", "/history/open", "/history?name=Zoë":
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        if size is SMALL_PHONE:
            assert [fault["id"] for fault in Axe().run(page).response["violations"]] == [], path
        assert page.evaluate(SMALL_TARGETS) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"], path
    page.goto("/history/crowd")
    expect(page.locator(".chart svg").first.locator("polyline")).to_have_count(30)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_a_game_is_exported_deleted_after_asking_and_imported_again(played, device):
    page = device("/history/solo", owner=True)
    saved = export(page, "CSV with semicolons")
    assert saved.decode("utf-8-sig").startswith("game;started;")

    for answer in ([], ["Tab"]):  # by keyboard: first the safe answer, which has the focus
        from_menu(page, "Delete")
        expect(page.get_by_role("dialog").get_by_role("button", name="Keep it")).to_be_focused()
        for key in (*answer, "Enter"):
            page.keyboard.press(key)
    expect(page.get_by_role("region", name="Games").get_by_role("link")).to_have_count(2)

    with page.expect_file_chooser() as chooser:
        from_menu(page, "Import")
    files = {"bad.json": json.dumps({"players": ["Ann"]}).encode(), "solo.csv": saved}
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_role("status")).to_contain_text("It is not a Farkle record")
    expect(page.get_by_role("status")).to_contain_text("The game solo was deleted here")
    page.reload()
    page.get_by_role("button", name="Bring it back").click()
    expect(page.get_by_role("link", name="Zoe played alone")).to_be_visible()


def test_a_season_comes_from_a_spreadsheet_into_an_organisers_group(device):
    page = device("/")
    group = page.evaluate(MAKE_GROUP)
    page.goto(f"/g/{group}")
    status = page.get_by_role("status")

    def send(sheet):
        with page.expect_file_chooser() as chooser:
            from_menu(page, "Import")
        file = {"name": "Sundays.csv", "mimeType": "text/csv", "buffer": sheet.encode("cp1252")}
        chooser.value.set_files(file)

    def expect_wins(*rows):
        people = page.get_by_role("region", name="Wins").get_by_role("listitem")
        expect(people).to_contain_text([re.compile(row) for row in rows])

    send(SUNDAYS)
    expect(status).to_contain_text("Does the day or the month come first?")
    status.get_by_role("button", name="Mar 2, 2025").click()
    expect(status).to_contain_text("3 games added.")
    expect_wins("Gran.*2 of 3", "Zoë.*1 of 2", "Dad.*0 of 3")

    send(SUNDAYS.replace("8.400", "10.400") + "16/03/2025;500;10.000;;\n")
    expect(status).to_contain_text("1 game added, 2 games already here.")
    expect(status).to_contain_text("In the file: Gran 10,250, Dad 10,400.")
    status.get_by_role("button", name="Replace it").click()
    expect_wins("Dad.*2 of 4", "Gran.*1 of 4", "Zoë.*1 of 2")
    assert json.loads(export(page, "Backup"))["name"] == "Sundays"
    owners = device("/history", owner=True)
    assert b"Sundays" in export(owners, "Everything")
    assert b"Sundays" not in export(owners, "Backup")


def test_an_unfinished_game_is_resumed_on_a_table(played, device, server):
    page = device("/history/open", owner=True)
    page.get_by_role("button", name="Resume").click()
    expect(page).to_have_url(re.compile(r"/t/\w+$"))
    with server.client() as client:
        assert (
            client.get(f"/api/tables/{page.url.rpartition('/')[2]}/record").json()["id"] == "open"
        )
