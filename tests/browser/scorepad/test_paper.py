"""Games that come from paper, and results that are passed on."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.players import button, tap
from tests.browser.pocket.editions import in_both_editions
from tests.browser.scorepad.keeper import heading, keeping_score, reopen, step, totals


def carry_over(page, **scores):
    tap(page, "Menu", "Carry over from paper")
    for name, score in scores.items():
        page.get_by_label(f"{name}'s score").fill(score)


@in_both_editions
def test_a_game_in_its_final_round_is_carried_over_with_its_streaks(device, server):
    names = ["Ann", "Bo", "Cy"]
    party, phone = keeping_score(device, server, names=names, start=False, preset="house")
    carry_over(phone)
    button(phone, "Final round").tap()
    phone.get_by_label("Ann's score").fill("2,350")
    phone.touchscreen.tap(5, 5)
    button(phone, "Close").tap()
    carry_over(phone, Bo="10,200", Cy="9,825")
    cy = phone.get_by_role("dialog").get_by_role("group", name="Cy")
    cy.get_by_label("Farkles in a row").fill("2")
    button(phone, re.compile("Start from here.*Next: Cy")).tap()
    expect(cy.get_by_role("alert")).to_contain_text("Cy")
    phone.get_by_label("Cy's score").fill("9,850")
    button(phone, re.compile("Start from here")).tap()
    expect(totals(phone)).to_have_text(["2,350", "10,200", "9,850"])
    step(phone, "Undo the carry-over")
    expect(totals(phone)).to_have_text(["0", "0", "0"])
    step(phone, "Redo the carry-over")
    expect(phone.locator(".turn-situation")).to_contain_text("350 behind the leader")
    phone.keyboard.press("f")
    expect(heading(phone)).to_have_text("Ann's turn")
    assert party.play("farkle")["scores"] == [2350, 10_200, 9350]
    expect(heading(phone)).to_have_text("Bo wins")


def test_a_finished_game_is_logged_with_its_date_corrected_and_shared_on_plain_http(device, server):
    party, phone = keeping_score(device, server, start=False, by=server.key)
    carry_over(phone)
    button(phone, "Finished").tap()
    button(phone, "Save this game").tap()
    expect(phone.get_by_text("Type the final scores first.")).to_be_visible()
    phone.get_by_label("Ann's score").focus()
    phone.keyboard.type("80000\n10,450\n")
    phone.get_by_label("Date, if not today").fill("2019-08-03")
    button(phone, "Save this game").tap()
    expect(heading(phone)).to_have_text("Ann wins")
    assert party.ask("GET", "/record").json()["started"].startswith("2019-08-03")

    game = party.view()["game"]
    party.ask("POST", "/rematch")
    server.sign_in(phone)
    reopen(phone, game)
    tap(phone, "Ann, from paper: 80,000. Correct")
    phone.get_by_label("Ann's score").fill("8,000")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("dialog")).to_contain_text("The win goes to Bo instead of Ann.")
    tap(phone, "Correct it")
    expect(heading(phone)).to_have_text("Bo wins")

    assert not phone.evaluate("isSecureContext")
    button(phone, "Share").tap()
    button(phone, "Copy text").tap()
    expect(phone.get_by_text("Copied.")).to_be_visible()
    with phone.expect_download() as download:
        button(phone, "Save picture").tap()
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1080)
        assert len(picture.getcolors(1 << 24)) > 100
    phone.evaluate(
        "addEventListener('paste', e => window.pasted = e.clipboardData.getData('text'))"
    )
    phone.keyboard.press("ControlOrMeta+v")
    assert re.fullmatch(
        r"Farkle: Bo wins\n1\. Bo 10,450\n2\. Ann 8,000\n(New record.*\n)*.*2019.*",
        phone.evaluate("window.pasted"),
    )
