"""History's slow work in a running application, where no table may wait for it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from farkle.app.history.renewing import Fetched, fetch, save, summarise_all
from farkle.store import summaries
from farkle.store.database import StoreError
from farkle.store.summaries import Summary

if TYPE_CHECKING:
    from farkle.app.application import Application

#: Between two writes, so that a move is not kept behind a run of them.
PAUSE_SECONDS = 0.002
_GAMES_AT_ONCE = 20
#: Up to this many moves are replayed sooner than a process starts.
_FEW_MOVES = 1500


class Summaries:
    """Brings the stored summaries up to date, however many pages are asking."""

    def __init__(self, app: "Application") -> None:
        self._app = app
        self._work: asyncio.Task[None] | None = None

    async def catch_up(self, most: float = float("inf")) -> int:
        """Gives the number of games not waited for: none, unless there are more than `most`."""
        behind = await self._app.read(summaries.out_of_date)
        if len(behind) > most:
            self._begin(behind)
            return len(behind)
        if behind and self._work and not self._work.done():
            await asyncio.shield(self._work)
            behind = await self._app.read(summaries.out_of_date)
        if behind:
            await asyncio.shield(self._begin(behind))
        return 0

    async def of(self, game_id: str) -> Summary:
        """One game's, without waiting for any other's."""
        stored = await self._app.read(lambda sql: summaries.load_summary(sql, game_id))
        return stored or (await self._work_out([game_id]))[0][1]

    def close(self) -> None:
        if self._work:
            self._work.cancel()

    def _begin(self, behind: list[str]) -> asyncio.Task[None]:
        if self._work is None or self._work.done():
            self._work = asyncio.create_task(self._renew(behind))
        return self._work

    async def _renew(self, behind: list[str]) -> None:
        # On a full disk, history can still be read and exported as it stands.
        with suppress(StoreError):
            for first in range(0, len(behind), _GAMES_AT_ONCE):
                for game, summary in await self._work_out(behind[first : first + _GAMES_AT_ONCE]):
                    await self._app.when_free(save, self._app.database, game, summary)
                    await self._app.clock.sleep(PAUSE_SECONDS)

    async def _work_out(self, ids: Sequence[str]) -> list[tuple[Fetched, Summary]]:
        games = await self._app.read(lambda sql: [fetch(sql, game_id) for game_id in ids])
        moves = sum(len(game.record.moves) for game in games if game.record)
        queue = "summaries" if moves > _FEW_MOVES else None
        made = await self._app.runner.run(summarise_all, games, queue=queue)
        return list(zip(games, made, strict=True))
