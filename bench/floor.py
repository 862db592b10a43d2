"""The least CPU that a move could cost on this machine: python -m bench.floor

The traffic of `bench.load`, to a bare uvicorn application with no game. For each move it commits
one row and sends a fixed view to six listeners and the player.
"""

import asyncio
import socket
import sqlite3
import tempfile
from collections import defaultdict
from multiprocessing import Process

import psutil
import uvicorn

TABLES, LISTENERS, MOVES, PAUSE = 50, 6, 2000, 0.01
VIEW = b"x" * 3800


def serve(listener: socket.socket, folder: str) -> None:
    sql = sqlite3.connect(f"{folder}/floor.db", isolation_level=None)
    sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE m (x)")
    listeners = defaultdict(list)

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        if scope["method"] == "GET":
            listeners[scope["path"]].append(news := asyncio.Event())
            while await news.wait():
                news.clear()
                await send({"type": "http.response.body", "body": VIEW, "more_body": True})
        sql.execute("INSERT INTO m VALUES (1)")
        for news in listeners[scope["path"]]:
            news.set()
        await send({"type": "http.response.body", "body": VIEW})

    uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="critical")).run([listener])


async def measure(port: int, server: psutil.Process) -> None:
    async def drain(reader: asyncio.StreamReader) -> None:
        while await reader.read(1 << 16):
            pass

    links = [
        await asyncio.open_connection("127.0.0.1", port) for _ in range(TABLES * (LISTENERS + 1))
    ]
    async with asyncio.TaskGroup() as group:
        draining = [group.create_task(drain(reader)) for reader, _ in links]
        for number, (_, writer) in enumerate(links[TABLES:]):
            writer.write(b"GET /%d HTTP/1.1\r\nHost: a\r\n\r\n" % (number % TABLES))
        await asyncio.sleep(2)
        before = sum(server.cpu_times()[:2])
        for table in (move % TABLES for move in range(MOVES)):
            links[table][1].write(b"POST /%d HTTP/1.1\r\nHost: a\r\n\r\n" % table)
            await asyncio.sleep(PAUSE)
        print(f"server CPU a move  {1000 * (sum(server.cpu_times()[:2]) - before) / MOVES:.2f} ms")
        for task in draining:
            task.cancel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        process = Process(target=serve, args=(listener, folder))
        process.start()
        try:
            asyncio.run(measure(listener.getsockname()[1], psutil.Process(process.pid)))
        finally:
            process.kill()
