"""Opens Redis, builds the parts on it, and checks that it will serve."""

import asyncio
from contextlib import aclosing, suppress
from typing import Self

from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable, StoreUnusable
from antehall_server.store.failures import FailureLog
from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.bus import RedisBus
from antehall_server.store.redis.connect import connect
from antehall_server.store.redis.driver import TIMEOUT, RedisDriver
from antehall_server.store.redis.keys import Keys
from antehall_server.store.redis.nodes import RedisNodes
from antehall_server.store.redis.permissions import ACL_RULE, refused_to_nodes
from antehall_server.store.redis.public_rooms import RedisPublicRooms
from antehall_server.store.redis.rooms import RedisRooms
from antehall_server.store.redis.tickets import RedisTickets
from antehall_server.store.redis.upkeep import RedisUpkeep
from antehall_server.store.redis.url import parse_redis_url
from antehall_server.store.redis.values import RedisValues


class RedisStore(Store):
    upkeep: RedisUpkeep

    def __init__(
        self, driver: RedisDriver, prefix: str, tracking_ttl: int, description: str
    ) -> None:
        self.description, self.failures = description, driver.failures
        self._driver, self._tracking_ttl = driver, tracking_ttl
        self._keys = keys = Keys(prefix)
        self._pipeline = pipeline = AutoPipeline(driver, durable=False)
        self._durable_pipeline = AutoPipeline(driver, durable=True)
        self._acl_fix = f"Give its user the ACL rule {ACL_RULE.format(prefix)}."
        self.rooms = rooms = RedisRooms(driver, keys, pipeline, self._durable_pipeline)
        self.nodes = RedisNodes(driver, keys, pipeline, tracking_ttl, rooms.try_a_commit)
        self.upkeep = RedisUpkeep(driver, keys)
        self.bus = RedisBus(driver, keys)
        self.values = RedisValues(prefix, pipeline)
        self.tickets = RedisTickets(keys.tickets, pipeline)
        self.public_rooms = RedisPublicRooms(keys.public_rooms, pipeline, tracking_ttl)

    @classmethod
    async def open(cls, url: str, *, prefix: str, wait_replicas: int, tracking_ttl: int) -> Self:
        if "{" in prefix or "}" in prefix:
            raise StoreUnusable("--key-prefix cannot hold braces: they mark a key's cluster slot.")
        parsed = parse_redis_url(url)
        try:
            driver = await connect(parsed, wait_replicas, FailureLog(enabled=False))
        except StoreUnavailable as error:
            raise StoreUnusable(f"Cannot reach Redis at {parsed.shown}: {error}") from None
        except TypeError as error:
            raise StoreUnusable(f"--redis-url has an option that does not fit: {error}") from None
        return cls(driver, prefix, tracking_ttl, f"Redis at {parsed.shown}")

    async def close(self) -> None:
        await self._driver.close()

    async def check_subscription(self) -> None:
        """Raises `StoreUnusable` if Redis refuses one. A node would only keep trying."""
        try:
            async with asyncio.timeout(2 * TIMEOUT), aclosing(self.bus.listen("trial")) as received:
                await anext(received)
        except (StoreUnavailable, TimeoutError) as error:
            cause = str(error).rstrip(".") or "timed out"
            fix = f" {self._acl_fix}" if cause.startswith("NOPERM") else ""
            raise StoreUnusable(f"Cannot subscribe to {self.description}: {cause}.{fix}") from None

    async def _refused_to_nodes(self) -> list[str]:
        return await refused_to_nodes(
            self._driver, self._keys.room("TRIAL"), self._keys.channel("trial")
        )

    async def durability_warnings(self) -> list[str]:
        found = []
        with suppress(StoreUnavailable):
            if refused := await self._refused_to_nodes():
                found.append(f"Redis refuses {', '.join(refused)}. {self._acl_fix}")
        try:
            servers = await self._driver.ask_masters("INFO")
        except StoreUnavailable as error:
            unchecked = "its persistence, eviction and memory are not checked"
            return [*found, f"Redis refused INFO, so {unchecked}: {error}"]
        if not all(server.get("aof_enabled") for server in servers):
            found.append("Redis will lose recent moves if it crashes. Set appendonly yes.")
        if any(server.get("maxmemory_policy") != "noeviction" for server in servers):
            found.append("Redis may evict games in play. Set maxmemory-policy noeviction.")
        return found
