"""Kill the server at random moments while eight tables play as fast as they can.

python -m bench.strain.kills [KILLS]
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from bench.strain.checks import check, is_whole, moves_of, quiet_server, scratch, verdict
from tests.serving import Party, sensible_move

RULES = {"target": 1_000_000, "min_bank": 50}


class Player:
    """Plays a table, and keeps its own list of the moves that the server acknowledged."""

    def __init__(self, server, dice):
        self.party = Party(server.client(), ["Ann", "Bo", "Cy"], rules=RULES, dice=dice)
        self.view, self.ledger, self.unanswered = self.party.view(), [], None
        self.tally, self.chance = Counter(), random.Random(self.party.code)

    def choose(self):
        if self.view["dice"] == "screen":
            return sensible_move(self.view)
        undo = self.ledger and self.chance.random() < 0.2
        return "undo" if undo else f"bank {50 * self.chance.randint(1, 8)}"

    def send(self, move):
        seq, again, self.unanswered = self.view["seq"], self.unanswered, move
        path = "/undo" if move == "undo" else "/moves"
        answer = self.party.ask("POST", path, {"seq": seq, "move": move})
        self.unanswered = None
        saved_before = again and answer.status_code == 409
        self.view = answer.json()["view"] if saved_before else answer.raise_for_status().json()
        self.tally["saved, unanswered" if saved_before else "resent" if again else "answered"] += 1
        check(self.view["seq"] == seq + 1, f"seq went from {seq} to {self.view['seq']}")
        if move == "undo":
            self.ledger.pop()
            return
        self.ledger += move.split("; ")
        if self.ledger[-1] == "roll":
            roll = [news for news in self.view["recent"] if news["kind"] == "roll"][-1]
            self.ledger[-1] += "".join(f" {face}" for face in roll["dice"])

    def play_until_cut_off(self):
        try:
            for _ in range(10_000):
                self.send(self.choose())
        except httpx.TransportError:
            pass

    def settle(self):
        if self.unanswered:
            self.send(self.unanswered)
        check(moves_of(self.party) == self.ledger, f"{self.party.code} differs from its ledger")


def main(kills=100):
    with scratch() as home, quiet_server(home) as server, ThreadPoolExecutor(8) as threads:
        players = [Player(server, dice) for dice in ("screen", "real") * 4]
        for kill in range(kills):
            playing = [threads.submit(player.play_until_cut_off) for player in players]
            time.sleep(random.uniform(0.02, 0.6))
            server.kill()
            for each in playing:
                each.result()
            check(not server.complaints(), f"the server complained: {server.complaints()}")
            check(is_whole(home), f"the database is damaged after kill {kill}")
            server.start()
            for player in players:
                player.settle()
        print(f"{kills} kills; moves: {dict(sum((p.tally for p in players), Counter()))}")
    verdict()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
