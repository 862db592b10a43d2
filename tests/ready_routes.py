"""For the process that servers are forked from: the imports and routes, which are most of a start.

Nothing here has seen a database, so each server still opens it and loads its tables afresh.
"""

import gc

import farkle.server.server  # noqa: F401
from farkle.server import app

_operations_api = app.operations_api
_api = _operations_api()


def _routed_already(lifespan=None, **options):
    if options:
        return _operations_api(**options)
    _api.router.lifespan_context = lifespan
    return _api


app.operations_api = _routed_already
gc.freeze()
