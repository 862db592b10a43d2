"""A game's review, with its chart drawn in characters."""

from rich.console import Group, RenderableType
from rich.text import Text

from farkle.strategy.answers import Point, Review
from farkle.terminal.coaching.layout import section, table

_ROWS, _WIDEST = 8, 72
_BLOCKS, _PLAIN = " ▁▂▃▄▅▆▇█", "  ...####"
_AXIS = len("  100% |")


def review_page(review: Review, width: int, encoding: str) -> Group:
    parts: list[RenderableType] = [Text.assemble((review.title, "bold"), f": {review.summary}.")]
    if len(review.series) > 1:
        last = review.series[-1].chances
        player = last.index(max(last))
        marks = _BLOCKS if _can_write(_BLOCKS, encoding) else _PLAIN
        columns = max(min(width - _AXIS, _WIDEST), 12)
        parts += ["", Text(f"{review.names[player]}'s chance to win", "bold")]
        parts += _chart(review.series, player, columns, marks)
    for headline in review.headlines:
        parts += section(headline.title, [headline.sentence], bullet="")
    parts += section("Turning points", (moment.sentence for moment in review.turning_points))
    if review.players:
        parts += ["", Text("Luck and choices, in points of win chance", "bold"), _ledger(review)]
    for reviewed in review.players:
        told = (slip.sentence for slip in reviewed.costliest)
        parts += section(f"{reviewed.name} could have done better", told)
    basis = "exact, given best play" if review.exact else "an estimate"
    notes = [review.note, f"The chances are {basis}." if review.series else ""]
    return Group(*parts, "", *(Text(note, "dim") for note in notes if note))


def _chart(series: tuple[Point, ...], player: int, columns: int, marks: str) -> list[Text]:
    shown = [series[round(at * (len(series) - 1) / (columns - 1))] for at in range(columns)]
    steps = len(marks) - 1
    heights = [round(point.chances[player] * _ROWS * steps) for point in shown]
    lines = []
    for row in reversed(range(_ROWS)):
        label = {_ROWS - 1: "100%", _ROWS // 2 - 1: "50%", 0: "0%"}.get(row, "")
        bars = "".join(marks[min(max(height - row * steps, 0), steps)] for height in heights)
        lines.append(Text.assemble((f"  {label:>4} |", "dim"), (bars.rstrip(), "yellow")))
    first, last = "Round 1", str(series[-1].round)
    return [*lines, Text(" " * _AXIS + first + last.rjust(columns - len(first)), "dim")]


def _ledger(review: Review) -> RenderableType:
    ledger = table("Player", "Score", "Luck", "Choices", "Best play")
    for player in review.players:
        ledger.add_row(
            Text(player.name),
            f"{player.score:,}",
            _signed(player.luck),
            _signed(-player.cost),
            f"{player.best_choices} of {player.choices}",
        )
    return ledger


def _signed(change: float) -> str:
    points = round(100 * change, 1)
    return f"{points:+.1f}" if points else "0.0"


def _can_write(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
