"""Putting messages into a reader's language, from compiled gettext catalogues."""

import gettext
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from farkle.language.messages import Message, say_as

ENGLISH = "en"
#: Holds `es.mo`, compiled from `es.po`, and so on.
FOLDER = Path(__file__).with_name("catalogues")

#: A catalogue translates these to give its own marks in numbers.
_MARKS = {
    ",": say_as("between thousands", ","),
    ".": say_as("before decimals", "."),
    "%": say_as("after a percentage", "%"),
}
_PLAIN = {str, int, float, bool, type(None)}


class _Catalogue(Formatter):
    def __init__(self, file: Path) -> None:
        with file.open("rb") as compiled:
            self._translations = gettext.GNUTranslations(compiled)
        self._marks = {ord(mark): self.word(message) for mark, message in _MARKS.items()}

    def word(self, message: Message) -> str:
        found = self._translations
        if message.plural:
            template = found.ngettext(message.template, message.plural, int(message.parts["count"]))
        elif message.context:
            template = found.pgettext(message.context, message.template)
        else:  # An empty template would find the catalogue's header.
            template = message.template and found.gettext(message.template)
        return self.vformat(template, (), message.parts)

    def words(self, data: Any) -> Any:
        # Most of a view is plain values, which are passed over without a call.
        if isinstance(data, dict):
            return {
                key if type(key) in _PLAIN else self.words(key): (
                    value if type(value) in _PLAIN else self.words(value)
                )
                for key, value in data.items()
            }
        if isinstance(data, list | tuple):
            return [item if type(item) in _PLAIN else self.words(item) for item in data]
        return self.word(data) if isinstance(data, Message) else data

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return self.word(value)
        shown = format(value, format_spec)
        return shown if isinstance(value, str) else shown.translate(self._marks)


@cache
def _catalogues() -> dict[str, _Catalogue]:
    return {file.stem.lower().replace("_", "-"): _Catalogue(file) for file in FOLDER.glob("*.mo")}


def choose_language(wanted: Iterable[str]) -> str:
    """The first of these tags that we speak, or else English. `fr-CA` will take `fr`."""
    for given in wanted:
        tag = given.strip().lower().replace("_", "-")
        for language in (tag, tag.partition("-")[0]):
            if language == ENGLISH or language in _catalogues():
                return language
    return ENGLISH


def in_words(data: Any, language: str) -> Any:
    """Lists and dictionaries with each of their messages in a language from `choose_language`."""
    return data if language == ENGLISH else _catalogues()[language].words(data)
