"""Slow work, done one job at a time in a process of its own.

The process is a fresh interpreter that reads pickled jobs from its standard input. Unlike one
from `multiprocessing`, it does not import the parent's main module, it starts outside the reach
of Ctrl-C, and the end of its input tells it that the parent has gone, however that happened.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from farkle.engine.errors import FarkleError

T = TypeVar("T")
Job = tuple[Callable[..., Any], tuple[Any, ...]]

#: After this long without a job the process ends, and gives its memory back.
IDLE_SECONDS = 60.0
_NICENESS = 10


class Unavailable(FarkleError):
    """A job was not done. Asking again later may work."""

    code = "coach_unavailable"


class Worker:
    """It takes the newest job first: while rules are being edited, the older ones are stale."""

    def __init__(self, most_waiting: int = 32) -> None:
        self._most_waiting = most_waiting
        self._waiting: deque[tuple[Future[Any], Job]] = deque()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Returns at once. If too many jobs are waiting, the oldest fails with `Unavailable`."""
        future: Future[T] = Future()
        with self._changed:
            dropped: Future[Any] | None = future
            if not self._closed:
                self._waiting.append((future, (function, arguments)))
                full = len(self._waiting) > self._most_waiting
                dropped = self._waiting.popleft()[0] if full else None
                self._changed.notify()
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, name="coach", daemon=True)
                    self._thread.start()
        if dropped and dropped.set_running_or_notify_cancel():
            dropped.set_exception(Unavailable("The coach is busy. Try again in a moment."))
        return future

    def close(self) -> None:
        """Stop the job in hand, and fail those that wait."""
        with self._changed:
            self._closed = True
            self._changed.notify()
            thread = self._thread
            if self._process:
                self._process.kill()
        if thread and thread is not threading.current_thread():
            thread.join()

    def _work(self) -> None:
        while waiting := self._next():
            future, job = waiting
            if future.set_running_or_notify_cancel():
                answer, error = self._run(job)
                if error:
                    future.set_exception(error)
                else:
                    future.set_result(answer)

    def _next(self) -> tuple[Future[Any], Job] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed, IDLE_SECONDS)
            if self._waiting:
                return self._waiting.pop()
            process, self._process, self._thread = self._process, None, None
        _end(process)
        return None

    def _run(self, job: Job) -> tuple[Any, Exception | None]:
        # The second try is for a process that was killed while idle, or by bad luck.
        for _ in range(2):
            if self._closed:
                break
            try:
                return self._ask(job)
            except (OSError, EOFError, pickle.PickleError):
                process, self._process = self._process, None
                _end(process)
        return None, Unavailable("The coach stopped before it had an answer. Try again.")

    def _ask(self, job: Job) -> tuple[Any, Exception | None]:
        process = self._process or _start()
        with self._changed:
            self._process = process
            if self._closed:
                process.kill()
        assert process.stdin and process.stdout
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        reply: tuple[Any, Exception | None] = pickle.load(process.stdout)
        return reply


def _start() -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
        creationflags=flags,
    )


def _end(process: "subprocess.Popen[bytes] | None") -> None:
    if process:
        with suppress(OSError), process:
            process.kill()
        process.wait()


def serve() -> None:
    """The life of the process."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Our own copies, so that nothing which a library prints or probes can get in the way.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    jobs: SimpleQueue[Job] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, arguments = jobs.get()
        try:
            reply = pickle.dumps((function(*arguments), None))
        except FarkleError as error:
            reply = pickle.dumps((None, FarkleError(str(error), error.code)))
        except Exception as error:
            reply = pickle.dumps((None, Unavailable(f"The coach failed ({error!r}).")))
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)
