"""The geometry of a line chart, which `templates/charts.html` draws.

Places are percentages of the plot, so that a chart fills any box while its text keeps its size.
"""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

_TICKS = 6
#: The least distance between the badges at the ends of two lines.
_BADGE_GAP = 8.0


class Line(NamedTuple):
    label: str
    #: Evenly spaced, from left to right.
    values: Sequence[float]
    #: One of the players' colours. Without one, the line is part of a faint crowd.
    colour: int | None = None


class Trace(NamedTuple):
    label: str
    colour: int | None
    points: str
    #: Where its badge stands.
    end: float


class Tick(NamedTuple):
    at: float
    text: str


class Chart(NamedTuple):
    traces: list[Trace]
    levels: list[Tick]
    steps: list[Tick]
    goal: float | None


def line_chart(
    lines: Sequence[Line],
    *,
    top: float = 0,
    goal: float | None = None,
    level: Callable[[float], str] = "{:,.0f}".format,
    steps: Sequence[str] | None = None,
) -> Chart:
    """Lines on a scale that takes in 0, `top` and a dashed `goal`.

    `level` words a height, and `steps` names each place along the bottom (0, 1, 2... if left
    out). For chances: `line_chart(lines, top=1, level="{:.0%}".format)`.
    """
    values = [0, top, goal or 0, *(value for line in lines for value in line.values)]
    low, high = min(values), max(values)
    span = high - low or 1
    last = max((len(line.values) - 1 for line in lines), default=0)

    def x(place: int) -> float:
        return round(100 * place / max(last, 1), 2)

    def y(value: float) -> float:
        return round(100 - 100 * (value - low) / span, 2)

    drawn = [line for line in lines if line.values]
    ends = _spread(
        {n: y(line.values[-1]) for n, line in enumerate(drawn) if line.colour is not None}
    )
    traces = [
        Trace(
            line.label,
            line.colour,
            " ".join(f"{x(place):g},{y(value):g}" for place, value in enumerate(line.values)),
            ends.get(number, 0),
        )
        for number, line in enumerate(drawn)
    ]
    # Several places may share a name, as a round's turns do. The name stands at the first.
    names = steps or [str(place) for place in range(last + 1)]
    named = [place for place in range(last + 1) if not place or names[place] != names[place - 1]]
    rise, stride = _round_step(span, 0.01), int(_round_step(len(named) - 1, 1))
    heights = (n * rise for n in range(ceil(low / rise), int(high / rise + 1e-9) + 1))
    return Chart(
        traces,
        [Tick(y(height), level(height).replace("-", "−")) for height in heights],
        [Tick(x(place), names[place]) for place in named[::stride]],
        None if goal is None else y(goal),
    )


def _round_step(span: float, least: float) -> float:
    """The smallest of 1, 2, 5, 10... times `least` that crosses the span in a few ticks."""
    sizes = (least * digit * 10.0**power for power in count() for digit in (1, 2, 5))
    return next(size for size in sizes if span / size <= _TICKS)


def _spread(heights: dict[int, float]) -> dict[int, float]:
    """The same heights, moved just enough that no badge hides another."""
    order = sorted(heights, key=heights.__getitem__)
    gap = min(_BADGE_GAP, 100 / max(len(order), 1))
    placed, floor = {}, 0.0
    for rank, key in enumerate(order):
        room_below = gap * (len(order) - 1 - rank)
        placed[key] = round(min(max(heights[key], floor), 100 - room_below), 2)
        floor = placed[key] + gap
    return placed
