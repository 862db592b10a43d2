"""The runner of slow jobs on a computer: a process for each queue, and threads for the rest."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

from farkle.app.limits import taking_turns
from farkle.app.services import Unavailable, as_refusal
from farkle.engine.errors import FarkleError

T = TypeVar("T")

#: After this long without a job a process ends, and gives its memory back.
IDLE_SECONDS = 60.0
_WATCH_SECONDS = 0.25
_NICENESS = 10
_SPAWN = multiprocessing.get_context("spawn")


class _Job(Generic[T]):
    def __init__(self, future: Future[T]) -> None:
        self.future = future
        self.done, self.cancel = future.done, future.cancel

    def result(self) -> T:
        from pebble import ProcessExpired

        try:
            return self.future.result()
        except (CancelledError, ProcessExpired, multiprocessing.ProcessError, RuntimeError):
            raise Unavailable.stopped() from None
        except FarkleError:
            raise
        except Exception as error:  # A fault of ours, such as an answer that cannot be sent back.
            traceback.print_exc()
            raise as_refusal(error) from None
        finally:
            del self  # The job holds its error, whose traceback holds this frame: a cycle.


class _Process:
    """One queue's. It ends when it is idle, when its pool has broken, or on `closing`."""

    def __init__(self, closing: threading.Event) -> None:
        from pebble import ProcessPool  # It is slow to import, and most commands start no process.

        self._pool = ProcessPool(1, initializer=_prepare_process, context=_SPAWN)
        self._jobs: set[Future[Any]] = set()
        self._used, self._lock = time.monotonic(), threading.Lock()
        self.watcher = threading.Thread(target=self._watch, args=(closing,), daemon=True)

    def schedule(self, job: tuple[object, ...]) -> Future[Any] | None:
        """None if it takes no more."""
        with self._lock, suppress(RuntimeError):
            self._jobs.add(future := self._pool.schedule(_explaining, job))
            future.add_done_callback(self._finished)
            return future
        return None

    def _finished(self, future: Future[Any]) -> None:
        self._used = time.monotonic()
        self._jobs.discard(future)

    def _watch(self, closing: threading.Event) -> None:
        ending = False
        while not ending:
            closed = closing.wait(_WATCH_SECONDS)
            with self._lock:
                idle = not self._jobs and time.monotonic() - self._used > IDLE_SECONDS
                if ending := closed or idle or not self._pool.active:
                    self._pool.stop()  # type: ignore[no-untyped-call]
        # Pebble never answers a job that came while it was noticing that its process was killed.
        for future in list(self._jobs):
            future.cancel()
        self._pool.join()


class ProcessRunner:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(4, "job")
        # Ctrl-C is raised on the main thread, where it could leave a process half started.
        self._starter = ThreadPoolExecutor(1, "starter", _prepare_starter)
        self._processes: dict[str, _Process] = {}
        self._lock, self._closing = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, function: Callable[..., T], *args: object, queue: str | None = None) -> _Job[T]:
        with self._lock:
            if self._closing.is_set():
                future = _cancelled()
            elif queue is None:
                future = self._threads.submit(function, *args)
            else:
                future = self._starter.submit(self._schedule, queue, function, args).result()
        return _Job(future)

    async def run(self, function: Callable[..., T], *args: object, queue: str | None = None) -> T:
        async with taking_turns(queue):
            job = self.start(function, *args, queue=queue)
            try:
                await asyncio.gather(asyncio.wrap_future(job.future), return_exceptions=True)
            finally:
                job.cancel()
        try:
            return job.result()
        finally:
            del job  # As in `result`.

    def close(self) -> None:
        """Stop the jobs in hand, and fail those that wait."""
        with self._lock:
            self._closing.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._starter.shutdown()
        for process in self._processes.values():
            process.watcher.join()

    def _schedule(self, queue: str, *job: object) -> Future[Any]:
        if queue in self._processes and (future := self._processes[queue].schedule(job)):
            return future
        process = self._processes[queue] = _Process(self._closing)
        try:
            return process.schedule(job) or _cancelled()
        finally:
            process.watcher.start()


def _cancelled() -> Future[Any]:
    future: Future[Any] = Future()
    future.cancel()
    return future


def _prepare_starter() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # After a kill, Python would scold the terminal for the locks that it has cleared up.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    if sys.platform != "win32":
        # Ctrl-C reaches a new process too, before Pebble has it ignored, unless this thread hands
        # down a mask. The first lock starts Python's resource tracker, which would clear that.
        _SPAWN.Lock()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _prepare_process() -> None:
    gc.set_threshold(100_000)  # Replaying games makes very many objects, and no circles.
    # Pebble's own handler could not run until a compiled loop had returned.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _explaining(function: Callable[..., T], args: tuple[object, ...]) -> T:
    try:
        return function(*args)
    except Exception as error:
        raise as_refusal(error) from None
