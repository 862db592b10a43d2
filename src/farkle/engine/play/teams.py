"""Teams: one player of the game, whose members take its turns in rotation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from farkle.engine.errors import BadName
from farkle.engine.names import MAX_NAME, name_key, read_names
from farkle.engine.play.game import Game
from farkle.engine.play.rounds import with_player
from farkle.language.messages import say

Teams = Mapping[str, tuple[str, ...]]


def team_name(members: Sequence[str]) -> str:
    """Ann & Cy. Long names are shortened so that it is still a name."""
    name = " & ".join(members)
    if len(name) > MAX_NAME:
        share = max(MAX_NAME // len(members) - len(" & "), 1)
        name = " & ".join(member[:share].strip() for member in members)
    return name[:MAX_NAME].strip(" &")


def with_teams(game: Game, teams: Teams) -> Game:
    """A new game in which some players are teams, each with its first member to roll."""
    for name, members in teams.items():
        team = game.find(name)
        if team is None:
            raise BadName(say("The team {name} is not among the players.", name=name), "bad_team")
        if team.members:
            raise BadName(say("The team {name} is given twice.", name=name), "bad_team")
        if not members:
            raise BadName(say("The team {name} has no members.", name=name), "bad_team")
        game = with_player(game, replace(team, members=read_names(members)))
    seats: dict[str, int] = {}
    for player in game.players if teams else ():
        for name in (player.name, *player.members):
            if seats.setdefault(name_key(name), player.id) != player.id:
                raise BadName(say("{name} cannot play in two seats.", name=name), "bad_team")
    return game
