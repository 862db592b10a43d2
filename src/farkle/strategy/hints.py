"""Putting advice into words."""

from collections import Counter
from collections.abc import Callable, Sequence

from farkle.engine.dice import DICE, Dice, spell
from farkle.engine.play.game import Game
from farkle.engine.rules.combinations import name_alike
from farkle.engine.text import listed
from farkle.strategy.answers import Hint
from farkle.strategy.options import Option
from farkle.strategy.points import WINS

Ranked = Sequence[tuple[Option, float]]

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_RUNNERS_UP = 3
_MOST_DECIMALS = 3


def percents(chances: Sequence[float]) -> list[str]:
    """The chances with enough decimals to tell the first two apart, and from 0 and 100."""
    for decimals in range(_MOST_DECIMALS + 1):
        if len(chances) < 2 or percent(chances[0], decimals) != percent(chances[1], decimals):
            return [percent(chance, decimals) for chance in chances]
    return [percent(chance) for chance in chances]


def percent(chance: float, decimals: int = 0) -> str:
    """A chance that rounds to 0% or 100% only if it is as good as certain."""
    chance = min(max(chance, 0.0), 1.0)
    if 1e-6 < chance < 1 - 1e-6:
        while decimals < 4 and round(100 * chance, decimals) in (0, 100):
            decimals += 1
    return f"{100 * chance:.{decimals}f}%"


def by_chance(game: Game, ranked: Ranked, *, exact: bool) -> Hint:
    figures = percents([chance for _, chance in ranked])
    return _hint(game, ranked, figures, "to win", min(max(ranked[0][1], 0.0), 1.0), exact)


def by_reach(game: Game, ranked: Ranked, reach: Callable[[Option], float]) -> Hint:
    """Advice on a last turn that is still short of the lead."""
    figures = percents([reach(option) for option, _ in ranked])
    return _hint(game, ranked, figures, "to catch the leader", None, False)


def by_points(game: Game, ranked: Ranked) -> Hint:
    if ranked[0][1] > WINS / 2:
        return plain(game, ranked[0][0], "that wins the game")
    ranked = [pair for pair in ranked if pair[1] > -WINS / 2]
    figures = [f"{round(points):,}" for _, points in ranked]
    return _hint(game, ranked, figures, "points on average", None, False)


def plain(game: Game, best: Option, reason: str) -> Hint:
    sentence = f"{capital(describe(game, best))}: {reason}."
    return Hint(str(best.move), best.keep, best.then, sentence, None, False, ())


def _hint(
    game: Game, ranked: Ranked, figures: list[str], of: str, chance: float | None, exact: bool
) -> Hint:
    best, *others = (option for option, _ in ranked)
    sentence = f"{capital(describe(game, best))}: {figures[0]} {of}"
    if others:
        link = "the same as" if figures[1] == figures[0] else f"against {figures[1]}"
        sentence += f", {link} for {_instead(game, others[0], best)}"
    runners_up = tuple(
        f"{capital(describe(game, option))}: {figure}"
        for option, figure in zip(others[:_RUNNERS_UP], figures[1:], strict=False)
    )
    return Hint(str(best.move), best.keep, best.then, sentence + ".", chance, exact, runners_up)


_VERBS = {
    "": ("keep", "roll", "bank", "adopt"),
    "ing": ("keeping", "rolling", "banking", "adopting"),
    "ed": ("kept", "rolled", "banked", "adopted"),
}


def describe(game: Game, option: Option, ending: str = "") -> str:
    """Such as "keep only the 1 and roll five"; `ending` may be "ing" or "ed"."""
    keep, roll, bank, adopt = _VERBS[ending]
    dice = f"{NUMBERS[option.dice]} {'die' if option.dice == 1 else 'dice'}"
    if option.then == "adopt":
        return f"{adopt} the {option.points:,} with {dice}"
    if option.then == "bank":
        action = f"{bank} {option.points:,}"
    elif game.turn.offer:
        action = f"{roll} six fresh dice"
    elif option.keep:
        action = f"{roll} {'again' if option.dice == DICE else NUMBERS[option.dice]}"
    else:
        action = f"{roll} {dice}"
    if not option.keep:
        return action
    kept = _name(game, option.keep)
    return f"{keep} {kept}{',' if ' and ' in kept else ' and'} {action}".replace(", ", ", then ")


def _instead(game: Game, other: Option, best: Option) -> str:
    return describe(game, other._replace(keep=()) if other.keep == best.keep else other, "ing")


def _name(game: Game, keep: Dice) -> str:
    if len(keep) == DICE:
        return "all six"
    showing, counts = Counter(game.turn.faces), Counter(keep)
    only = "only " if any(len(other.dice) > len(keep) for other in game.keeps) else ""
    if len(counts) > 2:
        return only + spell(keep)
    names = [
        f"the {face}" if showing[face] == 1 else name_alike(face, count)
        for face, count in counts.items()
    ]
    return only + listed(names)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
