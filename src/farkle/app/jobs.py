"""Slow work, which the application hands to a runner so that no table waits for it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from farkle.engine.errors import FarkleError

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Unavailable(FarkleError):
    """A job was not done. Asking again later may work."""

    code = "coach_unavailable"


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
