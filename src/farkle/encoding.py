"""Turning a file's bytes into text."""

from farkle.engine.errors import BadRecord
from farkle.engine.text import plain_lines
from farkle.language.messages import say

# Latin-1 takes any byte, so that a comment in some other code page does not spoil a rules file.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """The text of a file, in whichever encoding and line ending an editor saved it."""
    from charset_normalizer import from_bytes  # Here, so that `import farkle` stays light.

    # Short files full of names look messier than the prose that the usual threshold is set for.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if found is None:
        raise BadRecord(say("It cannot be read as text. Save it as UTF-8."))
    return plain_lines(str(found))
