"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from shutil import rmtree
from typing import Any

from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.routing import Mount, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from farkle.app.application import Application
from farkle.app.roles import Anyone
from farkle.engine.errors import FarkleError
from farkle.server import pages, stream, transfer  # noqa: F401 - they declare their routes
from farkle.server.client import Assets
from farkle.server.guard import Guard
from farkle.server.idempotency import Idempotency
from farkle.server.network import Reach
from farkle.server.requests import refused
from farkle.server.routes import all_routes, route


def create_app(application: Application, reach: Reach) -> ASGIApp:
    @asynccontextmanager
    async def running(_: object) -> AsyncIterator[None]:
        rmtree(transfer.uploads(application), ignore_errors=True)  # A crash leaves them behind.
        yield
        application.close()

    router = Router([*all_routes(), Mount("/assets", Assets())], lifespan=running)
    refusing = ExceptionMiddleware(router, {FarkleError: refused, HTTPException: refused})
    guarded = Guard(Idempotency(refusing), reach)

    async def web(scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = application
        await guarded(scope, receive, send)

    return web


@route("GET /openapi.json")
async def openapi(asker: Anyone) -> dict[str, Any]:
    # Nothing else needs Pydantic's models, which are slow to load and to build.
    from farkle.server.description import description

    return await asker.app.runner.run(description)
