"""Telling when the passes of a solve may stop."""

from math import inf, log

#: The error that may be left, and the changes that rounding alone can keep up for ever.
_SETTLED, _NOISE = 2e-6, 1e-5
_PATIENCE = 3


class Settling:
    """Watches the largest change of each pass, which shrinks by a roughly steady ratio."""

    def __init__(self, expected_passes: float) -> None:
        self.passes = 0
        #: Zero once the chances have settled.
        self.passes_left = expected_passes
        self._last = self._least = inf
        self._stalled = 0

    def note(self, change: float) -> None:
        self.passes += 1
        ratio = min(max(change / self._last, 0.1), 0.99) if self.passes > 1 else 0.9
        error = change * ratio / (1 - ratio)
        self._stalled = 0 if change < self._least else self._stalled + 1
        self._last, self._least = change, min(change, self._least)
        if error < _SETTLED or (change < _NOISE and self._stalled >= _PATIENCE):
            self.passes_left = 0
        elif ratio < 0.9:
            self.passes_left = log(_SETTLED / error) / log(ratio) + 1
        else:
            self.passes_left = max(self.passes_left - 1, 3)
