"""`farkle groups`. Links and devices need a server, and are tended on the group's page."""

from typing import TYPE_CHECKING, Annotated

import typer

from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.names import name_key, read_name
from farkle.engine.text import printable, quote
from farkle.terminal.console import confirm_deletion, counted, report
from farkle.terminal.options import GroupOption, JsonOption, YesOption

if TYPE_CHECKING:
    from farkle.terminal.local import LocalApp

EXAMPLES = """\b
Examples:
  farkle groups new Sundays Gran Dad Noor
  farkle play Gran Dad --group Sundays
  farkle groups people --group Sundays --add Zoë --remove Dad
  farkle groups move last Sundays
"""

app, commands = typer.Typer(), typer.Typer()
app.add_typer(commands, name="groups", epilog=EXAMPLES, invoke_without_command=True)

GroupArgument = Annotated[str, typer.Argument(metavar="GROUP")]


@commands.callback()
def groups(context: typer.Context, as_json: JsonOption = False) -> None:
    """List, make and tend groups: people with their own rules and games."""
    from farkle.app.groups.moving import holdings
    from farkle.terminal.local import local_app

    if context.invoked_subcommand:
        return
    with local_app() as local:
        held = local.ask(holdings)
    if as_json:
        report({"groups": [vars(each) for each in held.groups], "loose": held.loose_count})
        return
    for each in held.groups:
        games = counted(each.games, "game")
        print(f"{each.id:12}  {each.name}: {each.people:,} on the roster, {games}")
    if held.loose_count:
        print(f"With no group: {counted(held.loose_count, 'game')}. See: farkle groups loose")


@commands.command()
def new(
    name: GroupArgument,
    people: Annotated[list[str] | None, typer.Argument(metavar="[PERSON]...")] = None,
) -> None:
    """Make a group."""
    from farkle.app.groups.membership import make_group
    from farkle.app.groups.roster import add_person
    from farkle.terminal.local import local_app

    name, people = read_name(name), list(map(read_name, people or ()))
    with local_app() as local:
        _require_free(local, name)
        local.group = local.ask(make_group, name)["id"]
        for person in people:
            local.ask(add_person, person)
    print(f'The group {name} is made. To play in it: farkle play --group "{name}"')


@commands.command()
def people(
    group: GroupOption = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Put somebody on the roster.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Take them off. Their games stay.")
    ] = None,
    rename: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OLD NEW", help="Their games go with them.")
    ] = None,
) -> None:
    """Show or change a group's roster."""
    from farkle.app.groups.roster import add_person, change_person, remove_person, roster
    from farkle.terminal.local import local_app

    with local_app(group=group) as local:
        local.ask(roster)  # It adds the people of any game that is not yet counted.
        removed = [_person(local, name) for name in remove or ()]
        if rename:
            local.ask(change_person, _person(local, rename[0]), rename[1])
        for name in add or ():
            local.ask(add_person, name)
        for person in dict.fromkeys(removed):
            local.ask(remove_person, person)
        known = local.ask(roster).people
    print("\n".join(f"{p.name}{' (guest)' * p.guest}" for p in known) or "Nobody is in it yet.")


@commands.command()
def rename(group: GroupArgument, name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Give a group another name."""
    from farkle.app.groups.membership import rename_group
    from farkle.terminal.local import local_app

    with local_app(group=group) as local:
        _require_free(local, name := read_name(name), but=local.group)
        local.ask(rename_group, name)
    print(f"The group is now called {name}.")


@commands.command()
def move(
    game: Annotated[str, typer.Argument(metavar="GAME", help='An id, its start, or "last".')],
    to: GroupArgument,
    group: GroupOption = None,
) -> None:
    """Move a game from your own group, or from --group, to another."""
    from farkle.app.groups.moving import move_game
    from farkle.app.history.finding import find_id
    from farkle.terminal.local import local_app
    from farkle.terminal.stored import named_group

    with local_app(group=group) as local:
        with local.call.app.database.reading() as sql:
            game, to = find_id(sql, local.group, game), named_group(sql, to)
        local.ask(move_game, game, to)
    print(f"Moved the game {game}.")


@commands.command()
def loose(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="All if left out.")
    ] = None,
    to: Annotated[
        str | None, typer.Option("--move-to", metavar="GROUP", help="Give them to a group.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete them, after asking.")] = False,
    yes: YesOption = False,
) -> None:
    """List, move or delete the games that belong to no group."""
    from farkle.app.groups.moving import delete_loose_games, holdings, move_loose_games
    from farkle.terminal.local import local_app

    if to and delete:
        raise FarkleError("Give either --move-to or --delete.")
    with local_app(group=to) as local:
        held = local.ask(holdings)
        if to:
            print(
                f"Moved {counted(local.ask(move_loose_games, local.group, ids or None), 'game')}."
            )
        elif not delete:
            for game in held.loose:
                print(f"{game.id}  {game.started[:10]}  {', '.join(game.players)}")
            print(f"With no group: {counted(held.loose_count, 'game')}.")
        else:
            games = counted(len(ids or ()) or held.loose_count, "game")
            confirm_deletion(f"Delete {games} for good?", yes)
            meant = ids or (None if held.loose else [])  # Not one that was begun meanwhile.
            deleted = local.ask(delete_loose_games, meant, held.newest_loose)
            print(f"Deleted {counted(deleted, 'game')}.")


@commands.command()
def delete(
    group: GroupArgument,
    yes: YesOption = False,
) -> None:
    """Delete a group with its people, rules and games, after asking."""
    from farkle.app.groups import membership
    from farkle.terminal.local import local_app

    with local_app(group=group) as local:
        name = local.ask(membership.group).name
        confirm_deletion(f"Delete {name} with its people, rules and games, for good?", yes)
        local.ask(membership.delete_group)
    print(f"Deleted the group {name}.")


def _require_free(local: "LocalApp", name: str, but: str = "") -> None:
    """Two groups may share a name, but `--group` could then tell them apart only by id."""
    from farkle.app.groups.moving import holdings

    if any(g.id != but and name_key(g.name) == name_key(name) for g in local.ask(holdings).groups):
        raise FarkleError(f"There is a group called {name} already.")


def _person(local: "LocalApp", name: str) -> int:
    from farkle.store.people import find

    if person := local.find(find, printable(name)):
        return person.id
    raise NotFound(f"Nobody in the group is called {quote(name)}.")
