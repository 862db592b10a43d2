"""Styles, scripts and the icon: served as written, less their comments and indentation."""

import hashlib
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: the Windows registry may call a script plain text, which browsers refuse.
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# With no build step, the JSDoc types would otherwise be a fifth of what a phone loads.
_UNNEEDED = re.compile(r"/\*[* ].*?\*/|^ *//[^\n]*|^ +", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^@import "([\w-]+\.css)";', re.MULTILINE)


@router.get("/static/{name:path}")
async def asset(name: str, request: Request) -> Response:
    path = _files().get(name)
    if path is None:
        raise HTTPException(404)
    body, tag = _lean(path)
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"etag": tag})
    return Response(body, headers={"etag": tag}, media_type=_KINDS[path.suffix])


@cache
def _files() -> dict[str, Path]:
    found = (path for path in _FOLDER.rglob("*") if path.suffix in _KINDS)
    return {path.relative_to(_FOLDER).as_posix(): path for path in found}


@cache
def _lean(path: Path) -> tuple[bytes, str]:
    # Line breaks stay, so that an error's line number is the source's.
    text = _UNNEEDED.sub(lambda cut: "\n" * cut[0].count("\n"), path.read_text(encoding="utf-8"))
    text = _IMPORT.sub(lambda line: _lean(path.with_name(line[1]))[0].decode(), text)
    return text.encode(), f'"{hashlib.sha256(text.encode()).hexdigest()[:12]}"'
