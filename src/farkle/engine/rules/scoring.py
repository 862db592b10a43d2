"""What can be kept from a roll, and what it is worth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

from farkle.engine.dice import FACES, Dice, check_count, read_dice, rolls
from farkle.engine.rules.combinations import Combination, combination, name_alike, no_score
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.language.messages import joined


@dataclass(frozen=True, slots=True)
class Keep:
    """Dice that may be set aside together (sorted), and their best split into combinations."""

    dice: Dice
    points: int
    parts: tuple[Combination, ...]

    @property
    def reason(self) -> str:
        """Why it scores, such as "three 4s + a 5"."""
        singles = Counter(part.dice[0] for part in self.parts if len(part.dice) == 1)
        names = [part.name for part in self.parts if len(part.dice) > 1]
        return joined(names + [name_alike(*single) for single in sorted(singles.items())], " + ")


def keeps(dice: str | Iterable[int], rules: Rules = CLASSIC) -> tuple[Keep, ...]:
    """Every legal keep of a roll, the best first: most points, then fewest dice."""
    roll = read_dice(dice)
    check_count(len(roll), rules.dice_count)
    return scorer(rules).keeps(roll)


def score(dice: str | Iterable[int], rules: Rules = CLASSIC) -> int:
    """The points of a roll's best keep; 0 for a farkle."""
    choices = keeps(dice, rules)
    return choices[0].points if choices else 0


def farkle_chance(count: int, rules: Rules = CLASSIC) -> float:
    """The chance that a roll of `count` dice scores nothing."""
    check_count(count, rules.dice_count)
    scores = scorer(rules)
    alike = ((face,) * count for face in FACES)
    wins = sum(rules.wins_at_once(roll) and not scores.keeps(roll) for roll in alike)
    return scores.farkle_chance(count) - wins / float(len(FACES) ** count)


class Scorer:
    """Scores trusted dice under one set of rules, and remembers the answers."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # There are only 923 sets of dice, so these caches stay small.
        self._combination = cache(lambda dice: combination(dice, rules))
        self._split = cache(self._best_split)
        self._keeps = cache(self._list_keeps)
        self.farkle_chance = cache(self._farkle_chance)

    def keeps(self, roll: Dice) -> tuple[Keep, ...]:
        return self._keeps(tuple(sorted(roll)))

    def _list_keeps(self, roll: Dice) -> tuple[Keep, ...]:
        rules = self._rules
        if self._is_farkle(roll):
            return ()
        found = [keep for dice, _ in _divisions(roll) if (keep := self._split(dice))]
        if not found:
            return (Keep(roll, rules.no_score, (no_score(roll, rules),)),)
        if rules.must_keep_all:
            most = max(len(keep.dice) for keep in found)
            found = [keep for keep in found if len(keep.dice) == most]
        return tuple(sorted(found, key=lambda keep: (-keep.points, len(keep.dice), keep.dice)))

    def _best_split(self, dice: Dice) -> Keep | None:
        best = None
        for part, rest in _divisions(dice):
            first = self._combination(part)
            if first is None:
                continue
            others = self._split(rest) if rest else _NOTHING
            if others and (best is None or first.points + others.points > best.points):
                best = Keep(dice, first.points + others.points, (first, *others.parts))
        return best

    def _is_farkle(self, roll: Dice) -> bool:
        if self._rules.is_toxic(roll):
            return True
        if self._rules.no_score and len(roll) == self._rules.dice_count:
            return False
        return not any(self._combination(part) for part, _ in _divisions(roll))

    def _farkle_chance(self, count: int) -> float:
        farkles = sum(ways for roll, ways in rolls(count) if self._is_farkle(roll))
        return farkles / sum(ways for _, ways in rolls(count))


_NOTHING = Keep((), 0, ())
_scorer = lru_cache(maxsize=32)(Scorer)


def scorer(rules: Rules) -> Scorer:
    return _scorer(rules.scoring)


@cache
def _divisions(dice: Dice) -> tuple[tuple[Dice, Dice], ...]:
    """Each way to pick some of these sorted dice, the largest picks first, with what is left."""
    picks = (pick for size in range(len(dice), 0, -1) for pick in combinations(dice, size))
    return tuple((pick, _without(dice, pick)) for pick in dict.fromkeys(picks))


def _without(dice: Dice, pick: Dice) -> Dice:
    rest = list(dice)
    for face in pick:
        rest.remove(face)
    return tuple(rest)
