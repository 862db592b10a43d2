"""A game's record: who sat down, under which rules, and every move since."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from farkle.engine.errors import MoveError
from farkle.engine.names import name_key
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game, new_game
from farkle.engine.play.moves import Move, NamedMove, read_move
from farkle.engine.play.new_rules import with_rules
from farkle.engine.play.play import play
from farkle.engine.play.start import Start, started_at
from farkle.engine.play.teams import Teams, with_teams
from farkle.engine.rules.rules import CLASSIC, Rules

#: The newest format that can be read.
FORMAT = 2

DiceKind = Literal["screen", "real"]


@dataclass(frozen=True)
class RuleChange:
    """The rules in force once the record's first `after` moves have been played."""

    after: int
    rules: Rules


@dataclass(frozen=True)
class Record:
    #: Those who began the game, in their first seats.
    players: tuple[str, ...]
    #: Those that it began under.
    rules: Rules = CLASSIC
    moves: tuple[str, ...] = ()
    id: str | None = None
    #: ISO 8601, with an offset.
    started: str | None = None
    dice: DiceKind = "screen"
    #: The kind of bot in a seat, by that player's name.
    bots: Mapping[str, str] = field(default_factory=dict)
    carried_over: Start | None = None
    #: In order, and at most one after any move.
    rule_changes: tuple[RuleChange, ...] = ()
    #: The members of each team in their order of rolling, by that player's name.
    teams: Teams = field(default_factory=dict)
    #: Whether each round's turns were played all at once.
    together: bool = False
    #: The places, from 0 and in order, of the moves that a bot made for somebody who was away.
    stand_ins: tuple[int, ...] = ()

    @property
    def format(self) -> int:
        """The oldest format that holds it, so that an older Farkle reads all that it can."""
        return max(self.rules.format, 2 if self.extras().keys() - {"stand_ins"} else 1)

    @property
    def latest_rules(self) -> Rules:
        return self.rule_changes[-1].rules if self.rule_changes else self.rules

    def to_dict(self) -> dict[str, Any]:
        """The record with every field and rule of its format spelled out, ready for JSON."""
        return {
            "format": self.format,
            "id": self.id,
            "started": self.started,
            "dice": self.dice,
            "players": list(self.players),
            "bots": dict(self.bots),
            "rules": self.rules.to_stored(self.format),
            **self.extras(),
            "moves": list(self.moves),
        }

    def extras(self) -> dict[str, Any]:
        """Those optional fields that it uses, ready for JSON. Format 1 can ignore `stand_ins`."""
        fields = {
            "teams": {team: list(members) for team, members in self.teams.items()},
            "together": self.together,
            "stand_ins": list(self.stand_ins),
            "carried_over": self.carried_over and _start_fields(self.carried_over, self.players),
            "rule_changes": [
                {"after": change.after, "rules": change.rules.to_dict()}
                for change in self.rule_changes
            ],
        }
        return {key: value for key, value in fields.items() if value}

    def up_to(self, played: int) -> "Record":
        """The record as it was with so many moves, and the rules that the next was played by."""
        changes = tuple(change for change in self.rule_changes if change.after <= played)
        stand_ins = tuple(place for place in self.stand_ins if place < played)
        return replace(self, moves=self.moves[:played], rule_changes=changes, stand_ins=stand_ins)

    def renamed(self, old: str, new: str) -> "Record":
        """The same game with one player or team member called something else throughout."""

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
            teams={name(team): tuple(map(name, members)) for team, members in self.teams.items()},
        )


def _start_fields(start: Start, players: tuple[str, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "scores": list(start.scores),
        "streaks": list(start.streaks),
        "opened": list(start.opened),
        "turn": players[start.turn],
        "round": start.round,
    }
    if start.to_play is not None:
        fields["to_play"] = [players[seat] for seat in start.to_play]
    return fields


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


def first_game(record: Record) -> Game:
    """The game before its first move, and before any change of rules."""
    game = with_teams(new_game(record.players, record.rules), record.teams)
    return started_at(game, record.carried_over) if record.carried_over else game


def steps(record: Record) -> Iterator[Step]:
    """Each move in turn. Raises `MoveError` on reaching one that is refused.

    A change of rules falls between one step's `after` and the next one's `before`.
    """
    game, changes = first_game(record), _rules_by_place(record)
    for place, text in enumerate(record.moves):
        if place in changes:
            game = with_rules(game, changes[place])
        move = read_move(text)
        after, events = play(game, move)
        yield Step(game, move, after, events)
        game = after
    with_last_change(game, record)


def replay(record: Record) -> Replay:
    """Play a record as far as it is valid."""
    game, changes, played = first_game(record), _rules_by_place(record), 0
    try:
        for move in record.moves:
            if played in changes:
                game = with_rules(game, changes[played])
            game = play(game, move).game
            played += 1
        return Replay(with_last_change(game, record), played, None)
    except MoveError as error:
        return Replay(game, played, error)


def with_last_change(game: Game, record: Record) -> Game:
    """The game after a record's last step, under any change of rules made since."""
    rules = _rules_by_place(record).get(len(record.moves))
    return with_rules(game, rules) if rules else game


def _rules_by_place(record: Record) -> dict[int, Rules]:
    return {change.after: change.rules for change in record.rule_changes}
