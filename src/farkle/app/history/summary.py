"""Working out what a game came to, and keeping the stored summaries up to date."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from farkle.app.tables.setup import COLOURS
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.play.game import Game, Player, new_game
from farkle.engine.play.moves import Roll
from farkle.engine.records.record import Record, steps
from farkle.engine.records.sheet import Entry, entries_for
from farkle.store import games, summaries
from farkle.store.database import Database, Sql
from farkle.store.summaries import Result, Summary

UNREADABLE = Summary("damaged", 0, (), (), "")
_OPENING_MOVES = 12


@dataclass
class _Tally:
    turns: int = 0
    banked: int = 0
    farkles: int = 0
    best_turn: int = 0
    biggest_loss: int = 0
    run: int = 0
    longest_run: int = 0
    deficit: int = 0
    faces: list[int] = field(default_factory=lambda: [0] * 6)

    def add_turn(self, entry: Entry, before: Game) -> None:
        self.turns += 1
        leading = max(player.score for player in before.players if player.playing)
        self.deficit = max(self.deficit, leading - before.current.score)
        if entry.kind == "bank":
            self.banked += entry.points
            self.best_turn = max(self.best_turn, entry.points)
            self.run = 0
        else:
            self.farkles += 1
            self.biggest_loss = max(self.biggest_loss, entry.points)
            self.run += 1
            self.longest_run = max(self.longest_run, self.run)


def summarise(record: Record) -> Summary:
    """A record that has a refused move is summed up to there, and marked as damaged."""
    game, damaged = new_game(record.players, record.rules), False
    tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
    sheet = []
    try:
        for place, step in enumerate(steps(record)):
            game = step.after
            if isinstance(step.move, Roll) and record.dice == "screen":
                faces = tallies[step.before.turn.player].faces
                for face in step.move.faces:
                    faces[face - 1] += 1
            for entry in entries_for(step, place):
                sheet.append(entry)
                if entry.kind in ("bank", "farkle"):
                    tallies[entry.player].add_turn(entry, step.before)
    except FarkleError:
        damaged = True
    bots = {name_key(name): kind for name, kind in record.bots.items()}
    return Summary(
        "damaged" if damaged else "finished" if game.over else "unfinished",
        game.round,
        tuple(_result(game, p, bots.get(name_key(p.name)), tallies[p.id]) for p in game.seated),
        tuple(sheet),
        _opening(record),
    )


def _result(game: Game, player: Player, bot: str | None, tally: _Tally) -> Result:
    rivals = [other for other in game.players if other is not player]
    above = sum(_standing(game, other) > _standing(game, player) for other in rivals)
    won = player.id in game.winners
    second = max((other.score for other in rivals if other.playing), default=player.score)
    return Result(
        player.id,
        player.name,
        bot,
        player.score,
        above + 1 if game.over else None,
        player.playing,
        tally.turns,
        tally.banked,
        tally.farkles,
        tally.best_turn,
        tally.biggest_loss,
        tally.longest_run,
        tally.deficit if won and rivals else 0,
        max(0, player.score - second) if won else 0,
        player.score,
        not rivals,
        player.id % COLOURS,
        None,
        tuple(tally.faces),
    )


def _standing(game: Game, player: Player) -> tuple[bool, bool, int]:
    # An instant winner need not have the highest score.
    return player.id in game.winners, player.playing, player.score


def _opening(record: Record) -> str:
    setting = json.dumps(
        [list(map(name_key, record.players)), record.rules.departures()], sort_keys=True
    )
    lines = sha256(setting.encode()).hexdigest()[:16], *record.moves[:_OPENING_MOVES]
    return "".join(f"{name_key(line)}\n" for line in lines)


class Fetched(NamedTuple):
    """A stored game to be summarised. It has no record if it cannot be read."""

    id: str
    revision: int | None
    record: Record | None


def catch_up(database: Database) -> None:
    """Summarise the games that were played since history was last read."""
    with database.reading() as sql:
        behind = summaries.out_of_date(sql)
    for game_id in behind:
        with database.reading() as sql:
            game = fetch(sql, game_id)
        keep(database, game, *summarise_all([game]))


def fetch(sql: Sql, game_id: str) -> Fetched:
    try:
        record = games.load_game(sql, game_id)
        new_game(record.players if record else ())
    except FarkleError:
        record = None
    return Fetched(game_id, summaries.revision_of(sql, game_id), record)


def summarise_all(fetched: Iterable[Fetched]) -> list[Summary]:
    return [summarise(game.record) if game.record else UNREADABLE for game in fetched]


def keep(database: Database, game: Fetched, summary: Summary) -> None:
    if game.revision is not None:
        with database.writing() as sql:
            summaries.save_summary(sql, game.id, game.revision, summary)
