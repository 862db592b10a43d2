"""The TV's frames a second while everyone plays at once: python -m bench.hall_frames

Every unfinished hand moves once a second, with screen dice, so rounds land during the count.
It counts the page's own frames: between moves nothing changes, so the compositor draws none.
"""

import argparse
import tempfile
import threading
import time
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.frames import COUNT, TARGETS, television
from tests.browser.chromium import TV, launch
from tests.serving import Party, Server, sensible_move

MS = 8000


def play(party: Party, stop: threading.Event) -> None:
    due = time.perf_counter()
    for token in cycle(party.tokens.values()):
        due += 1 / len(party.tokens)
        if stop.wait(due - time.perf_counter()):
            return
        hand = party.ask("GET", "/hand", None, token).json()
        if not hand["done"]:
            party.ask("POST", "/hand", {"seq": hand["seq"], "move": sensible_move(hand)}, token)


def measure(browser: Browser, server: Server, players: int, slowed: int) -> None:
    names = [f"Player {number}" for number in range(players)]
    party = Party(server.client(), phones=names, rules={"target": 100_000}, together=True)
    page, stop = television(browser, party, TV, slowed, ready=".hand"), threading.Event()
    playing = threading.Thread(target=play, args=(party, stop))
    playing.start()
    try:
        page.evaluate(COUNT, [".hand", MS])
        own = page.evaluate("counted")
    finally:
        stop.set()
        playing.join()
    print(f"{players:>7} {slowed:>5}x {own:>7.0f}")
    page.close()


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--players", type=int, nargs="+", default=[8, 60])
    asked = flags.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print("players slowed  frames")
        for slowed in TARGETS:
            for players in asked.players:
                measure(browser, server, players, slowed)


if __name__ == "__main__":
    main()
