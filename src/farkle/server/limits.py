"""The server's limits, set well above what a party needs."""

import sys
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from farkle.app.errors import TooMany

MAX_BODY = 16 * 1024
#: On Windows the event loop can watch only 512 sockets.
MAX_LISTENERS = 200 if sys.platform == "win32" else 4000
MAX_TABLE_LISTENERS = 400
#: Different wrong codes in a minute from one address, which a whole party may share.
MAX_WRONG_CODES = 60

_MINUTE = 60
_ADDRESSES = 1024


@dataclass
class _Caller:
    since: float = 0
    wrong: set[str] = field(default_factory=set)
    #: Codes that it has got right, so that someone's guessing never shuts out a game in progress.
    known: OrderedDict[str, None] = field(default_factory=OrderedDict)


class Guesses:
    """Slows down anyone who tries codes until one fits."""

    def __init__(self) -> None:
        self._callers: OrderedDict[str, _Caller] = OrderedDict()

    def check(self, address: str, code: str) -> None:
        caller = self._caller(address)
        if time.monotonic() - caller.since > _MINUTE:
            caller.since, caller.wrong = time.monotonic(), set()
        if len(caller.wrong) >= MAX_WRONG_CODES and code not in caller.known:
            raise TooMany("Too many wrong codes. Wait a minute and try again.", "too_many_guesses")

    def wrong(self, address: str, code: str) -> None:
        self._caller(address).wrong.add(code)

    def right(self, address: str, code: str) -> None:
        known = self._caller(address).known
        known[code] = None
        known.move_to_end(code)
        if len(known) > _ADDRESSES:
            known.popitem(last=False)

    def _caller(self, address: str) -> _Caller:
        if address not in self._callers:
            self._callers[address] = _Caller()
            if len(self._callers) > _ADDRESSES:
                self._callers.popitem(last=False)
        self._callers.move_to_end(address)
        return self._callers[address]
