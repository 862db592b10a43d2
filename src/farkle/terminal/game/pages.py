"""The help that `?` shows. It fits a window of 80 by 24."""

from rich.console import Group
from rich.text import Text

from farkle.app.tables.state import State
from farkle.terminal.card import columns

_SCREEN_DICE = (
    ("Enter", "Roll. After a roll, keep all that scores."),
    ("155", "Keep just these dice. 1 5 5 and 1,5,5 are the same."),
    ("r, b", "Roll or bank; after a roll they first keep all that scores."),
    ("155r, 155b", "Keep these, and roll or bank, in one go."),
)
_REAL_DICE = (
    ("650, 500+150", "Bank a whole turn by its total. f or 0 is a farkle."),
    ("152346", "Or go roll by roll: type the dice that came up, then keep"),
    ("Enter, 15, b", "all that scores or just these dice, and bank or roll on."),
)
_ALWAYS = (
    ("undo, redo", "Take back the last entry (never a screen roll). u for short."),
    ("rules, scores", "What scores here; everyone in order. sheet lists every entry."),
    ("set target=5000", "Change a rule in mid-game."),
    ("join NAME", "Arrive late, or come back. leave NAME goes home."),
    ("seat 3 NAME", "Change chairs. rename OLD to NEW mends a name."),
    ("adjust 500 NAME", "Change a score, up or down (-500)."),
    ("skip", "Pass this turn. last-round ends the game after the last seat."),
    ("bot expert", "Add a bot. fast and slow set their pace; Enter hurries one."),
    ("away NAME", "A bot plays for them until you type back NAME."),
    ("q", "Quit. Every move is saved, so you can carry on later."),
)


def help_page(state: State) -> Group:
    real = state.setup.dice == "real"
    rows = list(_REAL_DICE if real else _SCREEN_DICE)
    if state.game.rules.piggyback:
        leftover = " 650 2 leaves two dice." if real else ""
        rows.append(("a", f"Adopt the last bank and its dice.{leftover}"))
    if state.setup.coach:
        rows.append(("h", "Ask the coach for a hint."))
    table = columns("bold", "")
    for row in (*rows, ("", ""), *_ALWAYS):
        table.add_row(*row)
    aim = (
        "Keep dice that score, then bank the points or roll the rest for more."
        " A roll with no score is a farkle, and loses the turn's points."
    )
    return Group(Text(aim), Text(), table)


def scores_page(state: State) -> Group:
    """Everyone, the highest score first, with their wins in earlier games at this table."""
    game = state.game
    table = columns("dim", "bold", "", "dim")
    table.columns[0].justify = table.columns[1].justify = "right"
    for player in sorted(game.seated, key=lambda player: (not player.playing, -player.score)):
        place = 1 + sum(other.score > player.score for other in game.playing)
        side = state.seat_of(player.id)
        earlier = min(state.seat(member).wins for member in side.members or (side.id,))
        wins = earlier + (player.id in game.winners)
        won = f"games won: {wins}" if wins else ""
        table.add_row(
            f"{place}." if player.playing else "left", f"{player.score:,}", Text(player.name), won
        )
    return Group(table)
