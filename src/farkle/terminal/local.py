"""The application inside a command's own process.

Import this inside the command that needs it, so that the others start without it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

from farkle.app.application import Application
from farkle.app.operations import declared
from farkle.app.roles import Call
from farkle.app.services import LARGE_IMPORTS, Clock
from farkle.processes import ProcessRunner
from farkle.store.database import Database, Sql
from farkle.store.groups import HOME
from farkle.store.home import solutions_folder
from farkle.terminal.stored import named_group

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class LocalApp:
    """Asks as the owner, and waits for the answer. The event loop runs only meanwhile."""

    call: Call
    loop: asyncio.Runner
    #: The table that operations at a table are asked at.
    code: str = ""
    #: The id of the group that a group's operations are asked in.
    group: str = HOME

    @overload
    def ask(
        self,
        operation: Callable[Concatenate[Any, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    @overload
    def ask(
        self, operation: Callable[Concatenate[Any, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    def ask(self, operation: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The operation's answer, in its own type. Leave out its first parameter."""
        asked = declared(operation)
        given = {wanted.name: arg for wanted, arg in zip(asked.arguments, args, strict=False)}
        if any(wanted.name == "group" for wanted in asked.arguments):
            given.setdefault("group", self.group)
        place = {"code": self.code, "group": self.group}
        return self.loop.run(asked.run(self.call, place, lambda _: given | kwargs))

    def find(self, query: Callable[[Sql, str, str], T], name: str) -> T:
        """What a name that was typed means in the group."""
        with self.call.app.database.reading() as sql:
            return query(sql, self.group, name)

    def count_all_games(self) -> None:
        """History answers a page before a long backlog is counted. A command waits for it."""
        self.loop.run(self.call.app.summaries.catch_up(self.group))


class CommandRunner(ProcessRunner):
    """A command has no other table to keep waiting, so a job that it waits for is done at once."""

    async def run(self, function: Callable[..., T], *args: object, queue: str | None = None) -> T:
        if queue in LARGE_IMPORTS:  # It stores games meanwhile.
            return await super().run(function, *args, queue=queue)
        return function(*args)


@contextmanager
def local_app(
    open_database: Callable[[], Database] = Database, group: str | None = None
) -> Iterator[LocalApp]:
    with (
        open_database() as database,
        CommandRunner() as runner,
        running(Application(database, runner, Clock(), solutions_folder()), group) as app,
    ):
        yield app


@contextmanager
def running(app: Application, group: str | None = None) -> Iterator[LocalApp]:
    """In the group of this name, or else the owner's own."""
    with asyncio.Runner() as loop, closing(app):
        with app.database.reading() as sql:
            group = named_group(sql, group)
        yield LocalApp(Call(app, on_own_device=True), loop, group=group)
