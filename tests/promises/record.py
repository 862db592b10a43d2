"""How the answers and the evening in 1.0/ were recorded. Only that version may record them again.

python -m tests.promises.record CHECKOUT_OF_VERSION_1.0
"""

import json
import lzma
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.promises.script import Player
from tests.serving import Server

OLD = Path(__file__).with_name("1.0")


def every_route(home):
    with Server(home) as server:
        client = server.client()
        paths = client.get("/openapi.json").json()["paths"]
        player = Player(client, {"owner": server.key})
        return {
            "routes": [f"{method} {path}" for path in paths for method in paths[path]],
            "requests": player.play(OLD / "requests.txt"),
            "forecast": player.ask("spare GET @spare/forecast")[1],
        }


def evening(home):
    with Server(home) as server:
        player = Player(server.client(), {"owner": server.key})
        answers = player.play(OLD / "evening.txt")
    assert all(status < 300 for _, status, _ in answers), answers
    assert answers[-1][2]["keeps"], "The last roll was a farkle. Record again."
    (OLD / "evening.db").unlink(missing_ok=True)
    with closing(sqlite3.connect(home / "farkle.db")) as sql:
        sql.execute("VACUUM INTO ?", (str(OLD / "evening.db"),))
    kept = {"tokens": dict(player.tokens), "codes": dict(player.codes)}
    with Server(home) as server:
        return kept | {"next day": Player(server.client(), **kept).play(OLD / "next-day.txt")}


if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(Path(sys.argv[1], "src").resolve())
    with tempfile.TemporaryDirectory() as folder:
        recorded = evening(Path(folder, "evening")) | every_route(Path(folder, "routes"))
    (OLD / "answers.json.xz").write_bytes(lzma.compress(json.dumps(recorded).encode()))
