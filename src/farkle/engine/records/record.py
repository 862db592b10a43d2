"""A game's record: who sat down, under which rules, and every step since."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import accumulate, chain, repeat, takewhile
from operator import attrgetter, eq
from typing import Any, Literal, NamedTuple

from farkle.engine.errors import MoveError
from farkle.engine.names import name_key
from farkle.engine.play.game import Game, make, new_game
from farkle.engine.play.moves import Adjust, NamedMove, TurnMove, read_move
from farkle.engine.play.play import play
from farkle.engine.play.start import Start, Teams, started_at, with_rules, with_teams
from farkle.engine.play.steps import Author, Step, Transition
from farkle.engine.rules.rules import CLASSIC, Rules

#: The format that is written. Every earlier one is read.
FORMAT = 2
#: The fields in which a file lists the places of an author's moves.
AUTHOR_FIELDS: Mapping[Author, str] = {"stand_in": "stand_ins", "clock": "timed_out"}

_MOVES = attrgetter("moves")

DiceKind = Literal["screen", "real"]


class RuleChange(NamedTuple):
    """The rules in force once the record's first `after` moves have been played."""

    after: int
    rules: Rules


@dataclass(frozen=True, init=False)
class Record:
    #: Those who began the game, in their first seats.
    players: tuple[str, ...]
    #: Those that it began under.
    rules: Rules
    steps: tuple[Step, ...]
    id: str | None
    #: ISO 8601, with an offset.
    started: str | None
    dice: DiceKind
    #: The kind of bot in a seat, by that player's name.
    bots: Mapping[str, str]
    carried_over: Start | None
    #: The members of each team in their order of rolling, by that player's name.
    teams: Teams
    #: Whether each round's turns were played all at once.
    together: bool
    #: The final round that the group had chosen, where playing at once imposed another.
    chosen_final_round: str

    def __init__(
        self,
        players: tuple[str, ...],
        rules: Rules = CLASSIC,
        moves: Sequence[str] | None = None,
        id: str | None = None,
        started: str | None = None,
        dice: DiceKind = "screen",
        bots: Mapping[str, str] | None = None,
        carried_over: Start | None = None,
        teams: Teams | None = None,
        together: bool = False,
        chosen_final_round: str = CLASSIC.final_round,
        steps: tuple[Step, ...] = (),
    ) -> None:
        """Give either bare `moves` or their `steps`."""
        steps = steps if moves is None else into_steps(moves)
        vars(self).update(
            players=players,
            rules=rules,
            steps=steps,
            id=id,
            started=started,
            dice=dice,
            bots=bots or {},
            carried_over=carried_over,
            teams=teams or {},
            together=together,
            chosen_final_round=chosen_final_round,
        )

    def __getstate__(self) -> dict[str, Any]:
        """Plain tuples are pickled several times sooner than named ones."""
        return vars(self) | {"steps": list(map(tuple, self.steps))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, steps=tuple(map(make, repeat(Step), state["steps"])))

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(map(_MOVES, self.steps)))

    @property
    def rule_changes(self) -> tuple[RuleChange, ...]:
        return tuple(RuleChange(at, step.rules) for at, step in self._unusual if step.rules)

    @property
    def latest_rules(self) -> Rules:
        return next((step.rules for step in reversed(self.steps) if step.rules), self.rules)

    @property
    def chosen_rules(self) -> Rules:
        """The latest rules as the group chose them, to be named and offered again."""
        rules = self.latest_rules
        return rules.changed({"final_round": self.chosen_final_round}) if self.together else rules

    def has_heading_of(self, other: "Record") -> bool:
        """Whether the two differ in nothing but their steps."""
        return bool(_HEADING(self) == _HEADING(other))

    def to_dict(self) -> dict[str, Any]:
        """The record with every setting spelled out, ready for JSON."""
        return {
            "format": FORMAT,
            "id": self.id,
            "started": self.started,
            "dice": self.dice,
            "players": list(self.players),
            "bots": dict(self.bots),
            "rules": self.rules.to_dict(),
            **self.extras(),
            "moves": list(self.moves),
        }

    def extras(self) -> dict[str, Any]:
        """Those optional fields that it uses, ready for JSON."""
        places: dict[str, list[int]] = {field: [] for field in AUTHOR_FIELDS.values()}
        for place, step in self._unusual:
            if step.author in AUTHOR_FIELDS:
                places[AUTHOR_FIELDS[step.author]] += range(place, place + len(step.moves))
        unusual = self.together and self.chosen_final_round != CLASSIC.final_round
        fields = {
            "teams": {team: list(members) for team, members in self.teams.items()},
            "together": self.together,
            "chosen_final_round": self.chosen_final_round if unusual else None,
            **places,
            "carried_over": self.carried_over and _start_fields(self.carried_over, self.players),
            "rule_changes": [
                {"after": after, "rules": rules.to_dict()} for after, rules in self.rule_changes
            ],
        }
        return {key: value for key, value in fields.items() if value}

    def up_to(self, played: int) -> "Record":
        """The record as it was with so many moves, and the rules that the next was played by."""
        steps = (
            step._replace(moves=step.moves[: played - at])
            if at + len(step.moves) > played
            else step
            for at, step in self._placed()
            if at < played or (at == played and step.rules)
        )
        return replace(self, steps=tuple(steps))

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
            steps=tuple(step._replace(moves=tuple(map(move, step.moves))) for step in self.steps),
            bots={name(bot): kind for bot, kind in self.bots.items()},
            teams={name(team): tuple(map(name, members)) for team, members in self.teams.items()},
        )

    def _placed(self) -> Iterator[tuple[int, Step]]:
        """Each step, with the number of moves before it."""
        return zip(accumulate(step_lengths(self.steps), initial=0), self.steps, strict=False)

    @cached_property
    def _unusual(self) -> list[tuple[int, Step]]:
        """The changes of rules, and the steps that were made for their player."""
        return [(at, s) for at, s in self._placed() if s.rules or s.author in AUTHOR_FIELDS]


_HEADING = attrgetter(*(each.name for each in fields(Record) if each.name != "steps"))


def in_common(first: Iterable[object], second: Iterable[object]) -> int:
    """For how long the two begin alike."""
    return sum(takewhile(bool, map(eq, first, second)))


def step_lengths(steps: Iterable[Step]) -> list[int]:
    return list(map(len, map(_MOVES, steps)))


def into_steps(moves: Iterable[str], authors: Mapping[int, Author] = {}) -> tuple[Step, ...]:
    """A file's bare moves, given the `authors` that it names by their places.

    A keep or an adoption is one step with the bank that follows it, as it is on a screen.
    """
    steps, previous = list[Step](), ""
    for place, move in enumerate(moves):
        author = authors.get(place, "person")
        banks = previous.startswith("keep") if move == "bank" else previous == "adopt"
        if banks and move.startswith("bank") and steps[-1].author == author:
            steps[-1] = Step((previous, move), author)
        else:
            steps.append(make(Step, ((move,), author, None, None)))
        previous = move
    return tuple(steps)


def with_changes(steps: tuple[Step, ...], changes: Sequence[RuleChange]) -> tuple[Step, ...]:
    """These steps, with each change of rules at its place. One that falls in a step splits it."""
    if not changes:
        return steps
    due, merged = dict(changes), list[Step]()
    moves = ((move, step.author, at) for step in steps for at, move in enumerate(step.moves))
    for place, (move, author, at) in enumerate(moves):
        if place in due:
            merged.append(Step((), rules=due.pop(place)))
        earlier = merged.pop().moves if at and merged[-1].moves else ()
        merged.append(Step((*earlier, move), author))
    return *merged, *(Step((), rules=rules) for rules in due.values())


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
    if start.winners:
        fields["winners"] = [players[seat] for seat in start.winners]
    return fields


class Replay(NamedTuple):
    """The game after a record's first `played` moves; `error` is why the next was refused."""

    game: Game
    played: int
    error: MoveError | None


class Mark(NamedTuple):
    """The game after a record's first so many steps and moves. A replay can begin there."""

    game: Game
    steps: int = 0
    moves: int = 0


def first_game(record: Record) -> Game:
    """The game before its first move, and before any change of rules."""
    game = with_teams(new_game(record.players, record.rules), record.teams)
    game = game._replace(together=record.together)
    return started_at(game, record.carried_over) if record.carried_over else game


def opening_game(record: Record) -> Game:
    """The game as play began: scores from paper may stand in a record as its first adjustments."""
    game = first_game(record)
    for each in transitions(record):
        if not isinstance(each.move, Adjust):
            break
        game = each.after
    return game


def transitions(
    record: Record, since: Mark | None = None, known: Mapping[int, Transition] = {}
) -> Iterator[Transition]:
    """Each move in turn. Raises `MoveError` on reaching one that is refused.

    A change of rules falls between one move's `after` and the next one's `before`. A move is not
    played again if the one that is `known` at its place was the same, in the same game.
    """
    game, first, place = since or Mark(first_game(record))
    bots = set(map(name_key, record.bots))
    for texts, author, _, rules in record.steps[first:]:
        if rules:
            game = with_rules(game, rules)
            continue
        by_a_bot = bots and name_key(game.current.name) in bots
        if by_a_bot and isinstance(read_move(texts[0]), TurnMove):
            author = "bot"
        step = make(Step, (texts, author, game.turn.player, None))
        for text in texts:
            move = read_move(text)
            same = place in known and known[place][:2] == (game, move)
            after, events = known[place][2:4] if same else play(game, move)
            yield make(Transition, (game, move, after, events, step, place))
            game, place = after, place + 1


def replay(record: Record) -> Replay:
    """Play a record as far as it is valid."""
    game, played = first_game(record), 0
    try:
        for step in record.steps:
            if step.rules:
                game = with_rules(game, step.rules)
            for move in step.moves:
                game = play(game, move).game
                played += 1
    except MoveError as error:
        return Replay(game, played, error)
    return Replay(game, played, None)
