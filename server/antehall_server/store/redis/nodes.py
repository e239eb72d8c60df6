"""The registry is a sorted set of leases, with a set of room codes for each process."""

from collections.abc import (
    Awaitable,
    Callable,
    Mapping,
    Sequence,
)
from contextlib import suppress
from typing import Any

from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.nodes import HeartbeatReply, NodeRegistry
from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import RedisDriver, Script, command, pairs
from antehall_server.store.redis.keys import Keys

_PROCESSES, _TAKE_ORPHANS = Script("processes"), Script("take_orphans")

NEARLY_FULL = 0.9


class RedisNodes(NodeRegistry):
    def __init__(
        self,
        driver: RedisDriver,
        keys: Keys,
        pipeline: AutoPipeline,
        tracking_ttl: int,
        try_a_commit: Callable[[], Awaitable[bool]],
    ) -> None:
        self._driver, self._keys, self._pipeline = driver, keys, pipeline
        self._tracking_ttl, self._try_a_commit = tracking_ttl, try_a_commit

    async def beat(self, process: str, lease_ms: int) -> HeartbeatReply:
        ((time, listed),) = await self._driver.run(
            _PROCESSES([self._keys.registry], process, lease_ms)
        )
        if not lease_ms:
            return HeartbeatReply(_liveness(listed), time=time)
        nearly_full = False
        with suppress(StoreUnavailable):  # INFO may be forbidden, as the start-up warned.
            nearly_full = any(
                0 < memory.get("maxmemory", 0) * NEARLY_FULL < memory["used_memory"]
                for memory in await self._driver.ask_masters("INFO", "memory")
            )
        return HeartbeatReply(_liveness(listed), nearly_full, await self._try_a_commit(), time)

    async def processes(self) -> Mapping[str, bool]:
        ((_, listed),) = await self._pipeline.run(_PROCESSES([self._keys.registry]))
        return _liveness(listed)

    async def track(self, process: str, code: str) -> None:
        key = self._keys.tracked(process)
        await self._pipeline.run(
            command("SADD", key, code), command("EXPIRE", key, self._tracking_ttl)
        )

    async def take_orphans(self, process: str, count: int) -> list[str]:
        keys = [self._keys.registry, self._keys.tracked(process)]
        (codes,) = await self._pipeline.run(_TAKE_ORPHANS(keys, process, count))
        return [code.decode() for code in codes]


def _liveness(listed: Sequence[Any]) -> dict[str, bool]:
    return {process.decode(): bool(alive) for process, alive in pairs(listed).items()}
