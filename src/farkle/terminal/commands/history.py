"""`farkle history` and `stats`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from farkle.engine.errors import FarkleError
from farkle.terminal.console import agreed, confirm_deletion, is_watched, report, warn
from farkle.terminal.options import GroupOption, JsonOption, YesOption, in_group

if TYPE_CHECKING:
    from farkle.app.history.merging import Merged
    from farkle.terminal.local import LocalApp

app = typer.Typer()

LISTED_GAMES = 20

GameArgument = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help='A game\'s id, the start of it, or "last".')
]
SinceOption = Annotated[
    str, typer.Option(metavar="DATE", help="Only games from this day on, such as 2026-01-01.")
]
UntilOption = Annotated[str, typer.Option(metavar="DATE", help="Only games up to and on this day.")]

HISTORY_EXAMPLES = """\b
Examples:
  farkle history
  farkle history last
  farkle history 3fa9 --resume
  farkle history 3fa9 --delete
"""
STATS_EXAMPLES = """\b
Examples:
  farkle stats
  farkle stats Ann
  farkle stats --group Cabin --since 2026-01-01 --until 2026-12-31
  farkle stats Annie --merge-into Ann
  farkle stats Annie --unmerge
"""


@app.command(epilog=HISTORY_EXAMPLES)
def history(
    game: GameArgument = None,
    everything: Annotated[
        bool, typer.Option("--all", help=f"List every game, not the latest {LISTED_GAMES}.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with GAME here.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete GAME, after asking.")] = False,
    yes: YesOption = False,
    group: GroupOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    as_json: JsonOption = False,
) -> None:
    """Past games, or one with its sheet and race."""
    from farkle.app.history.games import EVERYTHING, delete_game, past_game, past_games
    from farkle.store.games import damaged
    from farkle.terminal.history import games
    from farkle.terminal.local import local_app

    if (delete or resume) and (game is None or delete == resume):
        raise FarkleError("Write either GAME --resume, or GAME --delete.")
    with local_app(group=group) as app:
        if game is None:
            app.count_all_games()
            size = EVERYTHING if everything else LISTED_GAMES
            listed = app.ask(past_games, size, since, until, as_recorded=as_json)
            if as_json:
                report(games.game_list_json(listed))
            elif listed.games:
                report(games.game_list(listed, in_group(group)))
            else:
                print(_no_games(since or until))
            return
        past = app.ask(past_game, game, as_recorded=as_json)
        if delete:
            confirm_deletion(games.deletion_question(past), yes)
            app.ask(delete_game, past.id)
            report({"deleted": past.id} if as_json else f"Deleted the game {past.id}.")
        elif past.card is None:
            raise damaged(past.id)
        elif not resume:
            report(games.one_game_json(past) if as_json else games.one_game(past, in_group(group)))
    if resume:
        from farkle.terminal.game import run

        if past.state == "finished":
            raise FarkleError(f"The game {past.id} is over.")
        run.play(run.Options(game=past.id, group=group), plain=False)


@app.command(epilog=STATS_EXAMPLES)
def stats(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="One player, with head to head.")
    ] = None,
    into: Annotated[
        str | None,
        typer.Option("--merge-into", metavar="OTHER", help="Count NAME's games as OTHER's."),
    ] = None,
    unmerge: Annotated[bool, typer.Option("--unmerge", help="Count NAME apart again.")] = False,
    yes: YesOption = False,
    group: GroupOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    as_json: JsonOption = False,
) -> None:
    """Wins, records and tonight's tally."""
    from farkle.app.history.seasons import tonight
    from farkle.app.history.statistics import player_statistics, standings
    from farkle.terminal.history import statistics as drawn
    from farkle.terminal.local import local_app

    if (into is not None or unmerge) and (name is None or (into is not None and unmerge)):
        raise FarkleError("Write either NAME --merge-into OTHER, or NAME --unmerge.")
    with local_app(group=group) as app:
        app.count_all_games()
        if name is None:
            season = app.ask(standings, since, until)
            evening = app.ask(standings, *tonight(datetime.now()))
            if as_json:
                report(drawn.everyone_json(season, evening))
            elif season.players:
                report(drawn.everyone(season, None if since or until else evening, in_group(group)))
            else:
                print(_no_games(since or until))
        elif into is not None or unmerge:
            done = _merged(app, name, into, may_ask=not (yes or as_json))
            undo = f'farkle stats "{done.name}" --unmerge{in_group(group)}'
            told = f"{done.name} now counts as {done.into}. To undo: {undo}"
            if unmerge:
                told = f"{done.name} no longer counts as {done.into}."
            report({"merges": done.merges} if as_json else told)
        else:
            player = app.ask(player_statistics, name, since=since, until=until)
            report(drawn.one_player_json(player) if as_json else drawn.one_player(player))


def _merged(app: "LocalApp", name: str, into: str | None, *, may_ask: bool) -> "Merged":
    """With nobody to count as, they count apart again."""
    from farkle.app.history.merging import merge, unmerge

    if into is None:
        return app.ask(unmerge, name)
    try:
        return app.ask(merge, name, into)
    except FarkleError as warning:
        if warning.code != "played_together":
            raise
        # A script is warned, and is not kept waiting for an answer.
        if not (may_ask and is_watched()):
            warn(str(warning))
        elif not agreed(f"{warning} Merge them anyway?"):
            raise FarkleError("Nothing was merged.") from None
    return app.ask(merge, name, into, warn=False)


def _no_games(dates: str) -> str:
    return "No games on those dates." if dates else "No games yet. Start one with: farkle"
