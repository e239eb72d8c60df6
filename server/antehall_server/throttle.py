"""Keeps background work, such as bots and HTTP answers, from delaying people's moves.

Threads would not help, as they compete with the event loop for the GIL. So the work is cut into
short steps, with real rests between them. Merely yielding is not enough: the loop would take the
GIL straight back, and the SQLite store's thread would never get it.
"""

import asyncio
from collections.abc import Callable
from time import thread_time
from typing import ParamSpec, TypeVar

_SHORTEST_SLEEP = 0.001  # The loop's timers are no finer.

P = ParamSpec("P")
T = TypeVar("T")


class Throttle:
    """Runs at most one step per turn of the loop, and rests for as long as the steps took."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._rest_owed = 0.0

    async def run(self, step: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._turn:
            rest = self._rest_owed if self._rest_owed >= _SHORTEST_SLEEP else 0
            await asyncio.sleep(rest)
            started = thread_time()
            try:
                return step(*args, **kwargs)
            finally:
                self._rest_owed += thread_time() - started - rest
