from playwright.sync_api import expect

from tests.browser.players import button, move, seated
from tests.serving import Party, stage
from tools.build import CATALOGUES, read_catalogue

LOCALES = {"Ann": "en-GB", "Bo": "es-MX", "Cy": "fr-CA", "Di": "de-AT"}


def words(language, english, **parts):
    if language != "en":
        english = read_catalogue(CATALOGUES / f"{language}.po")[english].string
    return english.replace(":,}", "}").format(**parts)


def test_four_phones_at_one_table_each_have_their_own_language(device, server, home):
    party = Party(server.client(), phones=LOCALES)
    phones = {tag[:2]: seated(device, party, name, locale=tag) for name, tag in LOCALES.items()}
    stage(home, party.code, "roll 1 2 3 4 5 6")
    move(phones["en"], "bank").click()
    for language, points in {
        "en": "1,500",
        "es": "1.500",
        "fr": "1\u202f500",
        "de": "1.500",
    }.items():
        page = phones[language]
        # The server words the one, and the page the other.
        news = "{name} banked {points:,}."
        told = words(language, news, name="Ann", points=points)
        expect(page.get_by_role("log")).to_contain_text(told)
        expect(button(page, words(language, "Menu"))).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", language)

    page = phones["de"]
    for step in ("Menu", "Settings"):
        button(page, words("de", step)).click()
    page.get_by_label(words("de", "Language")).select_option("es")
    page.reload()
    expect(button(page, words("es", "Menu"))).to_be_visible()
    assert "Ann banked 1,500" in str(party.view()["recent"])
