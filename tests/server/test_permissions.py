"""Every route against every role."""

import re

import pytest

from tests.serving import Party, bearer

ROLES = ("stranger", "other table's host", "waiting seat", "current seat", "host", "owner")
ANYONE = set(ROLES)
HOST = {"host"}
PLAYER = {"current seat", "host"}
OWNER = {"owner"}
T = "/api/tables/{code}"

#: Bo is the current seat, and made the last entry. `{seat}` is Cy, who waits.
ROUTES = [
    ("POST", "/api/tables", {}, ANYONE),
    ("GET", "/api/choices", None, ANYONE),
    ("GET", "/api/welcome", None, ANYONE),
    ("POST", "/api/rule-sets", {"name": "Ours", "rules": {}}, ANYONE),
    ("DELETE", "/api/rule-sets?name=Ours", None, OWNER),
    ("POST", "/api/games/{game}/table", None, OWNER),
    *(("GET", T + end, None, ANYONE) for end in ("", "/record", "/sheet", "/me", "/invitation")),
    ("POST", T + "/players", {"name": "Di"}, ANYONE),
    ("POST", T + "/claims", {"seat": 0}, ANYONE),
    ("POST", T + "/hosts", {}, OWNER),
    ("POST", T + "/moves", {"move": "keep 1; bank"}, PLAYER),
    ("POST", T + "/selection", {"selected": [0]}, PLAYER),
    ("POST", T + "/undo", {}, PLAYER),
    ("GET", T + "/hint", None, PLAYER),
    ("POST", T + "/moves", {"move": "leave Cy"}, {"waiting seat", "host"}),
    ("DELETE", T + "/seats/{seat}", None, {"waiting seat", "host"}),
    ("PUT", T + "/seats/{seat}/name", {"name": "Di"}, {"waiting seat", "host"}),
    ("PUT", T + "/seats/{seat}/stand-in", {"bot": None}, {"waiting seat", "host"}),
    *(
        ("POST", T + "/moves", {"move": move}, HOST)
        for move in ("skip", "last-round", "adjust 500 Cy", "seat 1 Cy", "join Di", "leave Bo")
    ),
    *(
        ("POST", T + end, {}, HOST)
        for end in ("/start", "/rematch", "/shuffle", "/redo", "/pairing")
    ),
    ("PATCH", T + "/settings", {"locked": True}, HOST),
    ("POST", T + "/seats", {"name": "Di"}, HOST),
    ("PUT", T + "/seats/{seat}/place", {"place": 1}, HOST),
    ("PUT", T + "/seats/{seat}/stand-in", {"bot": "steady"}, HOST),
    ("POST", T + "/claims/{claim}", {"approve": True}, HOST),
    ("POST", T + "/corrections", {"entry": 0, "move": "farkle"}, HOST),
    ("GET", T + "/forecast", None, HOST),
    ("GET", "/review/{game}", None, OWNER),
    ("GET", "/phone", None, OWNER),
]
#: A stream never ends, so test_stream.py opens it, without a token.
ELSEWHERE = {("GET", T + "/events")}


@pytest.mark.parametrize(("method", "route", "body", "allowed"), ROUTES)
def test_a_route_lets_in_only_those_it_should(client, owner, method, route, body, allowed):
    admitted = set()
    for role in ROLES:
        party = Party(client, ["Ann"], ["Bo", "Cy"], {"target": 1000}, "real")
        before = party.play("bank 500", "roll 1 2 3 4 6 6")
        headers = {
            "stranger": {},
            "other table's host": bearer(Party(client, start=False).host),
            "waiting seat": bearer(party.tokens["Cy"]),
            "current seat": bearer(party.tokens["Bo"]),
            "host": bearer(party.host),
            "owner": owner,
        }[role]
        path = route.format(code=party.code, seat=party.seat("Cy"), game=before["game"], claim=99)
        sent = None if body is None else body | {"seq": before["seq"]}
        answer = client.request(method, path, json=sent, headers=headers)
        assert answer.status_code < 500
        if answer.status_code in (401, 403):
            assert party.view() == before
        else:
            admitted.add(role)
    assert admitted == allowed


def test_every_other_described_route_is_the_owners_alone(client):
    listed = {(method, route.partition("?")[0]) for method, route, *_ in ROUTES} | ELSEWHERE
    paths = client.get("/openapi.json").json()["paths"]
    described = {(method.upper(), path) for path in paths for method in paths[path]}
    assert described >= {route for route in listed if route[1].startswith("/api/")}
    host = bearer(Party(client, ["Ann"]).host)
    for method, path in described - listed:
        for headers, status in (({}, 401), (host, 403)):
            answer = client.request(method, re.sub(r"{.*?}", "x", path), json={}, headers=headers)
            assert answer.status_code == status, (method, path)


def test_no_token_is_401_and_the_wrong_one_is_403(client):
    party = Party(client, phones=["Ann", "Bo"])
    assert party.move("roll", None).status_code == party.move("roll", "nonsense").status_code == 401
    refused = party.move("roll", party.tokens["Bo"])
    assert (refused.status_code, refused.json()["error"]) == (403, "It is Ann's turn.")


def test_only_the_owner_replaces_saved_rules_or_sees_last_times_people(client, owner):
    Party(client, ["Ann"])
    client.post("/api/rule-sets", json={"name": "Ours", "rules": {}})
    other = {"name": "ours", "rules": {"target": 5000}}
    assert client.post("/api/rule-sets", json=other).json()["code"] == "name_taken"
    assert client.post("/api/rule-sets", json=other, headers=owner).status_code == 201
    assert client.get("/api/choices").json()["last_people"] == []
    assert client.get("/api/choices", headers=owner).json()["last_people"] == ["Ann"]


def test_the_owners_key_leaves_the_address_at_once(client, owner):
    assert "History" not in client.get("/?key=wrong").text
    answer = client.get(f"/?key={owner['Authorization'].split()[1]}")
    assert str(answer.url) == "http://farkle.test/"
    assert "HttpOnly" in answer.history[0].headers["set-cookie"]
    assert "History" in answer.text
