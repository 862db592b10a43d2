"""Made-up games for tests and benchmarks."""

import asyncio
import csv
import io
import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from typing import NamedTuple

from farkle import Record, Rules, legal_moves, new_game, play, preset
from farkle.app.application import Application
from farkle.app.backup.exporting import export
from farkle.app.backup.importing import Import
from farkle.app.history import merging, statistics
from farkle.app.roles import Call, Organiser
from farkle.app.tokens import digest
from farkle.engine.play.moves import Bank, Roll
from farkle.engine.play.start import Start
from farkle.store import groups
from farkle.store.groups import HOME
from farkle.store.tallies import Scope
from tests.app.fakes import FakeClock, FakeRunner

QUICK = preset("house").changed({"target": 2000})
SHORT = {"target": 5000, "final_round": "none"}


def random_game(seed, players=("Ann", "Bo"), rules=QUICK, *, most=10**6, events=0.0, **fields):
    """A sensibly played game, cut off after `most` moves.

    `events` is how often someone joins, leaves, moves, is skipped or has a score adjusted.
    """
    chance, game, moves = random.Random(seed), new_game(players, rules), []
    while not game.over and len(moves) < most:
        move = _event(chance, game) if chance.random() < events else None
        move = move or _turn_move(chance, game, fields.get("dice") == "real")
        game = play(game, move).game
        moves.append(str(move))
    return Record(tuple(players), rules, tuple(moves), **fields)


def _turn_move(chance, game, by_total):
    if by_total and game.turn.stage == "start" and chance.random() < 0.8:
        return chance.choice(["farkle", f"bank {game.minimum + 50 * chance.randint(1, 16)}"])
    legal = legal_moves(game)
    if Bank() in legal and (game.turn.dice_left < 4 or chance.random() < 0.2):
        return Bank()
    if legal[0] != Roll() or (game.turn.offer and chance.random() < 0.3):
        return legal[-1] if game.turn.offer else legal[0]
    return Roll(tuple(chance.randint(1, 6) for _ in range(game.turn.dice_left)))


def _event(chance, game):
    someone = chance.choice(game.playing).name
    options = ["skip", f"adjust -150 {someone}"]
    if len(game.playing) > 1:
        options.append(f"leave {someone}")
    if not game.ending:
        options.append(f"seat 1 {someone}")
        options += [f"join {name}" for name in ("Noor", "李; |%41") if not game.find(name)]
    return chance.choice(options)


def result(started, *names):
    """Only final scores, as from a spreadsheet. The first name wins, by 500."""
    scores = tuple(range(10_000, 0, -500))[: len(names)]
    local = datetime.fromisoformat(started).astimezone().isoformat()
    return Record(names, started=local, dice="real", carried_over=Start(scores, to_play=()))


def earlier(*moves):
    return Record(("Ann", "Bo"), Rules(**SHORT), moves, started="2020-01-01T20:00Z", dice="real")


def as_owner(database, work):
    """Run `work(owner)` in an application. Its thread is its own, as a browser's has a loop."""

    async def run():
        app = Application(database, FakeRunner(), FakeClock(), database.path.with_name("solved"))
        with closing(app):
            return await work(Organiser(Call(app, on_own_device=True)))

    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, run()).result()


class Report(NamedTuple):
    """The outcome of an import."""

    added: int = 0
    updated: int = 0
    known: int = 0
    problems: tuple = ()
    notes: tuple = ()


def import_data(database, data, **options):
    report = as_owner(database, lambda owner: Import(owner, data, **options).whole())
    return Report(*(getattr(report, field) for field in Report._fields))


def bring_in(database, *records):
    """Import records, as one file."""
    return import_data(database, json.dumps([record.to_dict() for record in records]).encode())


def exported(database, kind="json", **options):
    async def write(owner):
        return "".join(export(owner, kind, **options).pieces)

    return as_owner(database, write)


def merge(database, name, into, warn=False):
    as_owner(database, lambda owner: merging.merge(owner, name, into, warn))


def unmerge(database, name):
    async def part(owner):
        merging.unmerge(owner, name)

    as_owner(database, part)


def catch_up(database):
    as_owner(database, lambda owner: owner.app.summaries.catch_up(HOME))


def member_key(group):
    return f"the-key-of-a-member-of-group-{group}"


def copy_home(database, count):
    """Groups "1", "2" and so on, each with the owner's people and games, but not their moves.

    The games lie among each other, as if played side by side. Each has one member.
    """
    number = f"1000000 + {{}} * {count} + n"
    game = {"group_id": "n", "game": number.format("game")}
    changes = {
        "groups": {"id": "n"},
        "people": {"group_id": "n", "id": "NULL"},
        "games": {"group_id": "n", "number": number.format("number"), "id": "n || '-' || id"},
        "summaries": game,
        "sheets": game,
        "results": game,
    }
    with database.writing() as sql:
        for table, changed in changes.items():
            names = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
            sql.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies LIMIT ?)"
                f" INSERT INTO {table} SELECT {', '.join(changed.get(c, c) for c in names)}"
                f" FROM {table} CROSS JOIN copies",
                (count,),
            )
        sql.execute("DELETE FROM outdated")
        for group in map(str, range(1, count + 1)):
            groups.add_device(sql, group, digest(member_key(group)))


def csv_rows(database, *columns):
    """These columns of the CSV's rows that belong to a round."""
    table = csv.DictReader(io.StringIO(exported(database, "csv").lstrip("\ufeff")))
    return [tuple(row[column] for column in columns) for row in table if row["round"]]


def figures(database):
    catch_up(database)
    with database.reading() as sql:
        return statistics.standings_of(sql, Scope(HOME))


def values(totals):
    """All of a player's figures, by their keys."""
    return vars(totals) | {figure.key: figure.value for figure in totals.figures}


def players(database):
    return {totals.label: values(totals) for totals in figures(database).players}


def records(database):
    held = figures(database).records
    return {each.figure.key: (each.figure.value, each.holder.name) for each in held}


def some(figures, keys):
    return tuple(figures[key] for key in keys.split())
