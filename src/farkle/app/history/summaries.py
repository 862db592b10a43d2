"""Working out what each game came to, and keeping that up to date away from the tables."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from farkle.app.application import Application
from farkle.app.history.figures import FACE_COLUMNS, STATISTICS, fold
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.play.game import Game, Player
from farkle.engine.records.record import Record, first_game
from farkle.engine.records.sheet import rounds_played
from farkle.store import games, summaries
from farkle.store.database import Sql, StoreError
from farkle.store.people import COLOURS
from farkle.store.summaries import Result, Status, Summary

#: A page waits for this many games to be summarised. With more, it shows what it has and says so.
WAITED_FOR = 30
_GAMES_AT_ONCE = 20
#: Up to this many moves are replayed sooner than a process starts.
_FEW_MOVES = 1500
_OPENING_MOVES = 12


def summarise(record: Record, colours: Sequence[int] = ()) -> Summary:
    """A record that has a refused move is summed up to there, and marked as damaged."""
    game, damaged, sheet, parts = fold(record)
    bots = {name_key(name): kind for name, kind in record.bots.items()}
    places = _places(game)
    played = any(part.turns or "instant_win" in part.outcomes for part in parts.values())
    played = played or any(player.score for player in game.players)
    results = []
    for (player_id, name), part in parts.items():
        player = game.players[player_id]
        faces = part.faces if record.dice == "screen" else []
        figures = {each.column: each.count(part) for each in STATISTICS}
        figures |= {column: faces.count(face) for face, column in enumerate(FACE_COLUMNS, 1)}
        result = Result(
            name,
            bots.get(name_key(name)),
            colours[player_id] if player_id < len(colours) else player_id % COLOURS,
            player=player_id,
            score=player.score,
            place=places.get(player_id),
            stayed=player.playing,
            team=player.name if player.members else None,
            sides=len(game.players),
            counted=played,
            figures=figures,
        )
        results.append(result)
    state: Status = "damaged" if damaged else "finished" if game.over else "unfinished"
    return Summary(state, rounds_played(record, game), results, sheet, _opening(record))


def _places(game: Game) -> dict[int, int]:
    """By player id, once the game is over. An instant winner need not have the highest score."""

    def standing(player: Player) -> tuple[bool, bool, int]:
        return player.id in game.winners, player.playing, player.score

    order = sorted(map(standing, game.players), reverse=True)
    return {player.id: 1 + order.index(standing(player)) for player in game.players if game.over}


def _opening(record: Record) -> str:
    setting = json.dumps(
        [list(map(name_key, record.players)), record.rules.departures()], sort_keys=True
    )
    lines = sha256(setting.encode()).hexdigest()[:16], *record.moves[:_OPENING_MOVES]
    return "".join(f"{name_key(line)}\n" for line in lines)


class StoredGame(NamedTuple):
    id: str
    revision: int | None
    #: None if it cannot be read.
    record: Record | None
    colours: Sequence[int] = ()


def fetch(sql: Sql, game_id: str) -> StoredGame:
    revision = summaries.revision_of(sql, game_id)
    try:
        if record := games.load_game(sql, game_id):
            first_game(record)
        return StoredGame(game_id, revision, record, games.colours(sql, game_id))
    except (FarkleError, ValueError, TypeError):
        return StoredGame(game_id, revision, None)


def summarise_all(stored: Iterable[StoredGame]) -> list[Summary]:
    return [summarise(g.record, g.colours) if g.record else Summary("damaged", 0) for g in stored]


def save(sql: Sql, made: Iterable[tuple[StoredGame, Summary]]) -> None:
    for game, summary in made:
        if game.revision is not None:
            summaries.save_summary(sql, game.id, game.revision, summary)


class Summaries:
    """Brings the stored summaries up to date, however many pages are asking."""

    def __init__(self, app: Application) -> None:
        self._app = app
        #: By group, so that none waits for another's games.
        self._work: dict[str, asyncio.Task[None]] = {}

    async def catch_up(self, group: str, most: float = float("inf")) -> int:
        """Gives the number of games not waited for: none, unless there are more than `most`."""
        behind = self._behind(group)
        if len(behind) > most:
            self._begin(group, behind)
            return len(behind)
        if behind and group in self._work:  # It may have begun before the latest move.
            await asyncio.shield(self._work[group])
            behind = self._behind(group)
        if behind:
            await asyncio.shield(self._begin(group, behind))
        return 0

    async def of(self, game_id: str) -> Summary:
        """One game's, without waiting for any other's."""
        stored = await self._app.read(lambda sql: summaries.load_summary(sql, game_id))
        return stored or (await self._work_out([game_id]))[0][1]

    def close(self) -> None:
        for task in self._work.values():
            task.cancel()

    def _behind(self, group: str) -> list[str]:
        with self._app.database.reading() as sql:
            return summaries.out_of_date(sql, group)

    def _begin(self, group: str, behind: list[str]) -> asyncio.Task[None]:
        if group not in self._work:
            self._work[group] = asyncio.create_task(self._renew(behind))
            self._work[group].add_done_callback(lambda _: self._work.pop(group))
        return self._work[group]

    async def _renew(self, behind: list[str]) -> None:
        # On a full disk, history can still be read and exported as it stands.
        with suppress(StoreError):
            for first in range(0, len(behind), _GAMES_AT_ONCE):
                made = await self._work_out(behind[first : first + _GAMES_AT_ONCE])
                await self._app.write(save, made)

    async def _work_out(self, ids: Sequence[str]) -> list[tuple[StoredGame, Summary]]:
        stored = await self._app.read(lambda sql: [fetch(sql, game_id) for game_id in ids])
        moves = sum(len(game.record.moves) for game in stored if game.record)
        queue = "summaries" if moves > _FEW_MOVES else None
        made = await self._app.runner.run(summarise_all, stored, queue=queue)
        return list(zip(stored, made, strict=True))
