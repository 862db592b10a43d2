"""A database that is cut short, overwritten, or wrong in a few bytes, under every page.

python -m bench.strain.damage [COPIES [FIRST_SEED]]
"""

import random
import re
import sys
import traceback
from collections import Counter
from datetime import date
from urllib.parse import urlencode

from bench.strain.checks import check, farkle, scratch, verdict
from bench.strain.sequences import application
from farkle.app.tokens import digest
from farkle.store.database import StoreError
from farkle.store.groups import add_owner_key
from tests.serving import Party, bearer

OWNER = bearer("key")
DAY = {"date": str(date.today()), "name": "Ann"}
PAGES = (
    *(f"/api/{page}?{urlencode(DAY)}" for page in ("daily", "daily/game", "daily/tables")),
    *("/", "/api/welcome", "/api/games", "/api/games/last", "/api/imports", "/api/owner/groups"),
    *(f"/api/groups/home{page}" for page in ("", "/standings", "/people", "/devices")),
    *("/api/groups/home/player?name=Ann", "/api/rules", "/api/choices"),
    *("/api/export", "/api/export?kind=csv"),
)
COMMANDS = (("play", "--resume"), ("history",), ("stats",), ("export",), ("groups",))


def sound_database():
    with scratch() as home:
        with application(home) as (app, client):
            with app.database.writing() as sql:
                add_owner_key(sql, digest("key"))
            client.headers.update(OWNER)
            client.post("/api/rule-sets", json={"name": "Ours", "rules": {}})
            link = client.post("/api/groups/home/invitation").json()["url"]
            member = {"invite": link.partition("invite=")[2], "name": "Ann"}
            client.post("/api/groups/home/members", json=member).raise_for_status()
            client.post("/api/imports", content="Date,Annie,Bo\n2020-01-02,10000,500")
            over, going = (Party(client, ["Ann"], ["Bo"], {"target": 1000}, "real") for _ in "ab")
            over.play("bank 1000", "farkle")
            going.play("bank 500", "join Cy", "roll 1 1 5 2 3 4", "keep 1; bank", "farkle")
            fix = {"seq": going.view()["seq"], "entry": 0, "move": "bank 550", "consent": True}
            going.ask("POST", "/corrections", fix).raise_for_status()
            going.ask("POST", "/undo", {"seq": going.play("farkle")["seq"]})
            hall = Party(client, ["Ann", "Bo", "Cy", "Di"], dice="real", start=False, together=True)
            hall.ask("PUT", "/teams", {"teams": [[0, 1]]})
            hall.ask("POST", "/start")
            hand = {"seq": hall.ask("GET", "/hand").json()["seq"], "move": "roll 1 1 5 2 3 4"}
            hall.ask("POST", "/hand", hand).raise_for_status()
            hall.play("adjust 50 Di")
            first = DAY | {"played": 0, "move": "roll"}
            client.post("/api/daily/moves", json=first).raise_for_status()
            client.post("/api/merges", json={"name": "Annie", "into": "Ann"}).raise_for_status()
        return (home / "farkle.db").read_bytes(), going, hall


def spoilt(data, chance):
    kind, place = chance.random(), chance.randrange(len(data))
    if kind < 0.05:
        return data[:place]
    if kind < 0.15:
        return data[:place] + chance.randbytes(4096) + data[place + 4096 :]
    # SQLite has no checksums, so a wrong byte inside a value gets past its own check.
    copy, used = bytearray(data), [found.start() for found in re.finditer(rb"[^\0]", data)]
    for place in chance.sample(used, chance.choice((1, 3, 8))):
        copy[place] ^= 1 << chance.randrange(8)
    return bytes(copy)


def visit(home, party, hall):
    """The statuses of every page, of undoing a correction, of a move and of a round's end."""
    with application(home) as (_, client):
        party.client = hall.client = client
        answers = [client.get(path, headers=OWNER) for path in (*PAGES, party.path + "/sheet")]
        answers.append(hall.ask("GET", "/hand"))
        answers.append(party.ask("GET", "/history"))
        tickets = [{"code": party.code, "tokens": [party.host]}]
        answers.append(client.post("/api/my-games", json={"tickets": tickets}))
        answers.append(client.patch("/api/groups/home/people/1", json={"colour": 3}, headers=OWNER))
        for table, path in ((party, "/undo"), (party, "/moves"), (hall, "/moves")):
            seq = table.ask("GET", "").json().get("seq", 0)
            answers.append(table.ask("POST", path, {"seq": seq, "move": "skip"}))
        return {answer.status_code for answer in answers}


def main(copies=300, first=0):
    (data, *parties), outcomes = sound_database(), Counter()
    for seed in range(first, first + copies):
        with scratch() as home:
            database, damaged = home / "farkle.db", spoilt(data, random.Random(seed))
            database.write_bytes(damaged)
            try:
                outcomes["named when met" if 503 in visit(home, *parties) else "unnoticed"] += 1
            except StoreError:
                outcomes["refused at the start"] += 1
                check(database.read_bytes() == damaged, f"seed {seed}: the file was touched")
            except Exception as error:
                ours = [f for f in traceback.extract_tb(error.__traceback__) if "farkle" in f[0]]
                check(False, f"seed {seed}: {error!r:.100} at {ours[-1]}")
            if seed % 25 == 0:
                farkle(home, *COMMANDS[seed // 25 % len(COMMANDS)])
    print(f"{copies} damaged copies: {dict(outcomes)}")
    verdict()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
