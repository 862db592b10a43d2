"""A database that is cut short, overwritten, or wrong in a few bytes, under every page.

python -m bench.strain.damage [COPIES [FIRST_SEED]]
"""

import random
import re
import sys
import traceback
from collections import Counter

from bench.strain.checks import check, farkle, scratch, verdict
from bench.strain.sequences import application
from farkle.app.tables.codes import digest
from farkle.store.database import StoreError
from farkle.store.owner_keys import add_owner_key
from tests.serving import Party, bearer

OWNER = bearer("key")
PAGES = (
    *("/", "/api/games", "/api/games/last", "/api/stats", "/api/stats/player?name=Ann"),
    *("/api/rules", "/api/choices", "/api/export", "/api/export?kind=csv"),
)
COMMANDS = (("play", "--resume"), ("history",), ("stats",), ("export",))


def sound_database():
    with scratch() as home:
        with application(home) as (app, client):
            with app.database.writing() as sql:
                add_owner_key(sql, digest("key"))
            client.post("/api/rule-sets", json={"name": "Ours", "rules": {}})
            over, going = (Party(client, ["Ann"], ["Bo"], {"target": 1000}, "real") for _ in "ab")
            over.play("bank 1000", "farkle")
            going.play("bank 500", "join Cy", "roll 1 1 5 2 3 4", "keep 1; bank", "farkle")
            going.ask("POST", "/undo", {"seq": going.view()["seq"]})
            client.get("/api/stats", headers=OWNER)
        return (home / "farkle.db").read_bytes(), going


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


def visit(home, party):
    """The statuses of every page and of a move."""
    with application(home) as (_, client):
        party.client = client
        answers = [client.get(path, headers=OWNER) for path in (*PAGES, party.path + "/sheet")]
        seq = party.ask("GET", "").json().get("seq", 0)
        answers.append(party.ask("POST", "/moves", {"seq": seq, "move": "farkle"}))
        return {answer.status_code for answer in answers}


def main(copies=300, first=0):
    (data, party), outcomes = sound_database(), Counter()
    for seed in range(first, first + copies):
        with scratch() as home:
            database, damaged = home / "farkle.db", spoilt(data, random.Random(seed))
            database.write_bytes(damaged)
            try:
                outcomes["named when met" if 503 in visit(home, party) else "unnoticed"] += 1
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
