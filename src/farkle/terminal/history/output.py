"""Where an export goes."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from farkle.store.files import BadFile


def to_stdout(pieces: Iterable[str]) -> None:
    # As bytes, so that neither the console's encoding nor its line endings change the file.
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode())


def to_file(pieces: Iterable[str], path: Path, *, overwrite: bool) -> None:
    """The file appears whole or not at all, so a failure spares an older export."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFile(path, "It is a folder. Give a file's name, such as games.json.")
    if os.path.lexists(path) and not overwrite:
        raise BadFile(path, "It already exists. Add --force to replace it.")
    partial = path.with_name(f".farkle-export-{os.getpid()}")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            _write(pieces, path)
        else:
            _write(pieces, partial)
            partial.replace(path)
    except OSError as error:
        raise BadFile(path, f"It cannot be written ({error.strerror}).") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _write(pieces: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)
