"""Turning a file's bytes into text."""

from farkle.engine.errors import BadRecord
from farkle.engine.text import plain_lines
from farkle.language.messages import say

#: The likeliest first. Latin-1 takes any byte, so a comment in another code page spoils no file.
_ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(data: bytes) -> str:
    """The text of a file, in whichever encoding and line ending an editor saved it."""
    from charset_normalizer import from_bytes  # Here, so that `import farkle` stays light.

    # The library's own threshold and ranking are for prose, and misjudge short files full of names.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    found = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if found is None:
        raise BadRecord(say("It cannot be read as text. Save it as UTF-8."))
    return plain_lines(str(found))
