"""The latest reactions at a table. They are never stored."""

from collections import deque
from itertools import count

from cachetools import TTLCache

from farkle.app.clock import Clock
from farkle.app.errors import TooMany
from farkle.app.tables.shapes import Reaction, ReactionView
from farkle.language.messages import say

#: The least time between two from one person, and the most people who can react in that time.
PAUSE_SECONDS = 1.5
MOST_AT_ONCE = 24
_SHOWN_SECONDS = 3


class Reactions:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._numbers = clock, count(1)
        self._senders: TTLCache[str, None] = TTLCache(MOST_AT_ONCE, PAUSE_SECONDS, clock.now)
        self._latest: deque[tuple[float, ReactionView]] = deque(maxlen=MOST_AT_ONCE)

    def add(self, sender: str, seat: int | None, reaction: Reaction) -> None:
        if sender in self._senders or len(self._senders) >= MOST_AT_ONCE:
            raise TooMany(say("Wait a moment before the next one."), "too_fast")
        self._senders[sender] = None
        shown: ReactionView = {"n": next(self._numbers), "seat": seat, "reaction": reaction}
        self._latest.append((self._clock.now(), shown))

    def latest(self) -> list[ReactionView]:
        return [shown for sent, shown in self._latest if self._clock.now() - sent < _SHOWN_SECONDS]
