"""What the start page asks."""

from typing_extensions import TypedDict

from farkle.app.askers import Anyone, Owner
from farkle.app.invitations import Invitation
from farkle.app.operations import operation
from farkle.app.tables.codes import digest, new_token
from farkle.engine.records.record import replay
from farkle.store import games
from farkle.store.database import Database
from farkle.store.owner_keys import add_owner_key


class Unfinished(TypedDict):
    game: str
    leader: str
    score: int


class Welcome(TypedDict):
    owner: bool
    #: The owner's game to carry on with, if there is one.
    unfinished: Unfinished | None


@operation
async def welcome(asker: Anyone) -> Welcome:
    owner = asker.is_owner
    with asker.app.database.reading() as sql:
        ids = games.unfinished_games(sql, 1, owners_only=True) if owner else []
        record = games.load_game(sql, ids[0]) if ids else None
    if record is None:
        return {"owner": owner, "unfinished": None}
    game = (await asker.app.runner.run(replay, record)).game
    leader = max(game.playing, key=lambda player: player.score)
    unfinished: Unfinished = {"game": ids[0], "leader": leader.name, "score": leader.score}
    return {"owner": owner, "unfinished": unfinished}


def new_owner_key(database: Database) -> str:
    key = new_token()
    with database.writing() as sql:
        add_owner_key(sql, digest(key))
    return key


@operation
def owner_invitation(owner: Owner) -> Invitation:
    """A link that makes another device the owner's."""
    return owner.invite(f"/?key={owner.call.owner_key or owner.call.token}")
