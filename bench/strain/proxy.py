"""A bad network between the phones and the server, as a TCP proxy on loopback."""

import asyncio
import random
import threading
from collections import Counter
from contextlib import suppress


class Proxy:
    """Set `weather` to clear, slow, lossy, silent (nothing passes) or cut (all is reset)."""

    def __init__(self, server_port: int) -> None:
        self.weather, self.tally = "clear", Counter()
        #: So many more POSTs reach the server, but lose their connection before the answer.
        self.answers_to_lose = 0
        self._server_port, self._loop = server_port, asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        opening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._door = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._door.sockets[0].getsockname()[1]

    async def _connect(self, phone_in, phone_out):
        server_in, server_out = await asyncio.open_connection("127.0.0.1", self._server_port)
        doomed = False

        async def carry(source, sink):
            nonlocal doomed
            with suppress(OSError):
                while data := await source.read(65536):
                    if data.startswith(b"POST") and self.answers_to_lose:
                        doomed, self.answers_to_lose = True, self.answers_to_lose - 1
                    if (doomed and sink is phone_out) or not await self._passes():
                        self.tally["reset"] += 1
                        break
                    sink.write(data)
            phone_out.close()
            server_out.close()

        await asyncio.gather(carry(phone_in, server_out), carry(server_in, phone_out))

    async def _passes(self) -> bool:
        self.tally[self.weather] += 1
        if self.weather == "slow":
            await asyncio.sleep(random.choice((0.2, 0.5, 1, 3.5)))
        while self.weather == "silent":
            await asyncio.sleep(0.1)
        return self.weather != "cut" and (self.weather != "lossy" or random.random() > 0.3)
