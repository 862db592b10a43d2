"""The lesson, a practice turn, the review, and the daily challenge with its puzzles."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, TV, layout_faults, serious_faults
from tests.browser.film import freeze
from tests.browser.players import button, faces, move, seated
from tests.dice import daily_faces
from tests.serving import Party, bearer, stage

#: Far enough from UTC that its midnight is another date there.
ZONE = "America/Los_Angeles"
POST = """([path, body]) => fetch(path, {
  method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
}).then((answer) => answer.ok)"""
WATCH = "New to Farkle? Watch a turn"


def checked(page):
    assert layout_faults(page) == []
    assert serious_faults(page) == []


def die(page, face):
    return button(page, re.compile(rf"^Die \d: {face}$")).first


def play_on(page, until, banks=True):
    """Keep all that scores, and bank as soon as that is allowed, or never."""
    game = page.locator("[data-played]")
    while not until.count():
        played = game.get_attribute("data-played")
        may_bank = page.locator('[data-move="bank"][aria-disabled="false"]').count()
        # By a key, since a second tap on one spot would be taken for a double tap.
        move(page, "bank" if banks and may_bank else "roll").press("Enter")
        expect(game).not_to_have_attribute("data-played", played)


def first_roll(page):
    move(page, "roll").press("Enter")
    expect(page.locator("[data-played]")).to_have_attribute("data-played", "1")
    return tuple(faces(page))


def dated(page, day):
    return page.locator(f'[data-date="{day}"]')


def title(page):
    return page.locator(".lesson h1")


def test_the_host_shows_the_lesson_on_the_tv_while_a_guest_practises(device, server):
    party = Party(server.client(), [], ["Ann", "Bo"], {"min_opening": 5000}, start=False)
    tv, host = device(f"/t/{party.code}", TV), seated(device, party, None, SMALL_PHONE, way=None)
    button(tv, "Just watch").press("Enter")
    ann = seated(device, party, "Ann", SMALL_PHONE)
    button(ann, "Try a practice turn").press("Enter")

    button(host, WATCH).press("Enter")
    button(host, "Pause").press("Enter")
    expect(button(tv, "Carry on")).to_be_visible()
    button(host, "Roll on, or bank").press("Enter")
    for page in (tv, host):
        expect(page.get_by_text("You need 5,000 before you can bank.")).to_be_visible()
        checked(page)
    expect(tv.locator(".scoring-table .accent")).to_have_text(["50", "400"])
    button(host, "Skip").press("Enter")
    expect(title(tv)).to_have_count(0)

    move(ann, "roll").press("Enter")
    expect(ann.get_by_role("dialog")).to_contain_text(
        re.compile(r"on the board|Bank [5-9],|Farkle!")
    )
    expect(ann.locator("dialog > [aria-live]")).to_contain_text(re.compile(r"Rolled( \d){6}"))
    checked(ann)
    button(tv, WATCH).press("Enter")
    expect(title(tv)).to_be_visible()
    move(host, "start").press("Enter")
    for page in (tv, ann):
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(move(ann, "roll")).to_contain_text("Roll 6 dice")


def test_the_lesson_plays_by_itself_from_the_start_page(device):
    page = device("/", clock=True)
    page.get_by_role("link", name="Learn to play").click()
    expect(title(page)).to_be_visible()
    seen = []
    while not button(page, "Try a practice turn").count():
        seen.append(title(page).inner_text())
        page.clock.run_for(2000)
    assert "Roll on, or bank" in seen and "Rolling on is a risk" in seen
    expect(title(page)).to_have_text("Race to 10,000")
    button(page, "Try a practice turn").press("Enter")
    move(page, "roll").press("Enter")
    expect(page.locator("main")).to_contain_text(re.compile("Bank |Farkle!"))


def test_a_chapter_that_is_chosen_while_dice_are_in_the_air_has_its_words(device):
    page = device("/learn", quick=False, clock=True)
    expect(title(page)).to_be_visible()
    freeze(page)
    while not page.locator(".tray[aria-busy=true]").count():
        page.clock.run_for(500)
    button(page, "Race to 10,000").dispatch_event("click")
    expect(title(page)).to_have_text("Race to 10,000")
    expect(page.locator(".lesson-line")).not_to_be_empty()


def test_each_guest_is_given_one_lesson_and_tries_that_moment_again(device, server, home):
    party = Party(server.client(), ["Cy"], ["<b>Ann", "Bo"], rules={"target": 2000})
    stage(home, party.code, "roll 2 3 4 6 6 4", "roll 1 5 2 3 3 6")
    ann = seated(device, party, "<b>Ann", SMALL_PHONE)
    stage(home, party.code, "keep 1 5", "roll 1 1 1 2", "keep 1 1 1", "roll 3")
    stage(
        home, party.code, "roll 1 2 3 4 5 6", "keep 1 2 3 4 5 6", "roll 1 1 1 2 3 4", "keep 1 1 1"
    )
    stage(home, party.code, "bank", "roll 2 3 4 6 6 4", "roll 2 3 4 6 6 4")

    button(ann, "Review").click()
    review = ann.get_by_role("dialog")
    expect(review).to_contain_text("Round 1: you rolled one die on 1,150")
    checked(ann)

    button(ann, "Try that moment again").press("Enter")
    expect(review.locator(".turn-points")).to_have_text("150")
    die(ann, 1).press("Enter")
    assert layout_faults(ann) == []
    move(ann, "bank").press("Enter")
    expect(review).to_contain_text(re.compile("There is a better play.*Keep just a 1. Bank 250"))
    button(ann, "Try again").press("Enter")
    for place in "123":
        button(ann, f"Die {place}: 1").press("Enter")
    move(ann, "bank").press("Enter")
    expect(review).to_contain_text("That is the best play.")

    button(ann, "Carry on").press("Enter")
    assert faces(review) == [1, 1, 1, 2]
    ann.keyboard.press("ArrowRight")
    expect(review.get_by_role("img", name="Farkled 3")).to_be_visible()
    slider = review.get_by_role("slider")
    at = int(slider.get_attribute("aria-valuenow"))
    for key, by in (("ArrowLeft", -2), ("ArrowRight", 0)):
        for _ in range(2):  # The second is a held key's repeat.
            ann.keyboard.down(key)
        ann.keyboard.up(key)
        expect(slider).to_have_attribute("aria-valuenow", str(at + by))
    for _ in range(2):
        button(ann, "Previous slip").press("Enter")
    expect(review).to_contain_text(
        re.compile("Keep just the 1. Roll five.*Played.*cuts the chance")
    )
    checked(ann)
    chart = review.get_by_role("slider")
    chart.tap(position={"x": chart.bounding_box()["width"] - 1, "y": 10})
    expect(review).to_contain_text(re.compile("Round 2.*Bo 2,500"))
    expect(button(ann, "Next step")).to_have_attribute("aria-disabled", "true")

    bo = seated(device, party, "Bo")
    button(bo, "Review").click()
    expect(bo.get_by_role("img", name="Bo's chance to win")).to_be_visible()
    bo.get_by_label("Whose review").select_option(label="Whole game")
    expect(bo.get_by_role("dialog").locator(".chart .line-end")).to_have_count(3)


def test_the_daily_challenge_turns_over_at_the_devices_midnight_and_ends_in_puzzles(device, server):
    first = datetime.now(UTC).date()
    second = first + timedelta(1)
    page, idle = (device("/rules", SMALL_PHONE, timezone_id=ZONE) for _ in range(2))
    for each in (page, idle):
        each.clock.install(time=datetime.combine(first, time(23, 50), ZoneInfo(ZONE)))
        each.goto("/")
        each.get_by_role("link", name="Daily challenge").click()
        each.get_by_label("Your name").fill("Ann")
        button(each, "Play").click()
        expect(dated(each, first)).to_be_visible()
    expect(page.get_by_text("3 farkles in a row cost you 500")).to_be_visible()
    assert first_roll(page) == daily_faces(str(first), 1, 1)
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"Rolled( \d){6}"))
    expect(move(page, "roll")).to_be_focused()
    checked(page)
    play_on(page, page.locator(".daily-rounds li:nth-child(3).now"), banks=False)

    for each in (page, idle):
        each.clock.fast_forward("11:00")
    expect(dated(idle, second)).to_be_visible()
    play_on(page, page.locator(".daily-rounds li:nth-child(4).now"))
    expect(dated(page, first)).to_be_visible()
    page.reload()
    expect(dated(page, second)).to_be_visible()
    button(page, "Finish yesterday's game").click()
    expect(page.locator(".daily-rounds .now")).to_have_text("4")
    play_on(page, button(page, "Share"))
    expect(page.get_by_text("With these dice the expert made")).to_be_visible()
    expect(page.get_by_text("1 day in a row")).to_be_visible()
    puzzles = page.get_by_role("link", name="from your own games")
    expect(puzzles).to_be_visible()
    checked(page)
    score = page.locator(".daily-score").inner_text()
    button(page, "Share").click()
    line = page.get_by_label("The result as text").input_value()
    assert re.fullmatch(
        rf"🎲 Farkle daily challenge, [^·]+ · {score}, [^·]+ expert · [^·]+ · 🔥1", line
    )
    page.keyboard.press("Escape")
    button(page, "Review").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Step through the game")
    page.keyboard.press("Escape")

    puzzles.click()
    expect(page.get_by_role("main")).to_contain_text("Puzzle 1 of")
    expect(page.locator(".review-comparison")).to_have_count(0)
    for scoring in page.locator('button.slot[aria-disabled="false"]').all():
        scoring.press("Enter")
    assert layout_faults(page) == []
    bank = page.locator('[data-move="bank"][aria-disabled="false"]')
    (bank if bank.count() else move(page, "roll")).press("Enter")
    expect(page.get_by_role("main")).to_contain_text(
        re.compile("better play|best play|Near enough")
    )
    checked(page)

    # A guest's games at a table never count, so only the daily challenge is said to bring puzzles.
    page.goto(page.url.replace("name=", "name=Other"))
    expect(page.get_by_text("Your slips in the daily challenge become puzzles.")).to_be_visible()

    page.goto("/daily")
    page.may_fail = True

    def lose_the_answer(route):
        asked = route.request
        headers = {"Authorization": asked.headers["authorization"]}
        client = server.client()
        client.post(
            "/api/daily/moves", json=asked.post_data_json, headers=headers
        ).raise_for_status()
        route.abort()

    page.route("**/daily/moves?*", lose_the_answer, times=1)
    assert first_roll(page) == daily_faces(str(second), 1, 1)
    expect(page.get_by_text("Still sending")).to_have_count(0)
    page.get_by_role("link", name="Start page").click()
    expect(page.get_by_role("link", name="Daily challenge")).to_contain_text("Carry on")


def test_a_member_plays_the_daily_challenge_as_their_person_beside_their_group(device, server):
    client, page = server.client(), device("/")
    made = client.post("/api/groups", json={"name": "Sundays"}).json()
    members, joining = f"/api/groups/{made['id']}/members", {"invite": made["invite"]}
    assert page.evaluate(POST, [members, {**joining, "name": "Ann", "in_browser": True}])

    def finish_elsewhere(name):
        headers = bearer(client.post(members, json={**joining, "name": name}).json()["token"])
        day = {"date": str(date.today()), "name": name}
        game = client.get("/api/daily/game", params=day, headers=headers).json()
        while not game["over"]:
            keep = next(iter(game["keeps"]), None)
            then = "roll" if not keep or keep["no_bank"] else "bank"
            step = f"keep {' '.join(map(str, keep['dice']))}; {then}" if keep else then
            asked = {**day, "played": game["played"], "move": step}
            game = client.post("/api/daily/moves", json=asked, headers=headers).json()
        return f"{game['score']:,}".replace("-", "\N{MINUS SIGN}")

    score = finish_elsewhere("Bo")
    page.goto("/daily")
    table = page.locator("section.card")
    expect(table).to_contain_text(re.compile(r"Sundays\s*Bo\s*\?"))
    play_on(page, page.locator(".daily-rounds li:nth-child(4).now"), banks=False)
    expect(page.get_by_role("main")).to_contain_text("Score \N{MINUS SIGN}500")
    for told in (page.get_by_role("main"), page.get_by_role("log")):
        expect(told).to_contain_text("The penalty takes 500 off your score.")
    own = finish_elsewhere("Ann")
    page.reload()
    expect(table).to_contain_text(re.compile(rf"Bo\s*{score}"))
    expect(table).to_contain_text(re.compile(rf"Ann\s*{own}"))
    page.get_by_role("link", name="Start page").click()
    expect(page.get_by_role("link", name="Daily challenge")).to_contain_text(" made ")
