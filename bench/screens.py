"""Photographs every screen in one language, for a translator to read over.

python -m bench.screens de FOLDER [WIDTH HEIGHT]
"""

import re
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import SMALL_PHONE, launch
from tests.browser.tour import Tour
from tests.serving import Server
from tools.build import CATALOGUES, build, read_catalogue

NAMES = ("Priya", "Marcus", "Zoë", "Noor")
#: Text that is wider than the box that it is in, or than the screen.
CUT = """() => [...document.querySelectorAll("body *:not(.unseen, .unseen *, svg *, option)")]
  .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
  .filter(e => e.scrollWidth > e.clientWidth + 1 && e.clientWidth > 1
    || e.getBoundingClientRect().right > innerWidth + 1 && !e.closest("table"))
  .map(e => e.textContent.slice(0, 60))"""


def main(language: str, folder: Path, size: dict[str, int]) -> None:
    build()
    file = CATALOGUES / f"{language}.po"
    sentences = read_catalogue(file) if file.exists() else ()
    words = {each.id: each.string for each in sentences if not each.context}
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as p,
    ):
        page = launch(p).new_page(
            viewport=size,
            base_url=f"http://farkle.test:{server.port}",
            locale=language.replace("_", "-"),
            timezone_id="UTC",
            reduced_motion="reduce",
        )
        tour = Tour(page, server, lambda english: words.get(english) or english, NAMES)
        for number, screen in enumerate(tour, 1):
            name = f"{number:02} {re.sub(r'[^A-Za-z]+', ' ', screen).strip()}".replace(" ", "-")
            page.screenshot(path=folder / f"{name}.png")
            (folder / f"{name}.txt").write_text(page.locator("body").inner_text(), "utf-8")
            if cut := page.evaluate(CUT):
                print(f"{name}: cut off: {sorted(set(cut))}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 5):
        sys.exit(__doc__)
    given = dict(zip(("width", "height"), map(int, sys.argv[3:]), strict=False))
    main(sys.argv[1], Path(sys.argv[2]), given or SMALL_PHONE)
