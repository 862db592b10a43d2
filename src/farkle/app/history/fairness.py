"""Are the screen dice fair? An answer for the guest who suspects them."""

from collections.abc import Iterable
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from farkle.language.messages import say
from farkle.store.summaries import Result

#: The chi-squared test needs about five of each face.
_ENOUGH = 30


class Faces(NamedTuple):
    """How often each of 1 to 6 came up."""

    counts: tuple[int, ...]

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Faces":
        rolled = [result.faces for result in results]
        return cls(tuple(sum(faces[face] for faces in rolled) for face in range(6)))

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def chance(self) -> float | None:
        """How often fair dice fall at least this unevenly: chi-squared, five degrees of freedom."""
        if self.total < _ENOUGH:
            return None
        even = self.total / 6
        x = sum((count - even) ** 2 for count in self.counts) / even
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)

    @property
    def verdict(self) -> str:
        chance = self.chance
        if chance is None:
            return say("Too few dice to say anything yet.")
        if chance >= 0.05:
            return say(
                "Nothing odd here: fair dice fall at least this unevenly {times} times in 100.",
                times=min(99, round(chance * 100)),
            )
        if chance >= 0.001:
            return say(
                "Unusual, but it happens: fair dice fall at least this unevenly about once in"
                " {tries:,} tries.",
                tries=round(1 / chance),
            )
        return say("Very odd: fair dice fall at least this unevenly less than once in 1,000 tries.")
