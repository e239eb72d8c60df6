"""Shares a process's time between its bots, and keeps at least half of it for people."""

import asyncio
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, nullcontext
from typing import TypeVar

from antehall_server.throttle import Throttle

T = TypeVar("T")


class BotScheduler:
    def __init__(self) -> None:
        self._thinking = asyncio.Lock()
        self._low_priority = asyncio.Lock()
        self._throttle = Throttle()

    @asynccontextmanager
    async def turn(self, *, urgent: bool) -> AsyncIterator[None]:
        """One bot thinks at a time. An urgent one waits for at most one that is not."""
        async with nullcontext() if urgent else self._low_priority, self._thinking:
            yield

    async def run(self, work: Generator[None, None, T]) -> T:
        results: list[T] = []

        def step() -> None:
            try:
                next(work)
            except StopIteration as done:
                results.append(done.value)

        while not results:
            await self._throttle.run(step)
        return results[0]
