"""Reads the page's messages, calls the application and writes the answers, all as JSON.

`{id, ask, arguments, token, language}` gets `{id, answer}` or `{id, refusal}`.
`{id, listen, language}` gets `{id, view}` now and after each change, until `{id}` alone stops it.
`{id, export}` and `{id, import}`, which comes with a file, are answered like `ask`.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

import farkle.app
from farkle.app.application import Application
from farkle.app.as_json import plain, read_arguments
from farkle.app.errors import refusal_body
from farkle.app.operations import Operation, declared, operations
from farkle.app.roles import Call, Organiser, Visitor
from farkle.app.services import Clock, as_refusal
from farkle.app.tables.operations import keypad, play
from farkle.engine.errors import FarkleError, NotFound
from farkle.language.catalogues import choose_language, in_words
from farkle.language.messages import say
from farkle.pocket.advisor import WorkerAdvisor
from farkle.pocket.runner import Delegate, WorkerRunner
from farkle.pocket.storage import Outbox, PagedDatabase, Store

#: Keeping score need not wait for the rest of the application to be imported.
_FOR_AN_ENTRY = {f.__name__: declared(f) for f in (keypad.keypad, play.move, play.sheet, play.view)}


class Adapter:
    def __init__(self, app: Application, outbox: Outbox) -> None:
        self._app, self._outbox = app, outbox
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._last_encoded: tuple[object, str, str] = (None, "", "")

    def receive(self, text: str, file: bytes = b"") -> None:
        message = json.loads(text)
        number = message["id"]
        if len(message) > 1:
            self._tasks[number] = asyncio.create_task(self._serve(message, file))
            self._tasks[number].add_done_callback(lambda _: self._tasks.pop(number))
        elif number in self._tasks:
            self._tasks[number].cancel()

    async def _serve(self, message: Mapping[str, Any], file: bytes) -> None:
        number, language = message["id"], choose_language([message.get("language", "")])
        call = Call(self._app, message.get("token"), on_own_device=True, in_pocket=True)
        try:
            if "listen" in message:
                await self._listen(Visitor(call, message["listen"]), number, language)
            else:
                self._reply(number, "answer", await self._answer(call, message, file), language)
        except Exception as error:
            self._reply(number, "refusal", refusal_body(as_refusal(error, "failed")), language)
            if not isinstance(error, FarkleError):
                raise

    async def _answer(self, call: Call, message: Mapping[str, Any], file: bytes) -> Any:
        if "export" in message:
            from farkle.app.backup.exporting import export

            made = export(Organiser(call, message["export"].pop("group", "")), **message["export"])
            return {"name": made.name, "text": "".join(made.pieces)}
        if "import" in message:
            from farkle.app.backup.importing import Import

            given = message["import"]
            organiser = Organiser(call, given.get("group", ""))
            begun = await Import(organiser, file, given.get("dates")).begin(given.get("name", ""))
            # Its games must be stored, even if no screen is asking how it goes.
            self._app.imports[begun.id].add_done_callback(lambda _: self._outbox.put(None))
            return plain(begun)
        found = _FOR_AN_ENTRY.get(message["ask"]) or (await self._operations).get(message["ask"])
        if found is None:
            raise NotFound(say("There is nothing at this address."))
        return plain(await found.run(call, message["arguments"], partial(read_arguments, found)))

    @cached_property
    def _operations(self) -> asyncio.Task[Mapping[str, Operation]]:
        """They are imported a module at a time, and any entry is saved and answered in between."""

        async def load() -> Mapping[str, Operation]:
            for module in walk_packages(farkle.app.__path__, "farkle.app."):
                await self._outbox.emptied()
                import_module(module.name)
            return operations()

        return asyncio.create_task(load())

    async def _listen(self, at: Visitor, number: int, language: str) -> None:
        news = asyncio.Event()
        with at.live.listening(news.set):
            while not at.live.closed:
                news.clear()
                view = at.live.view
                self._outbox.show(view, self._reply(number, "view", view, language))
                await news.wait()
        raise NotFound(say("That table is gone."), "no_such_table")

    def _reply(self, number: int, kind: str, data: object, language: str) -> str:
        """Gives `data` as JSON. A move's answer is the listener's view too, so is encoded once."""
        last, last_language, encoded = self._last_encoded
        if data is not last or language != last_language:
            encoded = json.dumps(in_words(data, language))
        self._last_encoded = data, language, encoded
        self._outbox.put(f'{{"id": {number}, "{kind}": {encoded}}}')
        return encoded


def start(
    home: Path, shown: str, store: Store, delegate: Delegate, send: Callable[[str], None]
) -> Adapter:
    """`home` holds what was stored, and in the second worker the solutions."""
    database, runner, clock = PagedDatabase(home / "farkle.db"), WorkerRunner(delegate), Clock()
    advisor = WorkerAdvisor(home / "solved", runner, clock)
    app = Application(database, runner, clock, home / "solved", advisor=advisor)
    advisor.on_chances = app.tables.recheck_chances
    return Adapter(app, Outbox(database, shown, store, send))
