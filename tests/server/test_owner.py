"""Signing in with a link, and signing out."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from farkle.app.application import SIGN_IN_MINUTES
from farkle.app.owner import new_sign_in_path
from tests.app.asking import ask, refusal
from tests.app.fakes import FakeClock
from tests.serving import application_in, bearer


def secret_of(link):
    return urlsplit(link).fragment.removeprefix("secret=")


def invited(client, headers):
    return secret_of(client.post("/api/owner/invitation", headers=headers).json()["url"])


def sign_in(client, secret):
    """The answer, as another device gets it."""
    answer = client.post("/api/owner/keys", json={"secret": secret})
    client.cookies.clear()
    return answer


def is_owner(client, headers=None):
    return client.get("/api/welcome", headers=headers).json()["owner"]


def test_a_link_holds_no_key_and_gives_one_device_a_key_of_its_own(client, owner):
    link = client.post("/api/owner/invitation", headers=owner).json()["url"]
    secret = secret_of(link)
    assert (urlsplit(link).path, urlsplit(link).query) == ("/owner", "")
    assert owner["Authorization"].split()[1] not in link
    assert not is_owner(client, bearer(secret))
    assert not is_owner(client, {"cookie": f"farkle_owner={secret}"})

    first, second = sign_in(client, secret), sign_in(client, secret)
    assert is_owner(client, bearer(first.json()["token"])) and is_owner(client, owner)
    assert is_owner(client, {"cookie": first.headers["set-cookie"].partition(";")[0]})
    assert "HttpOnly" in first.headers["set-cookie"]
    assert (second.status_code, second.json()["code"]) == (401, "link_spent")


def test_a_key_is_no_secret_and_does_nothing_in_an_address(client, owner):
    key = owner["Authorization"].split()[1]
    client.get(f"/?key={key}")
    assert not is_owner(client)
    assert sign_in(client, key).status_code == 401


@pytest.mark.parametrize(("seconds", "works"), [(-1, True), (1, False)])
def test_a_link_runs_out(home, monkeypatch, seconds, works):
    monkeypatch.setattr("tests.serving.Clock", FakeClock)
    with application_in(home) as app:
        secret = secret_of(new_sign_in_path(app))
        app.clock.advance(SIGN_IN_MINUTES * 60 + seconds)
        if works:
            assert ask(app, "welcome", ask(app, "sign_in", secret=secret)["token"])["owner"]
        else:
            assert refusal(ask, app, "sign_in", secret=secret).code == "link_spent"


def test_a_link_is_not_spent_by_a_sign_in_that_could_not_be_saved(client, owner, app, monkeypatch):
    monkeypatch.setattr("farkle.app.application.BUSY_SECONDS", 0)
    secret = invited(client, owner)
    with closing(sqlite3.connect(app.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert sign_in(client, secret).status_code == 503
    assert sign_in(client, secret).status_code == 201


def test_signing_out_the_others_ends_every_key_and_link_but_the_new_key(client, owner):
    phone = bearer(sign_in(client, invited(client, owner)).json()["token"])
    unused = invited(client, phone)
    asked = owner | {"idempotency-key": "a-browser-may-send-it-twice"}
    answer, again = (client.delete("/api/owner/keys", headers=asked) for _ in range(2))
    assert answer.json() == again.json()
    assert is_owner(client)
    client.cookies.clear()
    assert is_owner(client, bearer(answer.json()["token"]))
    assert not is_owner(client, phone) and not is_owner(client, owner)
    assert sign_in(client, unused).status_code == 401


def test_the_printed_link_works_once_and_its_key_outlasts_a_restart(server):
    key, printed = server.key, secret_of(server.link)
    assert key not in server.link
    assert sign_in(server.client(), printed).status_code == 401
    server.kill()
    server.start()
    assert is_owner(server.client(), bearer(key))
    assert sign_in(server.client(), printed).status_code == 401
