"""Kills the whole browser at random moments while entries are made, and checks what is stored.

Run from the project's root: python -m bench.pocket_kills [--kills 100] [--seed 1]
"""

import argparse
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.chromium import find_chromium
from tests.browser.pocket.phone import Phone, Site, Table, kill
from tools.pocket.site import build_site

KILLS_A_GAME = 10
#: How often the browser is also killed while the app is starting.
WHILE_STARTING = 0.2

#: Answers as soon as the page has the entry. Digits that were typed before a kill are still there.
ENTER = """async (points) => {
  const table = document.querySelector("#table"), before = table.dataset.seq;
  const shown = new Promise((then) => new MutationObserver(then)
    .observe(table, { attributeFilter: ["data-seq"] }));
  for (const key of [...Array(3).fill("Backspace"), ...String(points), "Enter"]) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await new Promise((then) => setTimeout(then));
  }
  await shown;
}"""


def enter_until_killed(phone, page, shown, chance):
    """Adds each entry to `shown` once it is. Answers with the one that was being made."""

    def next_points():
        return 50 * (1 + len(shown) % 7)  # Neighbours differ, so a doubled one would show.

    def enter():
        page.evaluate(ENTER, next_points())
        shown.append(f"bank {next_points()}")

    processes, began = phone.processes(), time.monotonic()
    enter()
    # Any moment of the next few entries, however fast the machine is.
    killer = threading.Timer(chance.uniform(0, 3 * (time.monotonic() - began)), kill, [processes])
    killer.start()
    with suppress(Error):
        while True:
            enter()
    killer.join()
    phone.kill()
    return f"bank {next_points()}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    site = Site(build_site(quick=True))
    expect.set_options(timeout=60_000)
    chance, counts, games = random.Random(asked.seed), Counter(), {}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        phone = Phone(playwright.chromium, find_chromium(playwright), Path(folder), site)
        page = phone.install()
        phone.site.stop()
        for number in range(asked.kills):
            if number % KILLS_A_GAME == 0:
                table = Table(page, ["Ann", "Bo", "Cy", "Di"], {"target": 50_000})
                shown = games[table] = []
            table.page = page
            table.show()
            unshown = enter_until_killed(phone, page, shown, chance)
            if chance.random() < WHILE_STARTING:
                phone.open(f"/t/{table.code}").wait_for_timeout(chance.uniform(0, 2000))
                phone.kill()
                counts["more kills while starting"] += 1
            table.page = page = phone.open()
            stored = table.ask("record")["moves"]
            assert stored in (shown, [*shown, unshown]), (number, stored[-3:], shown[-3:])
            counts["stored but not yet shown"] += stored != shown
            shown[:] = stored
            print(f"kill {number + 1}: the game's {len(stored)} entries are as shown", flush=True)
        for table, shown in games.items():
            table.page = page
            assert table.ask("record")["moves"] == shown
        phone.close()
    entries = sum(map(len, games.values()))
    print(f"{asked.kills} kills in {entries:,} entries: none lost or doubled. {dict(counts)}")


if __name__ == "__main__":
    main()
