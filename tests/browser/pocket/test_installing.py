"""Getting the pocket edition onto a phone, and a newer one after it."""

import io
import json
import re
import shutil
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from farkle.store import schema
from tests.browser.chromium import PHONE, serious_faults
from tests.browser.players import button, move
from tests.browser.pocket.phone import Table, operation, visit
from tools.pocket.site import list_files

STORED = """async () => {
  const done = (asked) => new Promise((then) => { asked.onsuccess = () => then(asked.result); });
  const storage = await done(indexedDB.open("farkle"));
  const pages = await done(storage.transaction("pages").objectStore("pages").getAll());
  storage.close();
  return pages.map((page) => btoa(String.fromCharCode(...page)));
}"""


def test_a_broken_download_carries_on_and_it_works_offline_only_with_the_coach(phone):
    site = phone.site
    site.broken = ("library", "numpy")
    page = phone.open()
    expect(page.get_by_role("status")).to_contain_text("The download has stopped")
    assert 0.3 < page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    button(page, re.compile("Keep score")).tap()

    site.broken = ("numpy",)
    expect(page.get_by_label("Add a player")).to_be_visible()
    started = []
    page.on("worker", lambda worker: started.append(worker.url))
    assert not Table(page, ["Ann", "Bo"]).ask("hint")["exact"]
    assert started == []
    visit(page, "/")
    expect(page.get_by_role("status")).to_contain_text("The download has stopped")

    site.broken = ()
    expect(page.get_by_role("status")).to_have_text("✓ Works offline")
    assert sum(name.endswith(".wasm") for name in site.asked) == 1


def test_it_can_be_installed_and_reaches_no_other_site(pocket, built_pocket):
    session = pocket.context.new_cdp_session(pocket)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["display"] == "standalone"
    for icon in json.loads(manifest["data"])["icons"]:
        assert "{}x{}".format(*Image.open(built_pocket / icon["src"]).size) == icon["sizes"]
    assert serious_faults(pocket) == []
    # The worker's policy can only come from the service worker.
    tables = next(worker for worker in pocket.workers if "tables" in worker.url)
    assert tables.evaluate(
        """() => new Promise((then) => {
          addEventListener("securitypolicyviolation", (event) => then(event.originalPolicy));
          setTimeout(() => { try { eval("1"); then("none") } catch {} });
        })"""
    ).startswith("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';")


#: The buttons that reach into a margin of this size, once all is scrolled to its end.
IN_THE_MARGIN = """([top, right, bottom, left]) => {
  const scope = document.querySelector("dialog") ?? document.scrollingElement;
  const boxes = (at) => {
    scope.scrollTop = at;
    const shown = [...scope.querySelectorAll("button, a")].filter((one) => one.checkVisibility());
    return shown.map((one) => [one.textContent, one.getBoundingClientRect()]);
  };
  return [
    ...boxes(0).filter(([, b]) => b.top < top || b.left < left || b.right > innerWidth - right),
    ...boxes(1e6).filter(([, b]) => b.bottom > innerHeight - bottom + 1),
  ].map(([name]) => name);
}"""


@pytest.mark.parametrize(
    ("size", "insets"),
    [(PHONE, [47, 0, 34, 0]), ({"width": 844, "height": 390}, [0, 47, 21, 47])],
    ids=["upright", "sideways"],
)
def test_no_button_lies_under_a_notch_or_the_home_bar(pocket, size, insets):
    def check(text):
        expect(pocket.get_by_text(text).first).to_be_visible()
        assert pocket.evaluate(IN_THE_MARGIN, insets) == []

    pocket.set_viewport_size(size)
    session = pocket.context.new_cdp_session(pocket)
    sides = dict(zip(("top", "right", "bottom", "left"), insets, strict=True))
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": sides})
    try:
        check("Keep score")
        table = Table(pocket, ["Ann", "Bo"], start=False)
        table.show()
        check("Shuffle")
        table.ask("start")
        check("Ann's turn")
        button(pocket, "Menu").tap()
        check("How to play")
        button(pocket, "Close").tap()
        table.play("bank 10000", "farkle")
        check("Rematch")
        visit(pocket, "/history")
        check("Ann won")
    finally:
        session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})


def next_build(built, folder):
    """The same site, but for a step in its database that renames the saved rules."""
    shutil.copytree(built, folder)
    (archive,) = folder.glob("app-*.zip")
    steps = (*schema.MIGRATIONS, ("UPDATE rule_sets SET name = 'Migrated'",))
    with ZipFile(io.BytesIO(archive.read_bytes())) as old, ZipFile(archive, "w") as new:
        for name in old.namelist():
            if not name.endswith("store/schema.pyc"):
                new.writestr(name, old.read(name))
        source = f"APPLICATION_ID = {schema.APPLICATION_ID}\nMIGRATIONS = {steps!r}"
        new.writestr("packages/farkle/store/schema.py", source)
    list_files(folder)
    return folder


def test_an_update_waits_for_the_game_and_migrates_it_and_an_older_build_leaves_it(phone, tmp_path):
    site, first = phone.site, phone.site.folder
    page = phone.install()
    operation(page, "save_rule_set", name="Cabin", rules={})
    table = Table(page, ["Ann", "Bo"])
    table.play("bank 10000")
    table.show()

    def saved_name():
        return operation(page, "choices")["saved"][0]["name"]

    site.folder, site.asked = next_build(first, tmp_path / "next"), []
    visit(page, "/")
    page.reload()
    expect(page.get_by_text("A new version is ready")).to_be_visible()
    assert {name.partition("-")[0] for name in site.asked} - {"service"} == {
        *("files.json", "index.html", "app")
    }

    site.stop()
    visit(page, f"/t/{table.code}")
    page.reload()
    assert saved_name() == "Cabin"
    move(page, "farkle").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins")

    page.reload()
    newer = json.loads((site.folder / "files.json").read_bytes())["build"]
    expect(page.locator("meta[name=build]")).to_have_attribute("content", newer)
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins")
    assert saved_name() == "Migrated"

    site.folder, stored = first, page.evaluate(STORED)
    site.start()
    visit(page, "/")
    page.evaluate("dispatchEvent(new Event('online'))")
    button(page, "Update now").tap()
    expect(page.get_by_role("alert")).to_contain_text("saved by a newer Farkle")
    assert page.evaluate(STORED) == stored
