"""Ways in which one table could keep another waiting.

python -m bench.strain.waiting [NAME...]
"""

import argparse
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil

from bench.strain.checks import beside, check, cpu_seconds, quiet_server, scratch, verdict
from tests.serving import Party, bearer

TURN = ["roll 1 2 3 4 6 6", "keep 1", "bank"]
GIVE_UP_SECONDS = 60
COMPILING_SECONDS = 600


def seconds_until(done, most=GIVE_UP_SECONDS):
    began = time.perf_counter()
    while not done() and time.perf_counter() - began < most:
        time.sleep(0.05)
    return time.perf_counter() - began


def connect(server):
    return closing(sqlite3.connect(server.home / "farkle.db", isolation_level=None))


def stored_game(server, moves, players, **more):
    """A client of the owner's, who has imported a game called `long`."""
    client, names = server.client(), [f"P{number}" for number in range(players)]
    client.headers, client.timeout = bearer(server.key), 300
    record = {"id": "long", "players": names, "rules": {"target": 1_000_000}, "dice": "real"}
    record |= {"moves": TURN * (moves // len(TURN)), **more}
    client.post("/api/import", content=json.dumps(record)).raise_for_status()
    return client


def carried_on(server, owner):
    party = Party(server.client(), start=False)
    opened = owner.post("/api/games/long/table").raise_for_status().json()
    party.code, party.host = opened["code"], opened["token"]
    party.path = f"/api/tables/{party.code}"
    return party


def lock(server):
    """Another program holds the database."""
    party = Party(server.client(), ["Ann"], dice="real")
    answer, waited, _ = beside(server, lambda: _move_while_held(server, party))
    took = answer.elapsed.total_seconds()
    print(f"the move: {answer.status_code} in {took:.1f} s; another table waited {waited:.2f} s")
    check(answer.status_code == 503 and took < 2.5 and waited < 0.5, "the lock held tables up")
    party.play("farkle")


def _move_while_held(server, party):
    with connect(server) as sql:
        sql.execute("BEGIN IMMEDIATE")
        return party.move("farkle")


def solve(server):
    """A lobby passes through rules that are slow to solve."""

    def largest_job():
        with suppress(psutil.NoSuchProcess):
            jobs = psutil.Process(server.process.pid).children(recursive=True)
            return max((job.memory_info().rss / 1e6 for job in jobs), default=0)
        return 0

    def exact_hint(target, most=GIVE_UP_SECONDS):
        party = Party(server.client(), ["Ann", "Bo"], rules={"target": target})
        return seconds_until(lambda: party.ask("GET", "/hint").json()["exact"], most)

    exact_hint(4000, COMPILING_SECONDS)  # Whatever must be compiled is, after this.
    lobby = Party(server.client(), ["Cy"], rules={"preset": "house", "target": 15_000}, start=False)
    lobby.ask("POST", "/seats", {"bot": "expert"})
    check(seconds_until(lambda: largest_job() > 300) < GIVE_UP_SECONDS, "no large solve began")
    small = exact_hint(4050)
    lobby.ask("PATCH", "/settings", {"rules": {"target": 4000}})
    memory, stopped = largest_job(), seconds_until(lambda: largest_job() < 300)
    print(f"a small solve beside it: {small:.1f} s; its {memory:.0f} MB went in {stopped:.1f} s")
    check(small < 15 and stopped < 3, "the large solve was in the way")


def review(server):
    """A long game is reviewed."""
    owner = stored_game(server, 20_000, 3)

    def odds_and_chances(target):
        party = Party(server.client(), ["Ann", "Bo", "Cy"], rules={"target": target})
        began = time.perf_counter()
        party.client.get(f"/api/rules/odds?table={party.code}").raise_for_status()
        seconds_until(lambda: party.ask("GET", "/hint").json()["win_chance"] is not None)
        return time.perf_counter() - began

    odds_and_chances(3000)  # This starts the process that they need.
    alone = odds_and_chances(3050)
    with ThreadPoolExecutor() as threads:
        reviewing = threads.submit(owner.get, "/api/reviews/long")
        time.sleep(0.2)
        meanwhile, overtook = odds_and_chances(3100), not reviewing.done()
    took = reviewing.result().raise_for_status().elapsed.total_seconds()
    print(f"odds and chances: {alone:.1f} s alone, {meanwhile:.1f} s in a review of {took:.1f} s")
    check(overtook, "they waited for the review")


def bots(server):
    """Only bots are left, with real dice."""
    owner = stored_game(server, 20_000, 2, bots={"P0": "steady", "P1": "steady"})
    party, views, before = carried_on(server, owner), 50, cpu_seconds(server)
    for number in range(views):
        party.ask("PATCH", "/settings", {"locked": number % 2 == 0, "pace": "fast"})
    cost = 1000 * (cpu_seconds(server) - before) / views

    def seq_after(seconds):
        time.sleep(seconds)
        with connect(server) as sql:
            return sql.execute("SELECT seq FROM tables WHERE code = ?", (party.code,)).fetchone()[0]

    paused = seq_after(62)
    unwatched = seq_after(3) - paused
    party.view()
    print(f"a change and its view: {cost:.0f} ms of CPU; moves after a minute alone: {unwatched}")
    check(cost < 15 and not unwatched, "the bots were a burden")
    check(seq_after(3) > paused, "the bots did not go on for a visitor")


def long_game(server):
    """A table of 20,000 moves is loaded, and a step is undone."""
    party = carried_on(server, stored_game(server, 20_000, 4))
    server.kill()
    server.start()
    seq, *load = beside(server, lambda: party.view()["seq"])
    _, *undo = beside(server, lambda: party.ask("POST", "/undo", {"seq": seq}).raise_for_status())
    for step, (waited, cost) in {"loading": load, "an undo": undo}.items():
        print(f"{step}: another table waited {waited:.2f} s, with {cost:.2f} s of CPU")
        check(cost < 1, f"{step} held the server up")


def main():
    strains = {strain.__name__: strain for strain in (lock, solve, review, bots, long_game)}
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("names", nargs="*", metavar="NAME", help=", ".join(strains))
    asked = flags.parse_args()
    for name in asked.names or strains:
        print(f"{name}: {strains[name].__doc__}", flush=True)
        with scratch() as home, quiet_server(home) as server:
            strains[name](server)
    verdict()


if __name__ == "__main__":
    main()
