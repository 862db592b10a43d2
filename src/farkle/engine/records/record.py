"""A game's record: who sat down, under which rules, and every move since."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from farkle.engine.errors import BadRecord, FarkleError, MoveError
from farkle.engine.names import name_key, read_name, read_names
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.moves import Move, NamedMove, read_move
from farkle.engine.play.play import play
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.engine.text import decode, printable, quote, slug, whole_number

#: The newest format that can be read.
FORMAT = 2
MAX_ID = 100

DiceKind = Literal["screen", "real"]


@dataclass(frozen=True)
class Record:
    #: Those who began the game, in their first seats.
    players: tuple[str, ...]
    rules: Rules = CLASSIC
    moves: tuple[str, ...] = ()
    id: str | None = None
    #: ISO 8601, with an offset.
    started: str | None = None
    dice: DiceKind = "screen"
    #: The kind of bot in a seat, by that player's name.
    bots: Mapping[str, str] = field(default_factory=dict)

    @property
    def format(self) -> int:
        """The oldest format that holds it, so that an older Farkle reads all that it can."""
        return self.rules.format

    def to_dict(self) -> dict[str, Any]:
        """The record with every field and rule spelled out, ready for JSON."""
        return {
            "format": self.format,
            "id": self.id,
            "started": self.started,
            "dice": self.dice,
            "players": list(self.players),
            "bots": dict(self.bots),
            "rules": self.rules.to_stored(self.format),
            "moves": list(self.moves),
        }

    def renamed(self, old: str, new: str) -> "Record":
        """The same game with one player called something else throughout."""

        def name(given: str) -> str:
            return new if name_key(given) == name_key(old) else given

        def move(text: str) -> str:
            read = read_move(text)
            return str(replace(read, name=name(read.name))) if isinstance(read, NamedMove) else text

        return replace(
            self,
            players=tuple(map(name, self.players)),
            moves=tuple(map(move, self.moves)),
            bots={name(bot): kind for bot, kind in self.bots.items()},
        )


class Step(NamedTuple):
    """One move of a record, with the game on either side of it."""

    before: Game
    move: Move
    after: Game
    events: tuple[Event, ...]


class Replay(NamedTuple):
    """The game after a record's first `played` moves; `error` is why the next was refused."""

    game: Game
    played: int
    error: MoveError | None


def steps(record: Record) -> Iterator[Step]:
    """Each move in turn. Raises `MoveError` on reaching one that is refused."""
    game = new_game(record.players, record.rules)
    for text in record.moves:
        move = read_move(text)
        after, events = play(game, move)
        yield Step(game, move, after, events)
        game = after


def replay(record: Record) -> Replay:
    """Play a record as far as it is valid."""
    game = new_game(record.players, record.rules)
    for played, move in enumerate(record.moves):
        try:
            game = play(game, move).game
        except MoveError as error:
            return Replay(game, played, error)
    return Replay(game, len(record.moves), None)


def read_record(source: bytes | str | Mapping[str, Any]) -> Record:
    """A record from JSON, as text or already parsed. Its moves are judged by `replay`."""
    data = read_json(source) if isinstance(source, bytes | str) else source
    if not isinstance(data, Mapping):
        raise BadRecord("A record is a JSON object with players, rules and moves.")
    given = _once_each([(slug(str(key)), value) for key, value in data.items()])
    given = {key: value for key, value in given.items() if value is not None}
    _check_format(given.get("format", FORMAT))
    _check_spelling(given)
    moves = tuple(_texts(given, "moves"))
    try:
        players = read_names(_texts(given, "players"))
        new_game(players)
        return Record(
            players,
            read_rules(given.get("rules", {})),
            moves,
            _id(given.get("id")),
            _started(given.get("started")),
            _dice(given.get("dice"), moves),
            _bots(given.get("bots") or {}),
        )
    except FarkleError as error:
        raise BadRecord(str(error)) from None


def read_json(source: bytes | str) -> object:
    """JSON as any editor saves it, or a `BadRecord` that names the cause."""
    text = decode(source)
    if not text.strip():
        raise BadRecord("It is empty.")
    try:
        return json.loads(text, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise BadRecord("The JSON stops short, as if the file was cut off.") from None
        near = quote(text[max(0, error.pos - 20) : error.pos + 20].strip())
        raise BadRecord(
            f"It is not valid JSON at line {error.lineno}, near {near}: {error.msg}."
        ) from None
    except RecursionError:
        raise BadRecord("It is nested too deeply to be a record.") from None
    except ValueError:
        raise BadRecord("It holds a number that is far too long.") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadRecord(f"{quote(key)} is given twice.")
        fields[key] = value
    return fields


def _check_format(given: object) -> None:
    number = whole_number(given)
    if number is None or number < 1:
        raise BadRecord(f"The record's format must be 1 or {FORMAT}, not {quote(given)}.")
    if number > FORMAT:
        raise BadRecord(f"This record has format {quote(given)}, so it needs a newer Farkle.")


def _check_spelling(given: Mapping[str, Any]) -> None:
    # Extra fields are allowed, but a misspelt "rules" must not quietly mean classic.
    if "rules" not in given:
        for key in get_close_matches("rules", list(given), n=1, cutoff=0.75):
            raise BadRecord(f'The record has {quote(key)}. Did you mean "rules"?')


def _texts(given: Mapping[str, Any], key: str) -> list[str]:
    if key not in given:
        raise BadRecord(f'The record has no "{key}".')
    texts = given[key]
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise BadRecord(f'The record\'s "{key}" must be a list of texts in quotes.')
    return list(texts)


def _id(given: object) -> str | None:
    if given is None:
        return None
    short_number = isinstance(given, int) and given.bit_length() < 64
    text = str(given).strip() if isinstance(given, str) or short_number else None
    if text is None or len(text) > MAX_ID or text != printable(text):
        raise BadRecord(f"The record's id must be a short text, not {quote(given)}.")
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
            f"The record's start must be like 2026-12-24T20:30:00Z, not {quote(given)}."
        ) from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).isoformat()


def _dice(given: object, moves: tuple[str, ...]) -> DiceKind:
    if given is None or given == "":
        words = (move.lower().split() for move in moves if move.strip())
        typed = any(w[0] == "farkle" or (w[0] == "bank" and len(w) > 1) for w in words)
        return "real" if typed else "screen"
    kind = slug(given) if isinstance(given, str) else None
    if kind not in ("screen", "real"):
        raise BadRecord(f'The record\'s dice must be "screen" or "real", not {quote(given)}.')
    return "real" if kind == "real" else "screen"


def _bots(given: object) -> dict[str, str]:
    if not isinstance(given, Mapping) or not all(
        isinstance(text, str) for pair in given.items() for text in pair
    ):
        raise BadRecord('The record\'s bots must be like {"Ace": "expert"}.')
    return {read_name(name): read_name(kind).lower() for name, kind in given.items()}
