"""`farkle serve`, forked from a process that has done its imports, so that a restart is cheap."""

import multiprocessing
import os
import re
import sys

from farkle.terminal.main import app
from tests.serving import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["bench.strain.checks", "bench.strain.forked", "bench.strain.ready_routes"]
)


class ForkedServer(Server):
    def start(self):
        ours, theirs = _FORKS.Pipe(duplex=False)
        self.process = _FORKS.Process(target=_serve, args=(self.home, self.port, theirs))
        self.process.start()
        theirs.close()
        self._output = os.fdopen(os.dup(ours.fileno()))
        ours.close()
        for line in self._output:
            if link := re.search(r":(\d+)/\?key=(\S+)", line):
                self.port, self.key = int(link[1]), link[2]
                self.url = f"http://127.0.0.1:{self.port}"
                return
        raise RuntimeError(f"The server did not start: {self.complaints()}")

    def complaints(self):
        return (self.home / "complaints").read_text()

    def kill(self):
        self.process.kill()
        self.process.join()
        self._output.close()


def _serve(home, port, output):
    os.environ["FARKLE_HOME"] = str(home)
    os.dup2(output.fileno(), sys.stdout.fileno())
    with (home / "complaints").open("w") as complaints:
        os.dup2(complaints.fileno(), sys.stderr.fileno())
    app(["serve", "--host", "127.0.0.1", "--port", str(port), "--no-browser"])
