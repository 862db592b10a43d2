"""JSON as people edit it, and what to tell them when it is wrong."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from farkle.engine.errors import BadRecord
from farkle.engine.text import plain_lines, quote, slug
from farkle.language.messages import say

_TEXT_OR_END = re.compile(r'"(?:[^"\\]|\\.)*"|}')


def read_json(source: str) -> object:
    """What the text holds, or a `BadRecord` that names the cause and its line."""
    text, objects = plain_lines(source), 0
    if not text.strip():
        raise BadRecord(say("It is empty."))

    def line(place: int) -> int:
        return text.count("\n", 0, place) + 1

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal objects
        found = dict(pairs)
        if len(found) < len(pairs):
            ends = [mark.start() for mark in _TEXT_OR_END.finditer(text) if mark[0] == "}"]
            raise BadRecord(
                say(
                    "{key} is given twice, in the part that ends at line {line}.",
                    key=quote(_repeated([key for key, _ in pairs])),
                    line=line(ends[objects]),
                )
            )
        objects += 1
        return found

    try:
        return json.loads(text, object_pairs_hook=fields)
    except json.JSONDecodeError as error:
        end = len(text.rstrip())
        if error.pos >= end or error.msg.startswith("Unterminated"):
            why = say(
                "The JSON stops short at line {line}, as if the file was cut off.", line=line(end)
            )
        else:
            why = say(
                "It is not valid JSON at line {line}, near {near}."
                " Look for a comma, quote or bracket too many or too few.",
                line=error.lineno,
                near=quote(text[max(0, error.pos - 20) : error.pos + 20].strip()),
            )
    except RecursionError:
        why = say("It is nested too deeply to be a record.")
    except ValueError:
        longest = max(re.finditer(r"\d+", text), key=lambda digits: len(digits[0]))
        why = say("Line {line} holds a number that is far too long.", line=line(longest.start()))
    raise BadRecord(why)


def _repeated(keys: list[str]) -> str | None:
    """The first key that is there more than once."""
    return next((key for key, count in Counter(keys).items() if count > 1), None)


def read_fields(given: Mapping[Any, Any]) -> dict[str, Any]:
    """An object's fields by their keys in our own spelling, without those that are null."""
    keys = [slug(str(key)) for key in given]
    if len(set(keys)) < len(keys):
        raise BadRecord(say("{key} is given twice.", key=quote(_repeated(keys))))
    return {key: v for key, v in zip(keys, given.values(), strict=True) if v is not None}


def misshapen(key: str, example: str) -> str:
    return say("The record's {key} must be like {example}.", key=key, example=example)
