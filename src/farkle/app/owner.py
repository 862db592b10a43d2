"""How a device becomes the owner's, and stops being so.

A link may be logged or photographed, so it holds no key: only a secret that is exchanged for one,
once and soon. The secret is in the fragment, which a browser sends to no server or proxy.
"""

from typing_extensions import TypedDict

from farkle.app.application import Application
from farkle.app.errors import NoToken
from farkle.app.operations import operation
from farkle.app.roles import Anyone, Owner
from farkle.app.services import Invitation
from farkle.app.tokens import digest, new_token
from farkle.language.messages import say
from farkle.store.database import Database
from farkle.store.groups import add_owner_key, delete_owner_keys


class OwnerKey(TypedDict):
    token: str


def new_sign_in_path(app: Application) -> str:
    secret = new_token()
    app.sign_in_secrets[digest(secret)] = None
    return f"/owner#secret={secret}"


def new_owner_key(database: Database, *, only: bool = False) -> str:
    key = new_token()
    with database.writing() as sql:
        if only:
            delete_owner_keys(sql)
        add_owner_key(sql, digest(key))
    return key


@operation
def owner_invitation(owner: Owner) -> Invitation:
    """A link that makes one more device the owner's."""
    return owner.invite(new_sign_in_path(owner.app))


@operation
def sign_in(asker: Anyone, secret: str) -> OwnerKey:
    """Exchange a link's secret for a key of this device's own."""
    if digest(secret) not in asker.app.sign_in_secrets:
        why = say(
            "That link has been used or is too old. Get a new one from “Sign in a phone”"
            " on a device that is signed in, or start Farkle again."
        )
        raise NoToken(why, "link_spent")
    key = new_owner_key(asker.app.database)
    asker.app.sign_in_secrets.pop(digest(secret), None)
    return {"token": key}


@operation
def sign_out_others(owner: Owner) -> OwnerKey:
    """End every key and link. This device gets a new key, as its old one may have been copied."""
    key = new_owner_key(owner.app.database, only=True)
    owner.app.sign_in_secrets.clear()
    return {"token": key}


@operation
def quit_farkle(owner: Owner) -> None:
    """Stop the server. Every game is saved already."""
    owner.app.quitting = True
