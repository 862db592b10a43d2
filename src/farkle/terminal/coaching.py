"""How hints, odds, reviews, simulations and solutions look in a terminal, on any console."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from farkle.engine.dice import dice_count, spell
from farkle.engine.play.game import Game
from farkle.engine.rules.card import title
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Hint, Odds, Point, Review
from farkle.terminal.console import console, counted
from farkle.terminal.layout import indented, table

if TYPE_CHECKING:
    from farkle.strategy.simulation.run import Simulation
    from farkle.strategy.solver.solo import Solo

_ROWS, _WIDEST = 8, 72
_BLOCKS, _PLAIN = " ▁▂▃▄▅▆▇█", "  ...####"
_AXIS = len("  100% |")
_EXPERTS = {
    True: "The expert played the exact best strategy.",
    False: "The expert played by estimated chances.",
}


def hint_page(game: Game, advice: Hint) -> Group:
    turn, me = game.turn, game.current
    rolled = f"rolled {spell(turn.faces)}" if turn.stage == "rolled" else "is to play"
    position = f"{me.name}, on {me.score:,}, {rolled}"
    position += f" with {turn.points:,} at stake." if turn.points else "."
    if game.to_beat is not None:
        position += f" The score to beat is {game.to_beat:,}."
    if game.to_go is not None:
        position += f" There are exactly {game.to_go:,} to go."
    if advice.win_chance is None and advice.exact:
        basis = "The scores are exact, given best play from here."
    elif advice.win_chance is None and len(game.playing) == 1:
        basis = "With no rival to beat, this goes by an estimate of the points."
    elif advice.win_chance is None:
        basis = "This is an estimate."
    elif advice.exact:
        basis = "The chances are exact, given best play from here."
    else:
        basis = "The chances are an estimate."
    return Group(
        Text(position),
        Text(advice.sentence, "bold"),
        *_section("Why", filter(None, [advice.why]), bullet=""),
        *_section(advice.figures_are.capitalize(), figure_lines(advice), bullet=""),
        "",
        Text(basis, "dim"),
    )


def figure_lines(advice: Hint) -> list[str]:
    width = max((len(each.figure) for each in advice.figures), default=0)
    return [f"{each.figure:>{width}}  {each.play}" for each in advice.figures]


def odds_page(rules: Rules, worked: Odds) -> Group:
    rows = table("Left to roll", "Farkle", "Bank at")
    for row in worked.by_dice:
        bank_from = "always roll" if row.bank_from is None else f"{row.bank_from:,}"
        rows.add_row(dice_count(row.dice), f"{row.farkle:.1%}", bank_from)
    basis = "exact" if worked.exact else "an estimate; the farkle chances are exact"
    return Group(
        Text(title(rules), "bold"),
        "",
        indented(rows),
        "",
        Text(f"At best, a turn averages {worked.turn_mean:,.0f} ({basis})."),
        *map(Text, worked.notes),
    )


def review_page(review: Review) -> Group:
    parts: list[RenderableType] = [Text.assemble((review.title, "bold"), f": {review.summary}.")]
    habits = (f"{p.name}: {p.habit.title}. {p.habit.sentence}" for p in review.players if p.habit)
    parts += _section("One habit to change", habits)
    if len(review.series) > 1:
        last = review.series[-1].chances
        player = last.index(max(last))
        parts += ["", Text(f"{review.names[player]}'s chance to win", "bold")]
        parts += _chart(review.series, player)
    for headline in review.headlines:
        parts += _section(headline.title, [headline.sentence], bullet="")
    parts += _section("Turning points", (moment.sentence for moment in review.turning_points))
    if review.players:
        parts += ["", Text("Luck and choices, in points of win chance", "bold"), _ledger(review)]
    for reviewed in review.players:
        told = (slip.sentence for slip in reviewed.costliest)
        parts += _section(f"{reviewed.name} could have done better", told)
    basis = "exact, given best play" if review.exact else "an estimate"
    notes = [review.note, f"The chances are {basis}." if review.series else ""]
    return Group(*parts, "", *(Text(note, "dim") for note in notes if note))


def _chart(series: tuple[Point, ...], player: int) -> list[Text]:
    screen = console()
    columns = max(min(screen.width - _AXIS, _WIDEST), 12)
    marks = _BLOCKS if b"?" not in _BLOCKS.encode(screen.encoding, "replace") else _PLAIN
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
    return indented(ledger)


def _signed(change: float) -> str:
    points = round(100 * change, 1)
    return f"{points:+.1f}" if points else "0.0"


def simulation_page(rules: Rules, result: "Simulation") -> Group:
    shares = table("Bot", "Wins", "99% interval")
    for name, wins, (low, high) in zip(result.bots, result.wins, result.intervals, strict=True):
        shares.add_row(Text(name), f"{wins:.2%}", f"{low:.2%} to {high:.2%}")
    notes = [f"A game took {result.rounds:,.1f} rounds on average."]
    if len(result.bots) > 1:
        fair, first = 1 / len(result.bots), result.seat_wins[0]
        notes.append(f"Seats rotated. A fair share is {fair:.2%}; the first seat won {first:.2%}.")
    if result.expert_exact is not None:
        notes.append(_EXPERTS[result.expert_exact])
    if result.cut_off:
        notes.append(
            f"Left out: {counted(result.cut_off, 'game')} cut off"
            f" after {result.round_limit:,} rounds."
        )
    heading = f"{counted(result.games, 'game')} with seed {result.seed}: an estimate"
    parts = Text(title(rules), "bold"), Text(heading), "", indented(shares), ""
    return Group(*parts, *map(Text, notes))


def solution_page(
    rules: Rules, answer: dict[str, Any], solo: "Solo | None", unsolved: list[str] | None
) -> str:
    """Unless the rules were solved, `unsolved` lists the settings that have no exact method."""
    lines = [title(rules), f"A turn played for points averages {answer['turn_mean']:,.2f}."]
    if solo:
        score = f"{solo.mean:,.2f}" if solo.exact else f"about {solo.mean:,.0f} (an estimate)"
        lines.append(f"A lone player's final score averages {score}.")
    chance = answer["first_player_win"]
    if unsolved is None:
        result = f"Of two perfect players, the first wins {chance:.3%} of games (exact)."
        note = f"Solved in {answer['seconds']:.2f} s,"
        note += f" after {answer['compile_seconds']:.1f} s to get the solver ready."
        note = "Solved earlier. To solve afresh, add --no-cache." if answer["cached"] else note
    else:
        result = f"Of two good players, the first wins about {chance:.1%} of games (an estimate)."
        note = "These rules are too large to solve exactly."
        if settings := ", ".join(f"{key} = {getattr(rules, key)}" for key in unsolved):
            note = f"There is no exact method for {settings}."
    return "\n".join([*lines, result, note])


def _section(heading: str, lines: Iterable[str], bullet: str = "-") -> list[RenderableType]:
    """Nothing if there are no lines."""
    listing = Table.grid()
    listing.add_column(width=2 + 2 * len(bullet))
    listing.add_column(overflow="fold")
    for line in lines:
        listing.add_row(f"  {bullet}", Text(line))
    return ["", Text(heading, "bold"), listing] if listing.rows else []
