"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.types import ASGIApp

import farkle
from farkle.server import assets, coaching, history, pages
from farkle.server.api import devices, play, rule_sets, seats, tables
from farkle.server.express import Express
from farkle.server.guard import Guard
from farkle.server.limits import MAX_BODY
from farkle.server.refusals import Refusal, explain_refusals
from farkle.server.repeats import Repeats
from farkle.server.services import Services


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
    for part in (play, tables, seats, devices, rule_sets, pages, coaching, history, assets):
        app.include_router(part.router)
    return Guard(Repeats(Express(app, services.hall)), services.reach)
