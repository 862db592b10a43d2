"""Takes the pictures in docs/images again, from staged games: python -m bench.pictures"""

import io
import json
import random
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import PHONE, TV, launch
from tests.serving import Party, Server, sensible_move, stage

FOLDER = Path(__file__).parent.parent / "docs" / "images"
NAMES = ("Priya", "Marcus", "Zoë", "Dad", "Noor", "Sam")
HOUSE = {"preset": "house"}
HEIGHT, GAP = 720, 20


def picture(browser: Browser, party: Party, size: dict, ready: str, keys: str = "", **ticket):
    context = browser.new_context(viewport=size, reduced_motion="reduce")
    context.add_init_script(
        f"localStorage.setItem('farkle.table.{party.code}', {json.dumps(json.dumps(ticket))})"
    )
    page = context.new_page()
    page.goto(f"http://farkle.test:{party.client.base_url.port}/t/{party.code}")
    page.wait_for_selector(ready, timeout=120_000)
    page.keyboard.type(keys)
    page.wait_for_timeout(500)
    shot = Image.open(io.BytesIO(page.screenshot()))
    return shot.resize((shot.width * HEIGHT // shot.height, HEIGHT), Image.Resampling.LANCZOS)


def side_by_side(name: str, *shots: Image.Image) -> None:
    sheet, left = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT)), 0
    for shot in shots:
        corners = Image.new("L", shot.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *shot.size), 14, fill=255)
        sheet.paste(shot, (left, 0), corners)
        left += shot.width + GAP
    FOLDER.mkdir(exist_ok=True)
    sheet.save(FOLDER / name, quality=90)


def table(browser: Browser, server: Server) -> None:
    party = Party(server.client(), phones=NAMES, rules=HOUSE)
    scores = zip((7850, 6200, 5900, 4350, 3100, 6750), NAMES, strict=True)
    stage(server.home, party.code, *(f"adjust {score} {name}" for score, name in scores))
    stage(server.home, party.code, "skip", "farkle", *["skip"] * 5)
    stage(server.home, party.code, "roll 6 6 6 2 3 4", "keep 6 6 6", "roll 2 3 4")
    stage(server.home, party.code, "roll 1 2 3 4 6 6", "keep 1", "roll 4 4 2 4 5")
    pad, dice = Party(server.client(), NAMES[:4], dice="real"), random.Random(3)
    pad.play(*dice.choices(["farkle", "bank 350", "bank 1050", "bank 500", "bank 800"], k=26))
    side_by_side(
        "table.webp",
        picture(browser, party, TV, ".qr", watching=True),
        picture(browser, party, PHONE, ".picked", seat=party.tokens["Zoë"]),
        picture(browser, pad, PHONE, ".entry", "550", host=pad.host, way="score"),
    )


def evening(browser: Browser, server: Server) -> None:
    party = Party(server.client(), phones=NAMES[:5], rules=HOUSE, start=False)
    lobby = picture(browser, party, TV, "text=rounds and", host=party.host, way="party")
    door = picture(browser, party, PHONE, "input", "Sam")
    view = party.ask("POST", "/start").json()
    while view["phase"] == "playing":
        view = party.play(sensible_move(view))
    end = picture(browser, party, PHONE, ".glance", host=party.host, way="party")
    side_by_side("evening.webp", lobby, door, end)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        table(browser, server)
        evening(browser, server)


if __name__ == "__main__":
    main()
