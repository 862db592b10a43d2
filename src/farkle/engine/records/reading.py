"""Reading a record from JSON, as Farkle writes it and as people edit it."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import lru_cache
from itertools import repeat
from typing import Any

from farkle.engine.errors import BadRecord, FarkleError
from farkle.engine.names import name_key, read_name, read_names
from farkle.engine.play.start import Start, Teams
from farkle.engine.play.steps import Author, Step
from farkle.engine.records.record import (
    AUTHOR_FIELDS,
    FORMAT,
    DiceKind,
    Record,
    RuleChange,
    first_game,
    into_steps,
    step_lengths,
    with_changes,
)
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import CLASSIC
from farkle.engine.text import plain_lines, printable, quote, slug, suggest, whole_number
from farkle.language.messages import joined, say

MAX_ID = 100
#: What format 2 adds, and the type of each.
_EXTRAS = {
    "teams": Mapping,
    "together": bool,
    "carried_over": Mapping,
    "rule_changes": list,
    "stand_ins": list,
    "timed_out": list,
}


def read_record(source: str | Mapping[str, Any]) -> Record:
    """A record from JSON, as text or already parsed. Its moves are judged by `replay`."""
    data = read_json(source) if isinstance(source, str) else source
    if not isinstance(data, Mapping):
        raise BadRecord(
            say("It is not a Farkle record, which is a JSON object with players, rules and moves.")
        )
    given = read_fields(data)
    players = _texts(given, "players")
    record_format = _format(given.get("format", 1))
    moves = tuple(_texts(given, "moves"))
    _check_spelling(tuple(given), record_format)
    try:
        record = Record(
            read_names(players),
            read_rules(given.get("rules", {})),
            None,
            _id(given.get("id")),
            _started(given.get("started")),
            _dice(given.get("dice"), moves),
            _bots(given.get("bots") or {}),
        )
        extras = _without_notes(given) if record_format == 1 else given
        record = with_extras(record, into_steps(moves, _authors(extras)), extras)
        first_game(record)
    except FarkleError as error:
        raise BadRecord(error.for_file) from None
    return record


def _without_notes(given: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 ignores unknown fields, so a file may have notes of its own under our new keys."""
    return {key: given[key] for key, kind in _EXTRAS.items() if isinstance(given.get(key), kind)}


def _format(given: object) -> int:
    number = whole_number(given)
    if number is None or number < 1:
        raise BadRecord(
            say(
                "It is not a Farkle record: its format must be a number such as 1, not {given}.",
                given=quote(given),
            )
        )
    if number > FORMAT:
        raise BadRecord(
            say("This record has format {given}, so it needs a newer Farkle.", given=quote(given))
        )
    return number


@lru_cache(maxsize=16)
def _check_spelling(given: tuple[str, ...], record_format: int) -> None:
    # Extra fields are allowed, but a misspelt "rules" must not quietly mean classic.
    keys = ["rules"] + ["teams", "carried_over", "rule_changes"] * (record_format > 1)
    for key in (key for key in keys if key not in given):
        for near in get_close_matches(key, given, n=1, cutoff=0.75):
            raise BadRecord(
                say(
                    "The record has {key}. Did you mean {right}?", key=quote(near), right=quote(key)
                )
            )


def _texts(given: Mapping[str, Any], key: str) -> list[str]:
    if key not in given:
        raise BadRecord(say("It is not a Farkle record: it has no {key}.", key=quote(key)))
    texts = given[key]
    if not isinstance(texts, list | tuple) or not all(map(isinstance, texts, repeat(str))):
        raise BadRecord(
            say(
                "It is not a Farkle record: its {key} must be a list of texts in quotes.",
                key=quote(key),
            )
        )
    return list(texts)


def _id(given: object) -> str | None:
    if given is None:
        return None
    short_number = isinstance(given, int) and given.bit_length() < 64
    text = str(given).strip() if isinstance(given, str) or short_number else None
    if text is None or len(text) > MAX_ID or text != printable(text):
        raise BadRecord(
            say("The record's id must be a short text, not {given}.", given=quote(given))
        )
    return text or None


def _started(given: object) -> str | None:
    if given is None or given == "":
        return None
    try:
        if not isinstance(given, str):
            raise ValueError
        moment = datetime.fromisoformat(given.strip())
        if not 1971 <= moment.year < 3000:  # what every platform can show in local time
            raise ValueError
    except ValueError:
        raise BadRecord(
            say(
                "The record's start must be like 2026-12-24T20:30:00Z, not {given}.",
                given=quote(given),
            )
        ) from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).isoformat()


def _dice(given: object, moves: tuple[str, ...]) -> DiceKind:
    if given is None or given == "":
        words = (move.lower().split() for move in moves if move.strip())
        typed = any(w[0] == "farkle" or (w[0] == "bank" and len(w) > 1) for w in words)
        return "real" if typed else "screen"
    kind = slug(given) if isinstance(given, str) else None
    if kind not in ("screen", "real"):
        raise BadRecord(
            say('The record\'s dice must be "screen" or "real", not {given}.', given=quote(given))
        )
    return "real" if kind == "real" else "screen"


def _bots(given: object) -> dict[str, str]:
    if not isinstance(given, Mapping) or not all(
        isinstance(text, str) for pair in given.items() for text in pair
    ):
        raise BadRecord(misshapen("bots", '{"Ace": "expert"}'))
    return {read_name(name): read_name(kind).lower() for name, kind in given.items()}


_START_KEYS = ("scores", "streaks", "opened", "turn", "round", "to_play", "winners")
_START = '{"scores": [2500, 800], "streaks": [0, 2], "turn": "Bo", "round": 5}'
_CHANGES = '[{"after": 12, "rules": {"min_bank": 300}}]'


def with_extras(record: Record, steps: tuple[Step, ...], given: Mapping[str, Any]) -> Record:
    """The record with these steps and fields. `first_game` and `replay` judge their sense."""
    together = given.get("together", False)
    if not isinstance(together, bool):
        raise BadRecord(misshapen("together", "true"))
    start = given.get("carried_over")
    chosen = {"final_round": given["chosen_final_round"]} if "chosen_final_round" in given else {}
    return replace(
        record,
        steps=with_changes(steps, _changes(given.get("rule_changes", []), steps)),
        carried_over=None if start is None else _start(start, record.players),
        teams=_teams(given.get("teams", {}), record.players),
        together=together,
        chosen_final_round=(CLASSIC.changed(chosen) if chosen else CLASSIC).final_round,
    )


def _authors(given: Mapping[str, Any]) -> dict[int, Author]:
    """Whoever made a move for its player, by the move's place."""
    fields = AUTHOR_FIELDS.items()
    return {place: author for author, field in fields for place in _places(given.get(field))}


def _places(given: object) -> list[int]:
    """Any that name no move are ignored, as when somebody has cut a record short."""
    places = map(whole_number, given if isinstance(given, list | tuple) else ())
    return [place for place in places if place is not None]


def _teams(given: object, players: Sequence[str]) -> Teams:
    if not isinstance(given, Mapping) or not all(map(_is_names, [[*given], *given.values()])):
        raise BadRecord(misshapen("teams", '{"Ann & Cy": ["Ann", "Cy"]}'))
    seats = [_seat(team, players) for team in read_names(given)]
    return {players[s]: read_names(team) for s, team in zip(seats, given.values(), strict=True)}


def _changes(given: object, steps: Sequence[Step]) -> tuple[RuleChange, ...]:
    if not isinstance(given, list | tuple) or not all(isinstance(c, Mapping) for c in given):
        raise BadRecord(misshapen("rule_changes", _CHANGES))
    changes: list[RuleChange] = []
    moves = sum(step_lengths(steps)) if given else 0
    for fields in map(read_fields, given):
        after = whole_number(fields.get("after"))
        if after is None or "rules" not in fields:
            raise BadRecord(misshapen("rule_changes", _CHANGES))
        if not (changes[-1].after if changes else -1) < after <= moves:
            raise BadRecord(
                say(
                    "The change of rules after move {after} is out of order or past the end.",
                    after=quote(after),
                )
            )
        changes.append(RuleChange(after, read_rules(fields["rules"])))
    return tuple(changes)


def _start(given: object, players: Sequence[str]) -> Start:
    if not isinstance(given, Mapping):
        raise BadRecord(misshapen("carried_over", _START))
    fields = read_fields(given)
    for key in fields:
        if key not in _START_KEYS:
            unknown = say("A position has no {key}.", key=quote(key))
            raise BadRecord(joined([unknown, suggest(key, _START_KEYS)]))
    turn, to_play, winners = fields.get("turn"), fields.get("to_play"), fields.get("winners", [])
    opened, round_number = fields.get("opened", []), whole_number(fields.get("round"))
    if not (
        isinstance(turn, str | None)
        and (to_play is None or _is_names(to_play))
        and (_is_names(winners) and (to_play == [] or not winners))
        and (isinstance(opened, list | tuple) and all(each in (0, 1) for each in opened))
        and ("round" in fields) == (round_number is not None)
    ):
        raise BadRecord(misshapen("carried_over", _START))
    return Start(
        _figures(fields.get("scores", []), players),
        _figures(fields.get("streaks", []), players),
        tuple(map(bool, opened)),
        0 if turn is None else _seat(turn, players),
        round_number,
        None if to_play is None else tuple(_seat(name, players) for name in to_play),
        tuple(sorted({_seat(name, players) for name in winners})),
    )


def _figures(given: object, players: Sequence[str]) -> tuple[int, ...]:
    if not isinstance(given, list | tuple) or len(given) > len(players):
        raise BadRecord(misshapen("carried_over", _START))
    figures = []
    for name, figure in zip(players, given, strict=False):
        if (number := whole_number(figure)) is None:
            raise BadRecord(
                say(
                    "{name}'s figure must be a whole number, not {given}.",
                    name=name,
                    given=quote(figure),
                )
            )
        figures.append(number)
    return tuple(figures)


def _seat(name: str, players: Sequence[str]) -> int:
    keys, key = [name_key(player) for player in players], name_key(read_name(name))
    if key not in keys:
        raise BadRecord(say("{name} is not among the record's players.", name=quote(name)))
    return keys.index(key)


def _is_names(given: object) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(name, str) for name in given)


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
