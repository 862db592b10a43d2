"""A page that the browser itself translates stays true, and keeps its names."""

from playwright.sync_api import expect

from tests.browser.players import button, move, seated, shows
from tests.browser.scorepad.keeper import amount, heading, keeping_score, totals
from tests.serving import Party, stage

#: As Chrome does, it swaps each text node for two <font>s, now and whenever another comes. Its
#: language is capitals.
TRANSLATE = """() => {
  window.translated = 0;
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const parent = text.parentElement;
      if (!text.data.trim() || !parent.translate || parent.closest("font, option")) continue;
      const outer = document.createElement("font");
      outer.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
      text.replaceWith(outer);
      window.translated++;
    }
  }
  const observer = new MutationObserver(() => setTimeout(translate));
  observer.observe(document.body, { childList: true, subtree: true });
  translate();
}"""


def test_the_buttons_follow_the_dice(device, server, home):
    party = Party(server.client(), ["Rose", "Will"])
    stage(home, party.code, "roll 6 6 6 2 3 4")
    phone = seated(device, party)
    phone.evaluate(TRANSLATE)
    expect(move(phone, "bank")).to_have_text("BANK 600")
    stage(home, party.code, "keep 6 6 6", "roll 1 5 3")
    expect(move(phone, "bank")).to_have_text("BANK 750")
    button(phone, "Die 2: 5").tap()
    expect(move(phone, "bank")).to_have_text("BANK 700")
    move(phone, "bank").tap()
    expect(heading(phone)).to_have_text("Will'S TURN")
    expect(phone.locator(".totals bdi")).to_have_text(["Rose", "Will"])
    expect(phone.locator(".latest")).to_contain_text("Rose BANKED 700")


def test_the_scorepad_names_the_right_player_and_translates_only_what_changes(device, server):
    party, phone = keeping_score(device, server, names=("Rose", "Will (Jr.)"))
    expect(button(phone, "Combos")).to_be_visible()
    phone.evaluate(TRANSLATE)
    for entry, whose in (("bank 500", "Will (Jr.)"), ("farkle", "Rose"), ("bank 50", "Will (Jr.)")):
        shows(phone, party.play(entry))
        expect(heading(phone)).to_have_text(f"{whose}'S TURN")
        if entry == "farkle":
            expect(phone.locator(".readout .line")).to_contain_text("Will (Jr.)")
    expect(totals(phone)).to_have_text(["550", "0"])
    expect(phone.locator(".score-sheet .entry font font")).to_have_count(6)

    before = phone.evaluate("translated")
    phone.keyboard.type("350")
    expect(amount(phone).locator("font font")).to_have_text("350")
    expect(move(phone, "bank")).to_have_text("BANK")
    assert phone.evaluate("translated") - before <= 6
