"""Slowing down anyone who tries table codes until one fits."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from farkle.app.clock import Clock
from farkle.app.errors import TooMany
from farkle.language.messages import say

#: Different wrong codes in a minute from one address, which a whole party may share.
MAX_WRONG_CODES = 60

_MINUTE = 60
_REMEMBERED = 1024


@dataclass
class _Guesser:
    since: float
    wrong: set[str] = field(default_factory=set)
    #: Codes that it has got right, so that someone's guessing never shuts out a game in progress.
    known: LRUCache[str, None] = field(default_factory=lambda: LRUCache(_REMEMBERED))


class Guesses:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._guessers: LRUCache[str, _Guesser] = LRUCache(_REMEMBERED)

    def check(self, address: str, code: str) -> None:
        guesser, now = self._guesser(address), self._clock.now()
        if now - guesser.since > _MINUTE:
            guesser.since, guesser.wrong = now, set()
        if len(guesser.wrong) >= MAX_WRONG_CODES and code not in guesser.known:
            why = say("Too many wrong codes. Wait a minute and try again.")
            raise TooMany(why, "too_many_guesses")

    def wrong(self, address: str, code: str) -> None:
        self._guesser(address).wrong.add(code)

    def right(self, address: str, code: str) -> None:
        self._guesser(address).known[code] = None

    def _guesser(self, address: str) -> _Guesser:
        if address not in self._guessers:
            self._guessers[address] = _Guesser(self._clock.now())
        return self._guessers[address]
