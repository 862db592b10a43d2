import random
import re

from playwright.sync_api import expect

from tests.browser.chromium import TV
from tests.browser.players import MOVES, button, move, seated, shows
from tests.serving import Party

SIX = ["Priya", "Marcus", "Zoë", "Dad", "Noor", "Sam"]


def totals(page):
    return page.locator(".score-sheet tfoot td")


def key(page, label):
    return page.locator(f'[data-key="{label}"]').last


def test_a_six_player_house_game_by_totals_takes_few_taps(device, server):
    phone = device("/")
    button(phone, re.compile("Keep score")).tap()
    for name in SIX:
        phone.get_by_label("Add a player").fill(name)
        phone.keyboard.press("Enter")
    button(phone, "House").tap()
    move(phone, "start").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Priya's turn")
    phone.evaluate("window.taps = 0; addEventListener('click', () => window.taps++, true)")

    dice, over = random.Random(4), False
    scores, streaks, banks, farkles = [0] * 6, [0] * 6, 0, 0
    while not over:
        seat = (banks + farkles) % 6
        with phone.expect_response(MOVES) as answer:
            if dice.random() < 0.3:
                move(phone, "farkle").tap()
                farkles, streaks[seat] = farkles + 1, (streaks[seat] + 1) % 3
                scores[seat] -= 0 if streaks[seat] else 500
            else:
                first, last = dice.choice([("9", "50"), ("8", "00"), ("50", "00"), ("5", "50")])
                for tapped in (key(phone, first), key(phone, last), move(phone, "bank")):
                    tapped.tap()
                button(phone, "2 left").tap()
                banks, streaks[seat] = banks + 1, 0
                scores[seat] += int(first + last)
        view = answer.value.json()
        shows(phone, view)
        assert view["scores"] == scores
        over = view["phase"] == "over"

    # Three for the total and one for piggyback's dice; one for a farkle.
    assert phone.evaluate("window.taps") == 4 * banks + farkles
    expect(phone.get_by_role("heading", level=1)).to_contain_text(SIX[scores.index(max(scores))])

    button(phone, "Change players or rules").tap()
    phone.goto("/")
    button(phone, re.compile("Keep score")).tap()
    button(phone, "Same 6 as last time").tap()
    expect(phone.locator(".seat-list bdi")).to_have_text(SIX)
    expect(button(phone, "House")).to_have_attribute("aria-pressed", "true")


def test_a_game_roll_by_roll_mixed_with_totals(device, server):
    party = Party(server.client(), ["Ann", "Bo"], rules={"target": 1000}, dice="real")
    phone = seated(device, party, way="score")

    def roll(faces):
        for face in faces:
            button(phone, f"Rolled a {face}").tap()

    button(phone, "Enter the dice").tap()
    roll("123466")
    expect(move(phone, "roll")).to_have_accessible_name("Roll 5, 8% farkle")
    move(phone, "roll").tap()
    roll("23466")
    expect(phone.get_by_role("heading")).to_have_text("Bo's turn")
    phone.keyboard.type("350\n")
    expect(phone.get_by_role("heading")).to_have_text("Ann's turn")
    roll("111523")
    expect(phone.locator(".turn-summary")).to_have_text("Now three 1s + a 5 = 1,050")
    move(phone, "bank").tap()
    expect(phone.locator(".ending")).to_contain_text("1,050 to beat")
    move(phone, "farkle").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ann wins")
    assert party.view()["scores"] == [1050, 350]


def test_a_refused_total_stays_to_be_mended_and_a_huge_one_stands_out(device, server):
    party = Party(server.client(), ["Ann", "Bo"], rules={"min_bank": 300}, dice="real")
    laptop = seated(device, party, size=TV, way="score")
    laptop.may_fail = True
    laptop.keyboard.type("250\n")
    expect(laptop.locator(".readout")).to_have_text("Ann's turn25050 more needed to bank.")
    laptop.keyboard.type("00")
    expect(laptop.locator(".readout")).to_contain_text("25,000That's a huge turn")
    laptop.keyboard.press("Backspace")
    laptop.keyboard.press("Enter")
    expect(totals(laptop)).to_have_text(["2,500", "0"])


def test_the_winning_turn_can_be_undone_and_redone(device, server):
    party = Party(server.client(), ["Ann", "Bo"], dice="real")
    party.play("bank 10000", "bank 10500")
    phone = seated(device, party, way="score")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bo wins")
    button(phone, "Undo Bo's 10,500").tap()
    expect(totals(phone)).to_have_text(["10,000", "0"])
    button(phone, "Redo Bo's 10,500").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bo wins")


def test_a_correction_in_round_two_changes_a_later_penalty_on_every_screen(device, server):
    party = Party(server.client(), ["Ann", "Bo"], rules={"preset": "house"}, dice="real")
    party.play(*(m for ann in ("bank 1000", *["farkle"] * 3) for m in (ann, "bank 300")))
    phone, tv = seated(device, party, way="score"), seated(device, party, size=TV, way="party")
    expect(tv.locator(".penalty")).to_have_text("−500")
    button(phone, re.compile("Ann, round 2: farkle")).tap()
    for tapped in (key(phone, "4"), key(phone, "00"), move(phone, "bank")):
        tapped.tap()
    expect(tv.get_by_role("log")).to_contain_text("Corrected: Ann's round 2 is 400, not a farkle.")
    for page in (phone, tv):
        expect(totals(page)).to_have_text(["1,400××", "1,200"])
        expect(page.locator(".score-sheet .penalty")).to_have_count(0)
    button(phone, "Undo the correction").tap()
    expect(tv.locator(".score-sheet .penalty")).to_have_text("−500")
    assert tv.locator(".moment").count() == 0


def test_a_correction_that_would_drop_turns_asks_first(device, server):
    party = Party(server.client(), ["Ann", "Bo"], rules={"target": 2000}, dice="real")
    party.play("bank 250", "bank 300", "bank 400")
    phone = seated(device, party, way="score")
    phone.may_fail = True
    button(phone, re.compile("Ann, round 1")).tap()
    phone.keyboard.type("2500\n")
    expect(phone.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        [re.compile("Round 2: Ann's turn of 400 is dropped"), "The win goes to Ann."]
    )
    assert party.view()["scores"] == [650, 300]
    button(phone, "Correct it").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ann wins")


def test_two_phones_entering_the_same_turn_enter_it_once(device, server):
    party = Party(server.client(), phones=["Ann", "Bo"], dice="real")
    keeper, ann = seated(device, party, way="score"), seated(device, party, "Ann")
    keeper.may_fail, held = True, []
    keeper.route(MOVES, lambda route: held.append(route))
    with keeper.expect_request(MOVES):
        keeper.keyboard.type("500\n")
    ann.keyboard.type("550\n")
    expect(totals(keeper)).to_have_text(["550", "0"])
    held[0].continue_()
    expect(keeper.locator(".readout")).to_contain_text("moved on meanwhile. Ann banked 550")
    assert party.ask("GET", "/record").json()["moves"] == ["bank 550"]


def test_a_game_begun_on_paper_is_carried_over(device, server):
    party = Party(server.client(), ["Ann", "Bo"], dice="real", start=False)
    phone = seated(device, party, way="score")
    button(phone, "Carry over from paper").tap()
    phone.get_by_role("textbox", name="Bo").fill("2,350")
    button(phone, re.compile("Start from here")).tap()
    expect(totals(phone)).to_have_text(["0", "2,350"])


def test_a_correction_never_lands_on_another_entry(device, server):
    party = Party(server.client(), ["Ann", "Bo"], dice="real")
    party.play("bank 500", "bank 300")
    phone = seated(device, party, way="score")
    phone.may_fail = True
    button(phone, re.compile("Bo, round 1")).tap()
    for _ in range(2):
        party.ask("POST", "/undo", {"seq": party.view()["seq"]})
    shows(phone, party.play("adjust 50 Bo", "bank 550"))
    phone.keyboard.type("900\n")
    expect(phone.get_by_role("dialog")).to_contain_text("The sheet has changed meanwhile")
    assert party.view()["scores"] == [550, 50]
