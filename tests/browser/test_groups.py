"""Tending a group, and a member's second device."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.players import button, move, tap
from tests.serving import Party, bearer


def test_an_organiser_tends_the_roster_invites_gran_and_removes_her_lost_phone(device):
    ours = device("/groups")
    ours.get_by_label("New group").fill("Sundays")
    tap(ours, "Add")
    for name in ("Granny", "Nan"):
        ours.get_by_label("Someone new").fill(name)
        tap(ours, "Add")
        expect(button(ours, name)).to_be_visible()
    tap(ours, "Nan", "Same person as…", "Granny")
    expect(ours.get_by_role("button", name="Nan")).to_have_count(0)
    tap(ours, "Granny")
    expect(button(ours, "Unmerge Nan")).to_be_visible()
    ours.get_by_role("textbox", name="Name").fill("Gran")
    tap(ours, "Rename")
    expect(button(ours, "Gran")).to_be_visible()

    tap(ours, "Invite")
    expect(field := ours.get_by_role("textbox", name="Link")).to_have_value(re.compile("#invite="))
    link, settings = urlsplit(field.input_value()), ours.url
    phone, tablet = (device(f"{link.path}#{link.fragment}") for _ in range(2))
    for page in (phone, tablet):
        tap(page, "Gran", "That's me")
        page.wait_for_url(f"**{link.path.removesuffix('/join')}")

    ours.goto("/")
    tap(ours, "Play with friends")
    expect(move(ours, "start")).to_be_visible()
    for page in (phone, tablet):
        page.goto(urlsplit(ours.url).path)
        tap(page, re.compile("^Join as .?Gran"))
        expect(page.get_by_text("You're in.")).to_be_visible()

    ours.goto(settings)
    button(ours, re.compile("^Gran Joined")).first.click()
    tap(ours, re.compile("^Remove this device"))
    expect(phone.get_by_label("Your name")).to_be_visible()
    expect(tablet.get_by_text("You're in.")).to_be_visible()


def test_a_game_that_is_begun_after_the_list_was_shown_is_not_deleted_with_it(device, server):
    Party(server.client(), ["Ann", "Bo"], dice="real").play("bank 500")
    page = device("/groups", owner=True)
    tap(page, re.compile("^Delete"))
    Party(server.client(), ["Cy", "Di"], dice="real").play("bank 500")
    button(page, "Delete").press("Enter")
    expect(page.get_by_role("switch", name=re.compile("Cy and Di"))).to_be_visible()
    expect(page.get_by_role("switch", name=re.compile("Ann and Bo"))).to_have_count(0)


def test_the_owner_moves_a_game_to_a_group_that_somebody_else_made(device, server):
    server.client().post("/api/groups", json={"name": "Sundays"}).raise_for_status()
    owner = server.client()
    owner.headers = bearer(server.key)
    game = Party(owner, ["Ann", "Bo"], dice="real").play("bank 500")["game"]
    page = device(f"/history/{game}?group=home", owner=True)
    tap(page, "Menu", "Move to another group", "Sundays")
    expect(page.get_by_role("heading", name="Sundays")).to_be_visible()
