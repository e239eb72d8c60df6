"""Which processes are alive, by one heartbeat each.

Being wrong about it costs time and never a move: safety rests on the rooms' epochs.
"""

import asyncio
from collections.abc import Callable, Iterable

import structlog

from antehall_server.cluster.clock import StoreClock
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.nodes import NodeRegistry, node_of

BEAT_SECONDS = 0.5
_LEASE_MS = 2500
# After an outage every lease has run out. The others get this long to renew theirs.
_GRACE_SECONDS = 1.5

log = structlog.get_logger()


class Membership:
    def __init__(self, nodes: NodeRegistry, process: str, clock: StoreClock) -> None:
        self.process = process
        self.alive = {process}
        self.dead: list[str] = []  # Still registered, as they may have left rooms behind.
        self.store_nearly_full = False
        self.on_process_died: Callable[[str], None] = lambda process: None
        self._nodes, self._store_clock = nodes, clock
        self._left: set[str] = set()
        self._failing = False
        self._takes_commits = True
        self._clock = asyncio.get_running_loop().time
        self._beat_at = self._clock()
        self._grace_until = 0.0

    @property
    def healthy(self) -> bool:
        """Whether the store answers, and would take a move."""
        has_lease = self._clock() - self._beat_at < _LEASE_MS / 1000
        return has_lease and self._takes_commits and not self._failing

    async def join(self) -> None:
        # An earlier run of this node is not waited for. Should it live, its next beat says so.
        for other, alive in (await self._nodes.processes()).items():
            if alive and node_of(other) == node_of(self.process):
                await self._nodes.beat(other, 0)
        self._beat_at = self._clock()
        await self.beat()

    async def leave(self) -> None:
        await self._nodes.beat(self.process, 0)

    async def beat(self) -> None:
        sent_at = self._store_clock.local()
        try:
            heartbeat = await self._nodes.beat(self.process, _LEASE_MS)
        except StoreUnavailable as error:
            if not self._failing:
                log.warning("the store is away", cause=str(error))
            self._failing = True
            raise
        self._store_clock.adjust(heartbeat.time, sent_at)
        now = self._clock()
        if self._failing:
            log.info("the store is back")
        if self._failing or now - self._beat_at > _GRACE_SECONDS:
            self._grace_until = now + _GRACE_SECONDS
        self._failing, self._beat_at = False, now
        self.store_nearly_full, self._takes_commits = heartbeat.nearly_full, heartbeat.takes_commits
        self._left &= heartbeat.processes.keys()
        alive = {name for name, lives in heartbeat.processes.items() if lives} - self._left
        self.alive |= alive
        if now >= self._grace_until:
            self.dead = sorted(heartbeat.processes.keys() - alive)
            for process in sorted(self.alive - alive):
                self._mark_dead(process)

    async def is_alive(self, process: str) -> bool:
        if process in self.alive:
            return True
        # It may have started since our last beat.
        if process not in self._left and (await self._nodes.processes()).get(process):
            self.alive.add(process)
        return process in self.alive

    async def dead_among(self, processes: Iterable[str]) -> list[str]:
        return [process for process in dict.fromkeys(processes) if not await self.is_alive(process)]

    def note_left(self, process: str) -> None:
        self._left.add(process)
        self._mark_dead(process)

    def _mark_dead(self, process: str) -> None:
        if process in self.alive and process != self.process:
            self.alive.remove(process)
            if process in self._left:
                log.info("a node left", peer=process)
            else:
                log.warning("a node stopped beating", peer=process)
            self.on_process_died(process)
