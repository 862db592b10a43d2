"""Typed words that change the table, and the pages that others show."""

import re
from typing import cast

from rich.console import Group
from rich.text import Text

from farkle.app.errors import NeedsConsent
from farkle.app.tables.operations import corrections, lobby, play
from farkle.app.tables.operations import seats as seating
from farkle.app.tables.view_types import PlayerView, SheetEntry, Shifted, View
from farkle.engine.errors import FarkleError
from farkle.engine.text import quote, suggest, whole_number
from farkle.terminal.game.prompts import move_for, whole_turn
from farkle.terminal.game.table import Table, rules_of, seat_named, seat_with, seats
from farkle.terminal.layout import columns
from farkle.terminal.options import read_changes

#: Those that begin no move. The rest of the line belongs to them.
VERBS = ("rename", "bot", "away", "back", "correct", "insert", "remove", "set", "rework")


def change(table: Table, line: str, *, consent: bool = False) -> None:
    """Do as a line says. With `consent`, its consequences have been agreed to."""
    view, seq = table.view, table.view["seq"]
    verb, _, rest = line.partition(" ")
    verb, rest = verb.lower(), rest.strip()
    match verb:
        case "rename":
            table.change(seating.rename, *_seat_and_name(view, rest))
        case "bot":
            table.change(seating.add_seat, bot=rest or "steady")
        case "away":
            away = view["turn"]["roller"] if view["turn"] and not rest else _seat(view, rest)["id"]
            table.change(seating.stand_in, away, "steady")
        case "back":
            table.change(seating.stand_in, _played_by_a_bot(view, rest), None)
        case "correct" | "insert":
            number, _, turn = rest.partition(" ")
            entry = _entry(table, number if turn else "", f"{verb} 3 650")
            operation = corrections.correct if verb == "correct" else corrections.insert_entry
            table.change(operation, seq, entry, whole_turn(turn), consent)
        case "remove":
            table.change(corrections.remove_entry, seq, _entry(table, rest, "remove 3"), consent)
        case "set" | "rework":
            rules = rules_of(view).changed(read_changes(re.split(r"\s+(?=\S+=)", rest), "set"))
            table.change(corrections.change_rules, seq, rules.to_dict(), consent, verb == "rework")
        case "join" if _needs_no_move(view, rest):
            table.change(seating.add_seat, rest)
        case "leave" if _needs_no_move(view, rest):
            table.change(seating.leave, _seat(view, rest)["id"])
        case _:
            table.change(play.move, seq, move_for(line, view))


def _needs_no_move(view: View, name: str) -> bool:
    """A team's member comes and goes without a move, as does anyone once the game is over."""
    members = [seat for side in view["players"] for seat in side.get("members", ())]
    return view["phase"] == "over" or seat_named(view, name) in members


def rematch(table: Table) -> None:
    if all(seat.get("away") for seat in seats(table.view)):
        raise FarkleError("Everyone has left. Type join NAME first.")
    table.change(lobby.rematch)
    if table.roller.seed is not None:
        table.roller.seed += 1  # Or the second game would have the dice of the first.
    table.change(lobby.start)


def _seat(view: View, name: str) -> PlayerView:
    if seat := seat_named(view, name):
        return seat
    names = [seat["name"] for seat in seats(view)]
    raise FarkleError(f"Nobody here is called {quote(name)}. {suggest(name, names)}")


def _seat_and_name(view: View, rest: str) -> tuple[int, str]:
    # Either name may hold spaces, so the old one is the longest start that names a seat.
    words = rest.split()
    for cut in range(len(words) - 1, 0, -1):
        if seat := seat_named(view, " ".join(words[:cut])):
            new = words[cut:]
            new = new[1:] if len(new) > 1 and new[0].lower() == "to" else new
            return seat["id"], " ".join(new)
    raise FarkleError(f"Write it like this: rename {view['players'][0]['name']} to NAME.")


def _played_by_a_bot(view: View, name: str) -> int:
    seat = _seat(view, name)
    if not (seat["stand_in"] or seat["bot"]):
        raise FarkleError(f"No bot is playing for {seat['name']}. After leaving, type join NAME.")
    return seat["id"]


def entries(table: Table) -> list[SheetEntry]:
    # A side effect follows from the turn before it, and cannot be corrected by itself.
    return [entry for entry in table.app.ask(play.sheet)["entries"] if not entry["side_effect"]]


def _entry(table: Table, number: str, example: str) -> int:
    listed, place = entries(table), whole_number(number) or 0
    if not 1 <= place <= len(listed):
        raise FarkleError(f"Write it like this: {example}. Type sheet for the entries' numbers.")
    return listed[place - 1]["move"]


def consequences(view: View, asked: NeedsConsent) -> list[str]:
    """What a correction or a change of rules would do besides, a line for each."""
    lines = list(cast(tuple[str, ...], asked.details.get("settings", ())))
    for shift in cast(list[Shifted], asked.details.get("later", ())):
        was, now = shift["was"], shift["now"]
        if now and now["seat"] == was["seat"]:
            continue
        fate = f"becomes {seat_with(view, now['seat'])['name']}'s" if now else "is dropped"
        whose = seat_with(view, was["seat"])["name"]
        lines.append(f"Round {was['round']}: {whose}'s {worded(was)} {fate}.")
    rework = ["To work the whole game out again instead, type rework in place of set."]
    return [*lines, *asked.consequences, *(rework if asked.details.get("can_rework") else ())]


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


def help_page(view: View) -> Group:
    """It fits a window of 80 by 24."""
    real = view["dice"] == "real"
    rows = list(_REAL_DICE if real else _SCREEN_DICE)
    if view["rules"]["piggyback"]:
        leftover = " 650 2 leaves two dice." if real else ""
        rows.append(("a", f"Adopt the last bank and its dice.{leftover}"))
    if view["coach"]:
        rows.append(("h", "Ask the coach for a hint."))
    table = columns("bold", "")
    for row in (*rows, ("", ""), *_ALWAYS):
        table.add_row(*row)
    aim = (
        "Keep dice that score, then bank the points or roll the rest for more."
        " A roll with no score is a farkle, and loses the turn's points."
    )
    return Group(Text(aim), Text(), table)


def scores_page(view: View) -> Group:
    """Everyone, from first to last, with their wins at this table."""
    table, players = columns("dim", "bold", "", "dim", right=[0, 1]), view["players"]

    def standing(player: PlayerView) -> tuple[bool, bool, int]:
        return player["name"] in view["winners"], player["playing"], player["score"]

    for player in sorted(players, key=standing, reverse=True):
        ahead = sum(standing(other) > standing(player) for other in players)
        place = f"{ahead + 1}." if player["playing"] else "left"
        won = f"games won: {player['wins']}" if player["wins"] else ""
        table.add_row(place, f"{player['score']:,}", Text(player["name"]), won)
    return Group(table)


def sheet_page(table: Table) -> Group:
    """The entries, by the numbers that name them in a correction."""
    view, grid = table.view, columns("cyan", "dim", "", "bold", "dim", right=[0, 3, 4])
    for number, entry in enumerate(entries(table), 1):
        name, total = Text(seat_with(view, entry["seat"])["name"]), f"{entry['total']:,}"
        grid.add_row(str(number), f"round {entry['round']}", name, worded(entry), total)
    real = view["dice"] == "real"
    tip = "To mend one: correct 3 650, insert 3 650 (ahead of it) or remove 3." if real else ""
    return Group(grid if grid.rows else Text("Nothing is on the sheet yet."), Text(tip, "dim"))


def worded(entry: SheetEntry) -> str:
    if entry["kind"] not in ("bank", "adjust"):
        return entry["kind"].replace("_", " ")
    points = f"{entry['points']:{'+' if entry['kind'] == 'adjust' else ''},}"
    return points + (f" ({entry['adopted']:,} adopted)" if entry["adopted"] else "")
