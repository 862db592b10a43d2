"""Compiling with Numba, and keeping the result where that is possible."""

# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

# Nothing here allocates, and counting references to arrays would cost more than the look-ups.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
# Numba notices a change only in a function's own file, not in the files that it calls into.
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
#: Numba compiles a function anew for each constant passed to it, unless wrapped in this.
integer: Callable[[int], int] = cast(Any, np.int64)


class _ForgivingCache(FunctionCache):
    """Numba's own raises if a file is damaged or the disk is full."""

    def load_overload(self, sig, target_context):
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling can fail in any way
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig, data):
        with suppress(Exception):
            super().save_overload(sig, data)


def compiled(function: F) -> F:
    function.__qualname__ += f"_{_SOURCES:08x}"
    dispatcher: Any = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # no folder can be written, so compile every time
        dispatcher._cache = _ForgivingCache(function)
    return cast(F, dispatcher)
