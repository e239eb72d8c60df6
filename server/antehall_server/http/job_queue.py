"""Makes HTTP requests take turns, and lets those for the same thing share one result."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

MAX_WAIT_SECONDS = 60

T = TypeVar("T")


class Overloaded(Exception):
    """The work waited too long for its turn."""


class JobQueue(Generic[T]):
    """Runs one job at a time. Callers with the same key share a job.

    Nobody joins a job that has begun, so a result is never older than the request for it.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting: dict[Hashable, asyncio.Task[T]] = {}

    async def run(self, key: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        if key not in self._waiting:
            self._waiting[key] = asyncio.create_task(self._run_in_turn(key, job))
        return await asyncio.shield(self._waiting[key])

    async def _run_in_turn(self, key: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise Overloaded from None
        finally:
            del self._waiting[key]
        try:
            return await job()
        finally:
            self._turn.release()
