"""The web application, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import farkle
from farkle.web import coaching, history, pages
from farkle.web.api import devices, play, rule_sets, seats, tables
from farkle.web.guard import Guard
from farkle.web.limits import MAX_BODY
from farkle.web.refusals import Refusal, explain_refusals
from farkle.web.services import Services


def create_app(services: Services) -> ASGIApp:
    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(services.hall.keep_house())
        yield
        housekeeping.cancel()
        services.hall.close()

    app = FastAPI(
        title="Farkle",
        version=farkle.__version__,
        lifespan=running,
        max_body_size=MAX_BODY,
        responses={status: {"model": Refusal, "description": "Refused"} for status in ("4XX", 503)},
        # Those pages load from a CDN. The description itself is at /openapi.json.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.services = services
    explain_refusals(app)
    for part in (play, tables, seats, devices, rule_sets, pages, coaching, history):
        app.include_router(part.router)
    # The Windows registry may call a script plain text, which a browser refuses as a module.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return Guard(app, services.reach)
