"""Schemathesis on /openapi.json, let in at a lobby and at each kind of game.

python -m bench.strain.api [SCHEMATHESIS [EXAMPLES]]
"""

import shlex
import subprocess
import sys
from datetime import date

from bench.strain.checks import check, quiet_server, scratch, verdict
from tests.serving import Party

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"
#: Two routes add hosts until ours gives way, and one closes the table, so they run apart.
MOST = ("--exclude-path-regex", "/(events|hosts|table)$", "--exclude-operation-id", "delete_game")
DELETING = ("--include-operation-id", "delete_game")
HOSTS = ("--include-path-regex", "/(hosts|table)$")
TABLE = ("--include-path-regex", "^/api/tables/.*(?<!events)(?<!hosts)$")
#: The dice, whether the game has begun, whether everyone plays at once, and the routes.
RUNS = (
    ("real", True, False, MOST),
    ("screen", True, True, TABLE),
    ("screen", False, False, TABLE),
    ("real", True, False, HOSTS),
    ("real", True, False, DELETING),
)


def main(command="uvx schemathesis", examples="25"):
    with scratch() as home, quiet_server(home) as server:
        for dice, begun, together, routes in RUNS:
            how = {"dice": dice, "start": begun, "together": together}
            party = Party(server.client(), ["Ann"], ["Bo", "Cy"], **how)
            view = party.view()
            known = f'"path.code" = "{party.code}"\n"path.seat" = 1\n'
            known += f'"query.date" = "{date.today()}"\n"query.player" = 0\n'
            known += f'"path.game" = "{view["game"]}"\n' if begun else ""
            (home / "schemathesis.toml").write_text(f"[parameters]\n{known}")
            done = subprocess.run(
                [
                    *(*shlex.split(command), "run", f"{server.url}/openapi.json"),
                    *("--header", f"Authorization: Bearer {party.host}"),
                    *("--header", f"Cookie: farkle_owner={server.key}"),
                    *(*routes, "--checks", CHECKS),
                    *("--phases", "examples,coverage,fuzzing", "--max-examples", examples),
                    *("--request-timeout", "120", "--max-redirects", "0"),
                    *("--suppress-health-check", "all"),
                ],
                cwd=home,
                timeout=900,
            )
            check(done.returncode == 0, f"Schemathesis failed with {dice} dice")
            if routes is DELETING:
                check(party.ask("GET", "").status_code == 404, "the game's table is still there")
            else:
                check(party.view()["seq"] > view["seq"], "none of its requests changed anything")
    verdict()


if __name__ == "__main__":
    main(*sys.argv[1:])
