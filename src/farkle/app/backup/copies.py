"""Storing an imported game: once, and over a different copy only if that is asked for."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Literal

from farkle.app.backup.details import store_details
from farkle.app.backup.parsing import Copy
from farkle.app.history.summaries import summarise
from farkle.app.roles import Anyone
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.records.record import AUTHOR_FIELDS, Record, first_game, step_lengths
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, number, say, say_counted
from farkle.store import backups, games, summaries, tables
from farkle.store.database import Sql, StoreError
from farkle.store.summaries import Summary

Outcome = Literal["added", "updated", "known"]

# An id that we made from a record's content: "d" if it had a date, "u" if it had none.
_MADE_ID = re.compile(r"([du])-[0-9a-f]{10}")
_MOST_TURNS = 5
_HALF_A_DAY = 12 * 3600


class Conflict(FarkleError):
    """Taking this copy would lose something here, or bring back what was removed here."""

    code = "conflict"

    def __init__(self, game: str, started: str | None, copy: Copy, *differences: str) -> None:
        self.game, self.started, self.copy = game, started or "", copy
        self.differences = differences
        remedy = say("It is left as it is. To take this copy instead, import it with --replace.")
        super().__init__(joined([*differences, remedy]))


def store_game(
    sql: Sql, by: Anyone, group: str, copy: Copy, *, agreed: bool = False
) -> tuple[str, Outcome]:
    """Gives its stored id too. Unless it is `agreed` to, a `Conflict` changes nothing."""
    file_id = copy.record.id or _stored_copy(sql, group, copy) or _made_id(copy.record)
    copy = copy._replace(record=replace(copy.record, id=file_id))
    # Anyone else would learn from the id that it was given whether another group has that game.
    may_keep_id = by.is_owner and games.group_of(sql, file_id) is None
    game_id = games.filed_as(sql, group, file_id) or (file_id if may_keep_id else games.new_id())
    deleted = say("The game {id} was deleted here, or moved to another group.", id=file_id)
    gone: str | None = deleted if games.was_deleted(sql, group, file_id) else None
    try:
        stored = games.load_game(sql, game_id)
    except StoreError as damaged:
        stored, gone = None, damaged.message
    if stored is None:
        record = games.stamped(replace(copy.record, id=game_id))
        if gone and not agreed:
            raise Conflict(game_id, record.started, copy, gone, _in_the_file(copy.summary))
        outcome = _add(sql, group, record, copy)
    else:
        outcome = _update(sql, stored, copy, agreed)
    # What its table can redo is counted in steps, so those must be the same.
    same = outcome != "known" or (
        stored and step_lengths(stored.steps) == step_lengths(copy.record.steps)
    )
    if same and copy.table:
        from farkle.app.backup import saved_tables

        has_new_hands = saved_tables.store(sql, group, game_id, copy.table, by.app.code_length)
        outcome = "updated" if has_new_hands and outcome == "known" else outcome
    return game_id, outcome


def _add(sql: Sql, group: str, record: Record, copy: Copy) -> Outcome:
    games.delete_game(sql, group, str(record.id))  # A damaged one may be in the way.
    finished = copy.summary.state == "finished"
    games.add_game(sql, group, record, finished=finished, file_id=copy.record.id)
    store_details(sql, record, copy.details)
    summaries.save_summary(sql, str(record.id), None, copy.summary)
    return "added"


def _update(sql: Sql, stored: Record, copy: Copy, agreed: bool) -> Outcome:
    game_id, record = str(stored.id), copy.record
    difference = _difference(stored, record)
    if not difference and len(_course(record)) <= len(_course(stored)):
        return "known"
    # A record that does not name its dice passes for a screen game until its first total.
    dice = "real" if record.dice == "real" else stored.dice
    if not difference and dice != stored.dice and tables.table_holding(sql, game_id):
        difference = say("The stored game {id} is played with screen dice.", id=game_id)
    if not agreed and (cause := difference or _undone(sql, stored, record)):
        here = summaries.load_summary(sql, game_id) or summarise(stored)
        raise Conflict(game_id, stored.started, copy, cause, *_differences(here, copy.summary))
    started = record.started if _is_redated(stored, record) else stored.started
    record = replace(record, id=game_id, started=started)
    if difference:
        tables.close_table_of(sql, game_id)  # Its seats may be those of other people.
        new = record
    else:
        tables.game_was_replaced(sql, game_id)
        new = replace(stored, steps=record.steps, dice=dice, bots={**record.bots, **stored.bots})
    games.update_game(sql, stored, new, finished=copy.summary.state == "finished")
    store_details(sql, new, copy.details)
    # Otherwise the summary is worked out again when it is read.
    if new == record and games.colours(sql, game_id) == list(copy.details.colours):
        summaries.save_summary(sql, game_id, None, copy.summary)
    return "updated"


def _undone(sql: Sql, stored: Record, longer: Record) -> str | None:
    """A step that was taken back here, and that the longer copy would bring back."""
    moves = list(enumerate(longer.moves))[len(stored.moves) :]
    changes = [(after, "") for after, _ in longer.rule_changes[len(stored.rule_changes) :]]
    for _, move in sorted({*moves, *changes} & {*games.undone(sql, str(stored.id))}):
        if not move:
            return say("A change of rules was undone in the stored game {id}.", id=str(stored.id))
        return say('"{move}" was undone in the stored game {id}.', move=move, id=str(stored.id))
    return None


def _difference(stored: Record, copy: Record) -> str | None:
    """How the stored game differs, unless one of the two only goes on longer."""
    game = stored.id or ""
    if _is_redated(stored, copy):
        here, there = str(stored.started)[:10], str(copy.started)[:10]
        return say("It is dated {ours} here, and {theirs} in the file.", ours=here, theirs=there)
    if _has_only_scores(stored) and _position(stored) != _position(copy):
        return say("Its result differs.")
    if list(map(name_key, stored.players)) != list(map(name_key, copy.players)):
        return say("The stored game {id} has other players.", id=game)
    if _teams(stored) != _teams(copy):
        return say("The stored game {id} has other teams.", id=game)
    if stored.together != copy.together:
        return say("The stored game {id} differs in whether everyone played at once.", id=game)
    if _position(stored) != _position(copy):
        return say("The stored game {id} begins from another position.", id=game)
    if stored.rules != copy.rules:
        return say("The stored game {id} has other rules.", id=game)
    for place, (ours, theirs) in enumerate(zip(stored.moves, copy.moves, strict=False), 1):
        if ours != theirs and name_key(ours) != name_key(theirs):
            return say(
                'The stored game {id} has "{ours}" as move {move:,}, not "{theirs}".',
                id=game,
                ours=ours,
                move=place,
                theirs=theirs,
            )
    pairs = zip(_course(stored), _course(copy), strict=False)
    if any(ours != theirs for ours, theirs in pairs):
        return say("The stored game {id} has other changes of rules.", id=game)
    return None


def _has_only_scores(record: Record) -> bool:
    return bool(record.carried_over and record.carried_over.finished)


def _is_redated(stored: Record, copy: Record) -> bool:
    """Any other game is known by its moves, and keeps its date."""
    apart = summaries.moment_of(str(stored.started)) - summaries.moment_of(str(copy.started))
    return _has_only_scores(stored) and bool(copy.started) and abs(apart) > _HALF_A_DAY


def _teams(record: Record) -> dict[str, list[str]]:
    return {name_key(team): list(map(name_key, names)) for team, names in record.teams.items()}


def _position(record: Record) -> object:
    """Where it began, however that was written down."""
    game = first_game(record)
    players = [(player.score, player.streak, player.opened) for player in game.players]
    return players, game.turn.player, game.round, game.ending, game.to_play, game.winners


def _course(record: Record) -> list[Rules | None]:
    """What happened, in order: each change of rules, and None for each move."""
    course: list[Rules | None] = [None] * len(record.moves)
    for change in reversed(record.rule_changes):
        course.insert(change.after, change.rules)
    return course


def _stored_copy(sql: Sql, group: str, copy: Copy) -> str | None:
    """The file id of the stored game that a record without an id is a copy of."""
    record, summary = copy.record, copy.summary
    lengths = {}
    for game_id, file_id, started in backups.opened_alike(sql, group, summary.opening):
        made = _MADE_ID.fullmatch(file_id)
        if record.started:
            same_start = summaries.moment_of(started) == summaries.moment_of(record.started)
            if not (same_start or (made and made[1] == "u")):
                continue
        stored = games.load_game(sql, game_id)
        if stored is None or _difference(stored, record):
            continue
        # A game just begun here is the start of any record of the same people, and no copy of it.
        if record.started or made or len(stored.moves) >= len(record.moves):
            lengths[file_id] = len(stored.moves)
    return max(lengths, key=lengths.__getitem__, default=None)


def _made_id(record: Record) -> str:
    # Only what a later version would read the same, so that it would make the same id.
    game: list[object] = [record.started, record.players, record.rules.departures(), record.moves]
    if extras := {
        key: value for key, value in record.extras().items() if key not in AUTHOR_FIELDS.values()
    }:
        # A change's rules are spelled out in full, and a later version may have more settings.
        changes = [(change.after, change.rules.departures()) for change in record.rule_changes]
        game.append(extras | {"rule_changes": changes})
    digest = sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()
    return f"{'d' if record.started else 'u'}-{digest[:10]}"


def _differences(here: Summary, copy: Summary) -> list[str]:
    """Names, the turns that both copies have, and then where each stands."""
    turns = list(_turns(here, copy))
    more = len(turns) - _MOST_TURNS
    rest = say_counted("{count:,} more turn differs.", "{count:,} more turns differ.", more)
    return [
        *_names(here, copy),
        *turns[:_MOST_TURNS],
        *([rest] if more > 0 else []),
        say("Here, in round {round:,}: {scores}.", round=here.rounds, scores=_scores(here))
        if here.rounds
        else say("Here: {scores}.", scores=_scores(here)),
        _in_the_file(copy),
    ]


def _in_the_file(copy: Summary) -> str:
    if not copy.rounds:
        return say("In the file: {scores}.", scores=_scores(copy))
    return say(
        "In the file, in round {round:,}: {scores}.", round=copy.rounds, scores=_scores(copy)
    )


def _names(here: Summary, copy: Summary) -> Iterator[str]:
    ours = {name_key(seat.name) for seat in here.seats}
    theirs = {seat.player: seat.name for seat in copy.seats}
    for seat in here.seats:
        other = theirs.get(seat.player, seat.name)
        if name_key(other) not in ours:
            yield say("{name} is called {other} in the file.", name=seat.name, other=other)


def _turns(here: Summary, copy: Summary) -> Iterator[str]:
    names, theirs = {seat.player: seat.name for seat in here.seats}, _cells(copy)
    for (round_, player), ours in _cells(here).items():
        if theirs.get((round_, player), ours) != ours:
            yield say(
                "Round {round:,}, {name}: {ours:,} here, and {theirs:,} in the file.",
                round=round_,
                name=names[player],
                ours=ours,
                theirs=theirs[round_, player],
            )


def _cells(summary: Summary) -> Counter[tuple[int, int]]:
    """What each round did to each player's score."""
    cells: Counter[tuple[int, int]] = Counter()
    for entry in summary.sheet:
        cells[entry.round, entry.player] += entry.change
    return cells


def _scores(summary: Summary) -> str:
    return joined((joined([seat.name, number(seat.score)]) for seat in summary.seats), ", ")
