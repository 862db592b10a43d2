"""Ctrl-C, at moments when there is nothing to tidy."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """Ctrl-C ends the process and raises nothing. An exception in the middle of an import may be
    printed and ignored, or be turned into another."""
    before = stop_at_once()
    try:
        yield
    finally:
        if before:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def stop_at_once() -> bool:
    """The same from now on. Answers False, and changes nothing, if Ctrl-C would not raise."""
    raises = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if raises:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return raises
