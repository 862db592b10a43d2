import pytest
from babel.messages.catalog import Catalog

from tools.build import CATALOGUES, read_catalogue
from tools.sentences import collect, faults, updated

LANGUAGES = sorted(path.stem for path in CATALOGUES.glob("*.po"))


def test_every_sentence_is_translated_with_its_parts():
    def for_the_client(catalogue):
        places = {(m.context, m.id): [file for file, _ in m.locations] for m in catalogue}
        return {key for key, files in places.items() if any("client/" in f for f in files)}

    template = collect()
    assert len(template) > 1000
    for language in LANGUAGES:
        assert list(faults(updated(language, template))) == [], f"{language}: run make sentences"
        stored = read_catalogue(CATALOGUES / f"{language}.po")
        assert for_the_client(stored) == for_the_client(template), "Run make sentences"


DICE = ("{name} rolls one die", "{name} rolls {count} dice")


@pytest.mark.parametrize(
    ("english", "words", "fault"),
    [
        ("{name} banked {points:,}", "{points:,} für {name}", None),
        ("{name} banked {points:,}", "", "not translated"),
        ("{name} banked {points:,}", "{name} sichert", "lost a part"),
        ("{name} banked {points:,}", "{name} sichert {points}", "lost a part"),
        ("{name} banked", "{name} sichert {punkte}", "English has not"),
        ("{name} banked", "{name} sichert }", "English has not"),
        (DICE, ("{name} wirft einen", "{name} wirft {count}"), None),
        (DICE, ("{name} wirft einen", ""), "not translated"),
        (DICE, ("{name} wirft einen", "{name} wirft viele"), "lost a part"),
        (DICE, ("wirft einen", "{name} wirft {count}"), "lost a part"),
    ],
)
def test_a_fault_in_a_translation_is_named(english, words, fault):
    catalogue = Catalog("de")
    catalogue.add(english, words)
    assert [fault in found for found in faults(catalogue)] == ([True] if fault else [])
