"""Nothing that was shown as entered is lost."""

import json
import re

from playwright.sync_api import expect

from tests.browser.players import button, move
from tests.browser.pocket.phone import Table
from tests.browser.scorepad.keeper import correct, totals


def test_a_whole_game_is_kept_with_no_network_through_a_correction_a_kill_and_a_full_disk(phone):
    phone.install()
    phone.site.stop()
    phone.close()

    page = phone.open()
    button(page, re.compile("Keep score")).tap()
    for name in ("Priya", "Zoë"):
        page.get_by_label("Add a player").fill(name)
        page.keyboard.press("Enter")
    move(page, "start").tap()
    expect(totals(page)).to_have_text(["0", "0"])
    for typed, then in (("7350\n", ["7,350", "0"]), ("600\n", ["7,350", "600"])):
        page.keyboard.type(typed)
        expect(totals(page)).to_have_text(then)
    correct(page, "Priya, round 1", "7850\n")
    expect(totals(page)).to_have_text(["7,850", "600"])
    phone.kill()

    # The quota is set before the first save, since Chromium remembers the room that it found.
    phone.start()
    origin = {"origin": f"http://127.0.0.1:{phone.site.port}"}
    session = phone.context.new_cdp_session(phone.context.pages[0])
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    page = phone.open(held=True)
    button(page, "Carry on: Priya leads with 7,850 ›").tap()
    expect(totals(page)).to_have_text(["7,850", "600"])
    page.keyboard.type("2500")
    expect(page.locator(".readout")).to_contain_text("2,500")
    move(page, "bank").tap()
    page.evaluate("release()")
    expect(page.get_by_text("this device's storage is full")).to_be_visible()
    expect(totals(page)).to_have_text(["7,850", "600"])

    session.send("Storage.overrideQuotaForOrigin", origin)
    move(page, "bank").tap()
    expect(totals(page)).to_have_text(["10,350", "600"])
    move(page, "farkle").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Priya wins")


def test_a_second_tab_takes_over_and_one_that_missed_that_cannot_overwrite_it(pocket):
    first = pocket
    table = Table(first, ["Ann", "Bo"])
    table.show()

    # As if it had been asleep while the other played.
    asleep = first.context.new_page()
    asleep.add_init_script("navigator.locks.request = () => new Promise(() => {})")
    asleep.goto(first.url)
    table.page = asleep
    table.view()
    first.keyboard.type("500\n")
    expect(totals(first)).to_have_text(["500", "0"])
    asleep.keyboard.type("300\n")
    expect(asleep.get_by_text("That was not saved")).to_be_visible()
    expect(totals(asleep)).to_have_text(["500", "0"])
    asleep.close()

    second = first.context.new_page()
    second.goto(first.url)
    expect(first.get_by_role("alert")).to_contain_text("open in another tab")
    button(first, "Use it here").tap()
    expect(second.get_by_role("alert")).to_contain_text("open in another tab")
    second.close()
    expect(totals(first)).to_have_text(["500", "0"])


def test_forbidden_storage_is_explained(phone):
    """As when a user blocks all cookies."""
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (phone.profile / "Default").mkdir()
    (phone.profile / "Default/Preferences").write_text(json.dumps(blocked))
    expect(phone.open().get_by_role("alert")).to_contain_text("does not let Farkle store anything")
