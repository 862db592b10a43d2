"""A hint, and the odds."""

from rich.console import Group
from rich.text import Text

from farkle.engine.dice import dice_count, spell
from farkle.engine.play.game import Game
from farkle.engine.rules.card import title
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Hint, Odds
from farkle.terminal.coaching.layout import section, table


def hint(game: Game, advice: Hint) -> Group:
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
        *section("Why", filter(None, [advice.why]), bullet=""),
        *section("Runners-up", advice.runners_up),
        "",
        Text(basis, "dim"),
    )


def odds(rules: Rules, worked: Odds) -> Group:
    crib = table("Left to roll", "Farkle", "Bank from")
    for row in worked.by_dice:
        bank_from = "always roll" if row.bank_from is None else f"{row.bank_from:,}"
        crib.add_row(dice_count(row.dice), f"{row.farkle:.1%}", bank_from)
    basis = "exact" if worked.exact else "an estimate; the farkle chances are exact"
    return Group(
        Text(title(rules), "bold"),
        "",
        crib,
        "",
        Text(f"A turn played for points averages {worked.turn_mean:,.0f} ({basis})."),
        *map(Text, worked.notes),
    )
