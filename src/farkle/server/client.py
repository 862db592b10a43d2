"""The built client: its files, and the one page that every screen starts from."""

import mimetypes
from pathlib import Path

from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

BUNDLE = Path(__file__).with_name("bundle")
NOT_BUILT = "Farkle's pages are not built: start it with `make run`, or install it with pip."

# The Windows registry may call a script plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def shell(status: int = 200) -> Response:
    """The client reads the address, and asks for whatever it shows, a refusal too."""
    try:
        return HTMLResponse((BUNDLE / "index.html").read_bytes(), status)
    except FileNotFoundError:
        return PlainTextResponse(NOT_BUILT, 503)


class Assets(StaticFiles):
    """Each file's name holds its hash, so a browser may keep it for good."""

    def __init__(self) -> None:
        super().__init__(directory=BUNDLE / "assets", check_dir=False)

    async def check_config(self) -> None:
        """A missing build is `shell`'s to explain."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        answer = await super().get_response(path, scope)
        answer.headers["cache-control"] = "public, max-age=31536000, immutable"
        return answer
