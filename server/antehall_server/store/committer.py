"""Group commit: while one batch is on its way to the store, the next one collects."""

import asyncio
from collections.abc import Callable
from time import perf_counter

import structlog

from antehall_server.meters import Meters
from antehall_server.store.rooms import Commit, Outcome, RoomStore

# Keeps one call short for the store's other clients.
_MAX_BATCH = 500

log = structlog.get_logger()


class Committer:
    def __init__(self, rooms: RoomStore, meters: Meters) -> None:
        self._rooms, self._meters = rooms, meters
        self._commits: list[Commit] = []
        self._callbacks: list[Callable[[Outcome], None]] = []
        self._idle: asyncio.Future[None] | None = None  # What `run` waits on while it has no work.

    def submit(self, commit: Commit, on_done: Callable[[Outcome], None]) -> None:
        self._commits.append(commit)
        self._callbacks.append(on_done)
        if self._idle and not self._idle.done():
            self._idle.set_result(None)

    async def commit(self, commit: Commit) -> Outcome:
        done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.submit(commit, done.set_result)
        return await asyncio.shield(done)

    async def run(self) -> None:
        new_future = asyncio.get_running_loop().create_future
        while True:
            if not self._commits:
                self._idle = new_future()
                await self._idle
            await self._send_batch()

    async def _send_batch(self) -> None:
        commits, callbacks = self._commits, self._callbacks
        self._commits, self._callbacks = commits[_MAX_BATCH:], callbacks[_MAX_BATCH:]
        del commits[_MAX_BATCH:], callbacks[_MAX_BATCH:]
        sent_at = perf_counter()
        try:
            outcomes = await self._rooms.commit(commits)
        except Exception:
            log.exception("a batch of commits failed")
            outcomes = [Outcome.UNKNOWN] * len(commits)
        self._meters.commit_seconds.observe(perf_counter() - sent_at)
        self._meters.batch_size.observe(len(commits))
        for on_done, outcome in zip(callbacks, outcomes, strict=True):
            try:
                on_done(outcome)
            except Exception:
                log.exception("a commit's callback failed")
