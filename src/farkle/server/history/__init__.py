"""History and statistics, for whoever runs the server."""

from fastapi import APIRouter

from farkle.server.history import changes, pages, transfer
from farkle.server.services import OWNER_ONLY

router = APIRouter(dependencies=OWNER_ONLY, include_in_schema=False)
for part in (pages, changes, transfer):
    router.include_router(part.router)
