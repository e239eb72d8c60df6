"""Background work that is kept alive, logged when it fails, and stopped together."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import structlog

from antehall_server.store.errors import StoreUnavailable

T = TypeVar("T")

log = structlog.get_logger()


class Tasks:
    def __init__(self) -> None:
        self._running: dict[asyncio.Task[Any], None] = {}

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running[task] = None
        task.add_done_callback(self._finished)
        return task

    def every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        """Repeats `job` until `stop`, whatever becomes of a single run."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await job()
                except Exception as error:
                    _report(error)

        self.spawn(repeat())

    async def stop(self) -> None:
        # Again and again, as a library may swallow a cancellation.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        del self._running[task]
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # The store logs its own failures, so that each piece of work need not.
    if not isinstance(error, StoreUnavailable):
        log.error("background work failed", exc_info=error)
