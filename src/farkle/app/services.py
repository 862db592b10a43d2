"""What an adapter gives the application to work with: a clock, a runner and a way to invite."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from typing_extensions import TypedDict

from farkle.engine.errors import FarkleError
from farkle.language.messages import say

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

#: The queues in which a large file's games are checked, side by side.
LARGE_IMPORTS = ("large imports 1", "large imports 2")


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


class Unavailable(FarkleError):
    """A job was not done. Asking again later may work."""

    code = "coach_unavailable"

    @classmethod
    def stopped(cls) -> "Unavailable":
        return cls(say("The work stopped before it had an answer. Try again."))


def as_refusal(error: Exception, code: str | None = None) -> FarkleError:
    """A fault of our own, too, as something that can be told to whoever asked."""
    if isinstance(error, FarkleError):
        return error
    return Unavailable(say("The work failed ({fault}).", fault=repr(error)), code)


class Job(Protocol[T_co]):
    def done(self) -> bool: ...

    def result(self) -> T_co:
        """Waits for it. Whatever went wrong is raised as a `FarkleError`."""

    def cancel(self) -> object:
        """Stop it, even if it has begun."""


class Runner(Protocol):
    """Jobs in one `queue` take turns, away from the tables, and never wait for another queue's.

    Their function, arguments and answer must be fit to pickle. A job in no queue shares the
    application's memory, so it suits a long read, but it cannot be stopped once it has begun.
    """

    def start(self, function: Callable[..., T], *args: object, queue: str | None = None) -> Job[T]:
        """Returns at once."""

    async def run(self, function: Callable[..., T], *args: object, queue: str | None = None) -> T:
        """The job's answer. Cancelling the wait cancels the job."""


class Network(TypedDict):
    ip: str
    interface: str


class Invitation(TypedDict):
    url: str
    #: An image, as a `data:` address.
    qr: str
    reachable: bool
    same_wifi: bool
    addresses: list[Network]


class Inviter(Protocol):
    """How another device is told the way here. Only a server knows that."""

    @property
    def public_url(self) -> str | None:
        """The address on the internet, if there is one."""

    def invitation(self, path: str, site: str, address: str | None) -> Invitation:
        """`site` is where the asker reached us, and `address` the network that they chose."""
