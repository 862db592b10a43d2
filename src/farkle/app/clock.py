"""The application's clock, which a test can replace."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Seconds that only ever rise, and timers on the running event loop."""

    def now(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, then: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, then)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
