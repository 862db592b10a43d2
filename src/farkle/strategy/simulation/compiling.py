"""Compiling the simulator, in the same way as the solver."""

# mypy: disable-error-code="no-untyped-call"

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

from farkle.strategy.solver import compiling
from farkle.strategy.solver.compiling import integer

__all__ = ["compiled", "helper", "inlined", "integer", "summing"]

F = TypeVar("F", bound=Callable[..., Any])

_HERE = Path(__file__).parent
# Numba would not notice a change to the constants that are compiled in from other files.
_TWINS = ("estimate/__init__", "estimate/field", "coach/options", "coach/points", "turn")
_FILES = [*sorted(_HERE.glob("*.py")), *(_HERE.parent / f"{name}.py" for name in _TWINS)]
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, _FILES)))
# Nothing here allocates or is called from Python, so the code for either would be wasted time.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def compiled(function: F) -> F:
    """For a function that Python calls."""
    function.__qualname__ += f"_{_SOURCES:08x}"
    return compiling.compiled(function)


def inlined(function: F) -> F:
    """For a small one that only compiled code calls."""
    return cast(F, njit(forceinline=True, **_OPTIONS)(function))


def helper(function: F) -> F:
    """For a larger one."""
    return cast(F, njit(**_OPTIONS)(function))


def summing(function: F) -> F:
    """A helper whose sums may be taken in any order, and so in vector lanes."""
    return cast(F, njit(fastmath={"reassoc", "contract"}, **_OPTIONS)(function))
