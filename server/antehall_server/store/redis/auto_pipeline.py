"""Sends calls that arrive together in one pipeline.

A take-over or a rolling restart brings thousands of small reads at once. Each on a connection of
its own, they would cost several times as much, and could use up the pool.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from typing import Any

from antehall_server.store.redis.driver import Call, RedisDriver, cause_of, raise_any

_CALLS_PER_PIPELINE = 200


class AutoPipeline:
    def __init__(self, driver: RedisDriver, *, durable: bool) -> None:
        self._driver, self._durable = driver, durable
        self._waiting: deque[tuple[Sequence[Call], asyncio.Future[list[Any]]]] = deque()
        self._sending: asyncio.Task[None] | None = None

    async def run(self, *calls: Call) -> list[Any]:
        if not calls:
            return []
        done: asyncio.Future[list[Any]] = asyncio.get_running_loop().create_future()
        self._waiting.append((calls, done))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        return raise_any(await done)

    async def _send_all(self) -> None:
        while self._waiting:
            calls: list[Call] = []
            shares: list[tuple[slice, asyncio.Future[list[Any]]]] = []
            while self._waiting and len(calls) < _CALLS_PER_PIPELINE:
                own, done = self._waiting.popleft()
                if not done.cancelled():
                    shares.append((slice(len(calls), len(calls) + len(own)), done))
                    calls += own
            try:
                results = await self._driver.try_each(calls, durable=self._durable) if calls else []
            except Exception as error:  # Nobody may be left waiting.
                results = [self._driver.failed(cause_of(error))] * len(calls)
            for share, done in shares:
                if not done.cancelled():
                    done.set_result(results[share])
