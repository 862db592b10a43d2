"""The TV's frames a second through the show, at full speed and slowed: python -m bench.frames

It counts the frames that Chromium's compositor draws, from a trace, and those that the page's own
thread gets to. Without a graphics card, as on a server, every pixel is drawn by the processor.
"""

import argparse
import json
import tempfile
import threading
import time
from itertools import cycle, product
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from bench.pictures import visit
from tests.browser.chromium import TV, launch
from tests.serving import Party, Server, sensible_move, stage

#: By how much the processor is slowed, and the frames a second that must then hold.
TARGETS = {1: 60, 4: 30}
#: A display of 60 Hz gives a little under 60 in any short count.
TOLERANCE = 0.95

#: Counts the page's frames for so many milliseconds, from when `selector` appears.
COUNT = """([selector, ms]) => { window.counted = new Promise((done, fail) => {
  const times = [];
  setTimeout(() => fail(new Error(`${selector} never appeared`)), 60_000);
  requestAnimationFrame(function frame(now) {
    if (times.length || document.querySelector(selector)) times.push(now);
    if (times.length === 1) performance.mark("scene");
    if (!times.length || now - times[0] < ms) return requestAnimationFrame(frame);
    done(1000 * (times.length - 1) / (now - times[0]));
  });
})}"""


def scenes(players: int) -> list[tuple[str, tuple[str, ...], str, int]]:
    """Each one's name, its moves, what shows that it has begun, and how many ms it moves for."""
    return [
        ("six cubes", ("roll 1 1 1 5 5 5",), ".cube", 750),
        ("hot dice", (), ".turn.hot", 1000),
        ("a long throw", ("keep 1 1 1 5 5 5", "roll 6 6 6 2 3 4"), ".cube", 1800),
        ("a new leader", ("keep 6 6 6", "bank"), ".full-moment", 1800),
        ("last round", ("last-round",), '[data-moment="last_round"]', 300),
        ("a penalty", ("farkle",), '[data-moment="penalty"]', 300),
        ("the podium", ("skip",) * (players - 2), ".podium .block", 500),
    ]


def drawn(trace: bytes, ms: int) -> float:
    events = json.loads(trace)["traceEvents"]
    start = next(event["ts"] for event in events if event["name"] == "scene")
    frames = (event["ts"] for event in events if event["name"] == "Display::DrawAndSwap")
    return sum(start <= at < start + 1000 * ms for at in frames) * 1000 / ms


def television(browser: Browser, party: Party, size: dict, slowed: int, ready: str = ".qr") -> Page:
    page = visit(browser.new_context(viewport=size), party, host=party.host, way="party")
    page.wait_for_selector(ready)
    time.sleep(1)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    return page


def in_turns(browser: Browser, server: Server, players: int, size: dict, slowed: int) -> float:
    """Prints each scene, and gives the worst."""
    names = [f"Player {number}" for number in range(players)]
    party = Party(server.client(), phones=names, rules={"farkle_penalty": 500, "farkle_streak": 1})
    party.ask("PATCH", "/settings", {"coach": False})
    party.play(*(f"adjust {5000 + 50 * (at % 20)} {name}" for at, name in enumerate(names)))
    page, rates = television(browser, party, size, slowed), []
    for name, moves, selector, ms in scenes(players):
        browser.start_tracing(page=page, categories=["viz", "blink.user_timing"])
        page.evaluate(COUNT, [selector, ms])
        if "skip" in moves:
            party.play(*moves)
        else:
            stage(server.home, party.code, *moves)
        own = page.evaluate("counted")
        shown = drawn(browser.stop_tracing(), ms)
        rates.append(min(own, shown))
        print(f"{players:>7} {slowed:>5}x  {name:<14}{shown:>6.0f}{own:>6.0f}")
    page.context.close()
    return min(rates)


def play(party: Party, stop: threading.Event) -> None:
    due = time.perf_counter()
    for token in cycle(party.tokens.values()):
        due += 1 / len(party.tokens)
        if stop.wait(due - time.perf_counter()):
            return
        hand = party.ask("GET", "/hand", None, token).json()
        if not hand["done"]:
            party.ask("POST", "/hand", {"seq": hand["seq"], "move": sensible_move(hand)}, token)


def at_once(browser: Browser, server: Server, players: int, size: dict, slowed: int) -> float:
    """Every hand moves once a second. Between moves nothing changes, and so nothing is drawn."""
    names = [f"Player {number}" for number in range(players)]
    party = Party(server.client(), phones=names, rules={"target": 100_000}, together=True)
    page, stop = television(browser, party, size, slowed, ready=".hand"), threading.Event()
    playing = threading.Thread(target=play, args=(party, stop))
    playing.start()
    try:
        page.evaluate(COUNT, [".hand", 8000])
        own = page.evaluate("counted")
    finally:
        stop.set()
        playing.join()
    print(f"{players:>7} {slowed:>5}x  {'all at once':<20}{own:>6.0f}")
    page.context.close()
    return own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[8, 60])
    parser.add_argument("--height", type=int, default=TV["height"], help="of a 16:9 screen")
    asked = parser.parse_args()
    size = {"width": asked.height * 16 // 9, "height": asked.height}
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print("players slowed  scene          drawn  page")
        for slowed, target in TARGETS.items():
            runs = product((in_turns, at_once), asked.players)
            worst = min(run(browser, server, count, size, slowed) for run, count in runs)
            verdict = "holds" if worst >= target * TOLERANCE else "MISSES"
            print(f"Slowed {slowed}x, the worst scene has {worst:.0f} a second: {verdict} {target}")


if __name__ == "__main__":
    main()
