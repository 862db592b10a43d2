"""How a rule is declared. Reading, checking, help, the card and the editor follow from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from farkle.engine.errors import BadSetting
from farkle.engine.text import quote, slug, whole_number
from farkle.language.messages import joined, listed, number, say, say_as

T = TypeVar("T")

STEP = 50
MAX_POINTS = 1_000_000

Value = int | bool | str | tuple[int, ...]
Group = Literal["scoring", "play", "house", "ending"]

GROUPS: Mapping[Group, str] = {
    "scoring": say("Scoring"),
    "play": say("A turn"),
    "house": say("House rules"),
    "ending": say("How it ends"),
}

_SWITCH = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


@dataclass(frozen=True)
class Bounds:
    """The whole numbers that a setting takes."""

    low: int = 0
    high: int = MAX_POINTS
    step: int = STEP

    def read(self, value: object) -> int | None:
        amount = whole_number(value)
        fits = amount is not None and self.low <= amount <= self.high and amount % self.step == 0
        return amount if fits else None

    @property
    def accepts(self) -> str:
        if self.step == 1:
            return say("a whole number from {low:,} to {high:,}", low=self.low, high=self.high)
        return say("a multiple of {step} from {low:,} to {high:,}", **vars(self))


POINTS = Bounds()


@dataclass(frozen=True)
class When:
    """Holds if the setting `key` has one of `values`; with `among` false, if it has none."""

    key: str
    values: tuple[Value, ...]
    among: bool = True


@dataclass(frozen=True)
class Setting:
    """One rule that a group can change.

    Its value is one of `words`, or a number within `bounds` (one for each of `parts`, if it
    has any). With neither words nor bounds it is a switch.
    """

    group: Group
    label: str
    help: str
    bounds: Bounds | None = None
    parts: tuple[str, ...] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    #: Dice that show a combination on the rules card.
    example: tuple[int, ...] = ()
    #: For a well-known house rule, the value that its plain switch turns on.
    usual: Value | None = None
    #: When it makes no difference, so that an editor and the card can leave it out.
    moot: When | None = None
    #: Whether it bears on what can be kept from a roll, and for how much.
    scores: bool = False
    #: The values under which one turn bears on another's, each with its refusal at a table where
    #: everyone plays at once.
    ties_turns: Mapping[Value, str] = field(default_factory=dict)

    def as_field(self, classic: T) -> T:
        """Its field in the rules, which has the `classic` value unless given another."""
        return field(default=classic, metadata={"setting": self})

    @property
    def is_switch(self) -> bool:
        return self.bounds is None and not self.words

    @property
    def accepts(self) -> str:
        """The values that it takes, in words."""
        if self.is_switch:
            return say("true or false")
        forms = [quote(word) for word in self.words]
        if self.parts and self.bounds:
            count, each = len(self.parts), self.bounds.accepts
            forms.append(say("a list of {count} amounts, each {each}", count=count, each=each))
        elif self.bounds:
            forms.append(self.bounds.accepts)
        return listed(forms, "or")

    def read(self, key: str, given: object) -> Value:
        """The value that someone meant, from a file, a flag or a form."""
        value = self._understand(given)
        if value is None:
            raise self._refusal(key, given)
        return value

    def show(self, value: Value) -> str:
        """A value as a player would read it."""
        if isinstance(value, bool):
            return say_as("switch", "on") if value else say_as("switch", "off")
        if isinstance(value, tuple):
            return joined(map(number, value), " / ")
        return self.words[value] if isinstance(value, str) else number(value)

    def _understand(self, given: object) -> Value | None:
        if self.is_switch:
            plain = isinstance(given, str) or given in (0, 1)
            return _SWITCH.get(slug(str(given))) if plain else None
        if isinstance(given, str):
            word = slug(given).strip("\"'").replace("_", "-")
            if word in self.words:
                return word
        if self.bounds is None:
            return None
        if not self.parts:
            return self.bounds.read(given)
        amounts = tuple(n for n in map(self.bounds.read, self._amounts(given)) if n is not None)
        return amounts if len(amounts) == len(self.parts) else None

    def _amounts(self, given: object) -> Sequence[object]:
        """What was given for each of `parts`; nothing unless there is one for each."""
        if isinstance(given, str):
            given = _split_amounts(given, len(self.parts))
        return given if isinstance(given, list | tuple) and len(given) == len(self.parts) else ()

    def _refusal(self, key: str, given: object) -> BadSetting:
        label, accepts, part = self.label, self.accepts, None
        if self.bounds and self.parts and (amounts := self._amounts(given)):
            part = [self.bounds.read(amount) for amount in amounts].index(None)
            label, given = self.parts[part], amounts[part]
        if self.bounds and (part is not None or not self.parts):
            accepts = self.bounds.accepts
        by_key = _must_be(key, self.accepts, given)
        return BadSetting(_must_be(label, accepts, given), by_key=by_key, key=key, part=part)


def _must_be(setting: str, accepts: str, given: object) -> str:
    return say(
        "{setting} must be {accepts}, not {given}.",
        setting=setting,
        accepts=accepts,
        given=quote(given),
    )


def _split_amounts(text: str, count: int) -> list[str]:
    # A comma may part the amounts or group the thousands; only one reading gives the right count.
    inner = text.strip().strip("[]()").replace('"', " ")
    parts = re.findall(r"[^\s,;/]+", inner)
    if len(parts) == count and not any(re.fullmatch(r"0\d+", part) for part in parts):
        return parts
    return [part.strip(",") for part in re.findall(r"[^\s;/]+", inner) if part.strip(",")]
