"""Only one process serves from a SQLite file, so messages stay in its memory."""

import asyncio
from collections.abc import (
    AsyncGenerator,
    Sequence,
)

from antehall_server.store.bus import Bus


class LocalBus(Bus):
    def __init__(self) -> None:
        self._listeners: dict[str, asyncio.Queue[bytes]] = {}

    async def publish(self, messages: Sequence[tuple[str, bytes]]) -> None:
        for process, data in messages:
            if process in self._listeners:
                self._listeners[process].put_nowait(data)

    async def listen(self, process: str) -> AsyncGenerator[bytes, None]:
        queue = self._listeners[process] = asyncio.Queue()
        yield b""
        while True:
            yield await queue.get()
