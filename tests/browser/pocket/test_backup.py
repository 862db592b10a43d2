"""Moving to a new phone, and imports and deletions across a reload."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.players import button
from tests.browser.pocket.phone import Table, operation, visit
from tests.browser.pocket.stand_ins import STALLED_IMPORT
from tests.browser.scorepad.keeper import totals

CLIENT = Path(__file__).parents[3] / "client/src"
STORES = """async () => {
  const names = [];
  for (const { name } of await indexedDB.databases()) {
    const opening = indexedDB.open(name);
    await new Promise((then) => { opening.onsuccess = then; });
    names.push(...[...opening.result.objectStoreNames].map((store) => `${name}/${store}`));
    opening.result.close();
  }
  return names;
}"""


def send(page, content, name="backup.json"):
    visit(page, "/history")
    expect(page.locator(".start, #table")).to_have_count(0)  # These have a menu too.
    text = content if isinstance(content, str) else json.dumps(content)
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("[data-key=m]").tap()  # The menu, in any language.
    page.locator("input[type=file]").set_input_files(file)


def test_the_browsers_storage_is_reached_only_where_each_name_is_declared():
    sources = [file for file in CLIENT.rglob("*.ts*") if ".test." not in file.name]
    reaching = re.compile(r"localStorage|sessionStorage|indexedDB|openDB|document\.cookie")
    found = {file.name for file in sources if reaching.search(file.read_text("utf-8"))}
    assert found == {"storage.ts", "saved.ts"}


def test_a_new_phone_has_the_old_ones_game_and_preferences(pocket, phone):
    Table(pocket, ["Zoë", "Bo"], {"min_bank": 300}).play("bank 500", "bank 300")
    pocket.evaluate("""() => {
      localStorage["farkle.language"] = '"de"';
      dispatchEvent(new StorageEvent("storage", { key: "farkle.language" }));
      window.shared = new Promise((then) => { navigator.share = async (data) => then(data); });
    }""")
    button(pocket, "Back up").tap()
    shared = "shared.then(({ files }) => files[0].text()).finally(() => delete navigator.share)"
    backup = json.loads(pocket.evaluate(shared))
    # The database, which is exported; the count of its saves; and a cache of one view.
    assert pocket.evaluate(STORES) == ["farkle/last", "farkle/pages", "farkle/revision"]

    page = phone.install()
    send(page, backup | {"preferences": backup["preferences"] | {"rollers": 7}})
    expect(page.get_by_role("status")).to_contain_text("hinzugefügt", timeout=60_000)
    assert page.evaluate("localStorage['farkle.rollers']") is None
    visit(page, "/")
    page.locator(".card-button", has_text=re.compile("Zoë.*500")).tap()
    expect(totals(page)).to_have_text(["500", "300"])

    send(page, "Datum;Zoë;Bo\n2. März 2025;10.250;8.400", "Ergebnisse.csv")
    expect(page.get_by_role("status")).to_contain_text(re.compile("csv.*1 Spiel hinzugefügt"))


def test_nothing_untrue_is_shown_after_a_reload(phone):
    page = phone.install()
    table = Table(page, ["Ann", "Bo"])
    game = table.play("bank 500")["game"]
    record = table.ask("record")
    table.show()

    send(page, record | {"moves": ["bank 550"]})
    page.get_by_role("link", name=re.compile("is different in this file")).tap(timeout=60_000)
    expect(button(page, "Resume")).to_be_visible()
    page.go_back()
    button(page, "Leave it as it is").tap()
    expect(page.get_by_text("Left as it was.")).to_be_visible()

    operation(page, "delete_game", game=game)
    early = phone.open(held=True)
    expect(early.get_by_text("Works offline")).to_be_visible()
    expect(early.get_by_text("Carry on")).to_have_count(0)
    early.evaluate("release()")

    games = [{"id": str(n), "players": ["Cy"], "moves": ["farkle"]} for n in range(300)]
    early.evaluate(STALLED_IMPORT)
    send(early, games, "many.json")
    expect(early.get_by_text(re.compile(r"game [1-9]\d* of 300"))).to_be_visible(timeout=60_000)
    page = phone.open()
    page.get_by_role("link", name="The import of many.json is not finished").tap(timeout=60_000)
    arrived = operation(page, "past_games")["total"]
    expect(page.get_by_role("status")).to_contain_text(f"{arrived} games added.")
    expect(page.get_by_role("status")).to_contain_text("cut short")
    button(page, "Close").tap()
    expect(page.get_by_role("status")).to_be_empty()
