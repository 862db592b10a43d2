"""Those who listen to a table, and how soon each is told."""

from collections.abc import Callable
from functools import partial

from farkle.app.clock import Clock

#: Hands, calls and reactions come many a second, so they are told together: this often to a screen
#: that shows them all, and this often to one that wants them only in brief.
FULL_SECONDS, BRIEF_SECONDS = 0.1, 1.0

Listener = Callable[[], None]


class Listeners:
    """Each is called when there is something new, and then takes the newest view."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_pause: dict[float, set[Listener]] = {FULL_SECONDS: set(), BRIEF_SECONDS: set()}
        self._due: set[float] = set()

    def __len__(self) -> int:
        return sum(map(len, self._by_pause.values()))

    def add(self, listener: Listener, *, brief: bool) -> None:
        self._by_pause[BRIEF_SECONDS if brief else FULL_SECONDS].add(listener)

    def remove(self, listener: Listener) -> None:
        for listeners in self._by_pause.values():
            listeners.discard(listener)

    def tell_now(self) -> None:
        for listeners in self._by_pause.values():
            for listener in listeners:
                listener()

    def tell_soon(self) -> None:
        for pause in self._by_pause.keys() - self._due:
            self._due.add(pause)
            self._clock.call_later(pause, partial(self._tell, pause))

    def _tell(self, pause: float) -> None:
        self._due.remove(pause)
        for listener in self._by_pause[pause]:
            listener()
