"""History and statistics, for whoever runs the server."""

from fastapi import APIRouter

from farkle.server.calls import OWNER_ONLY
from farkle.server.history import changes, pages, transfer

router = APIRouter(dependencies=OWNER_ONLY, include_in_schema=False)
for part in (pages, changes, transfer):
    router.include_router(part.router)
