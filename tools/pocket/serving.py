"""A plain file server, for this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Files(SimpleHTTPRequestHandler):
    def guess_type(self, path: str) -> str:  # type: ignore[override]
        # The Windows registry may call a script plain text, which browsers refuse to run.
        return "text/javascript" if path.endswith(".js") else super().guess_type(path)

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


def file_server(folder: Path, port: int, files: type[Files] = Files) -> ThreadingHTTPServer:
    return _Server(("127.0.0.1", port), partial(files, directory=str(folder)))
