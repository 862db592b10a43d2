"""`farkle score`, `replay` and `rules`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from farkle.engine.dice import read_dice, spell
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game
from farkle.engine.records.record import replay as replay_record
from farkle.engine.rules.card import card_of
from farkle.engine.rules.rule_set import read_line, shared_text
from farkle.engine.rules.scoring import keeps
from farkle.engine.text import printable, quote
from farkle.language.messages import listed
from farkle.terminal.console import report, warn
from farkle.terminal.options import (
    GroupOption,
    JsonOption,
    RulesOption,
    SetOption,
    chosen_rules,
    chosen_set,
    in_group,
)

app = typer.Typer()

SCORE_EXAMPLES = """\b
Examples:
  farkle score 1 1 1 5 2 3
  farkle score 444422 --rules boxed
  farkle score 2,2,2,2 --set of_a_kind=double --json
"""
REPLAY_EXAMPLES = """\b
Examples:
  farkle replay friday.json
  farkle replay games/*.json --json
"""
RULES_EXAMPLES = """\b
Examples:
  farkle rules house
  farkle rules --list
  farkle rules --settings
  farkle rules house --set target=5000 --save Fridays
  farkle rules Fridays --line "Dice off the table score nothing." --share
  farkle play Ann Bo --rules Fridays
"""


@app.command(epilog=SCORE_EXAMPLES)
def score(
    dice: Annotated[list[str], typer.Argument(metavar="DICE...", help="One to six faces.")],
    rules: RulesOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """What a roll is worth, and every way to keep from it."""
    faces = read_dice(" ".join(dice))
    chosen = chosen_rules(rules, changes)
    choices = keeps(faces, chosen)
    if as_json:
        listing = [{"dice": k.dice, "points": k.points, "reason": k.reason} for k in choices]
        points, keep = (choices[0].points, choices[0].dice) if choices else (0, ())
        report({"points": points, "keep": keep, "keeps": listing})
    elif chosen.wins_at_once(faces):
        print(f"An instant win: {spell(faces)} ends the game.")
    elif chosen.is_toxic(faces):
        print("Farkle: four or more 2s spoil the whole roll.")
    elif not choices:
        print(f"Farkle: nothing in {spell(faces)} scores.")
    else:
        best, *others = choices
        hot = " Hot dice!" if len(best.dice) == len(faces) else ""
        print(f"{best.points:,} points: keep {spell(best.dice)} ({best.reason}).{hot}")
        if others:
            print("Or keep less:")
        for other in others:
            print(f"{other.points:>9,}  {spell(other.dice):<11}  {other.reason}")


@app.command(epilog=REPLAY_EXAMPLES)
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records, in JSON.")],
    as_json: JsonOption = False,
) -> None:
    """Check the records of games, and say how each stands."""
    failed = False
    for name in files:
        game, fault = _replayed(Path(name))
        failed |= bool(fault)
        if as_json:
            report((game.summary() if game else {}) | fault)
            continue
        if game:
            _show_standing(printable(name), game, fault.get("illegal_move"))
        if fault:
            where = f"{printable(name)}: Move {fault['illegal_move']}, " if game else ""
            warn(where + fault["error"])
    raise typer.Exit(int(failed))


def _replayed(path: Path) -> tuple[Game | None, dict[str, Any]]:
    """The game as far as its record is valid, and what is wrong with the rest."""
    from farkle.store.files import load_record

    try:
        game, played, error = replay_record(load_record(path, warn))
    except FarkleError as unreadable:
        return None, {"error": str(unreadable)}
    return game, {"illegal_move": played + 1, "error": str(error)} if error else {}


def _show_standing(name: str, game: Game, refused: int | None) -> None:
    if game.over:
        winners = [game.players[winner].name for winner in game.winners]
        state = f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'}"
    else:
        when = {"final": "the final round", "playoff": "a playoff", None: f"round {game.round}"}
        stake = f", with {game.turn.points:,} at stake" if game.turn.points else ""
        state = f"{game.current.name} to play in {when[game.ending]}{stake}"
    print(f"{name}{f', before move {refused}' if refused else ''}: {state}.")
    for player in game.seated:
        print(f"{player.score:>9,}  {player.name}{'' if player.playing else ' (left)'}", flush=True)


@app.command(epilog=RULES_EXAMPLES)
def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="The same as --rules NAME.")
    ] = None,
    rules: RulesOption = None,
    changes: SetOption = None,
    list_sets: Annotated[
        bool, typer.Option("--list", help="List the presets and the saved rule sets.")
    ] = False,
    settings: Annotated[
        bool, typer.Option("--settings", help="List every setting, with its explanation.")
    ] = False,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Save these rules under your own name.")
    ] = None,
    line: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A line of your own for the card.")
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Give the rules as a short text to pass on.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let --save replace a set of that name.")
    ] = False,
    delete: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete a saved rule set.")
    ] = None,
    group: GroupOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the rules as a card; list, save, share and delete rule sets."""
    from farkle.terminal import card

    if list_sets + settings + share + (save is not None) + (delete is not None) > 1:
        raise FarkleError("Give only one of --list, --settings, --share, --save and --delete.")
    if name is not None and rules:
        raise FarkleError(f"The rules are named twice: {quote(name)} and {quote(rules[-1])}.")
    own = chosen_set(rules if name is None else [name], changes, group)
    if line is not None:
        own = replace(own, line=read_line(line))
    if save is not None:
        from farkle.terminal.stored import save_set

        save = save_set(save, own, overwrite, group)
        use = f'Play them with: farkle play --rules "{save}"{in_group(group)}'
        report({"saved": save} if as_json else f"The rules {save} are saved. {use}")
    elif share:
        report({"text": shared_text(own)} if as_json else shared_text(own))
    elif delete is not None:
        from farkle.terminal.stored import delete_set

        delete = delete_set(delete, group)
        report({"deleted": delete} if as_json else f"The rules {delete} are deleted.")
    elif list_sets:
        from farkle.terminal.stored import saved_rules

        saved = saved_rules(group)
        report(card.rule_sets_json(saved) if as_json else card.rule_sets(saved))
    elif settings:
        report(card.settings_json(own.rules) if as_json else card.settings(own.rules))
    else:
        report(own.rules.to_dict() if as_json else card.card(card_of(own)))
