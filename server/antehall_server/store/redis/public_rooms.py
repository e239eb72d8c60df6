"""A sorted set of codes by creation time."""

from collections.abc import (
    Sequence,
)

from antehall_server.store.public_rooms import MAX_LISTED_ROOMS, PublicRoomIndex
from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import command, pairs


class RedisPublicRooms(PublicRoomIndex):
    def __init__(self, key: str, pipeline: AutoPipeline, ttl: int) -> None:
        self._key, self._pipeline, self._ttl = key, pipeline, ttl

    async def add(self, code: str, created_at: int) -> None:
        await self._pipeline.run(
            command("ZADD", self._key, created_at, code),
            command("ZREMRANGEBYRANK", self._key, 0, -MAX_LISTED_ROOMS - 1),
            command("EXPIRE", self._key, self._ttl),
        )

    async def newest(self, start: int, count: int) -> list[tuple[str, int]]:
        call = command("ZREVRANGE", self._key, start, start + count - 1, "WITHSCORES")
        (flat,) = await self._pipeline.run(call)
        return [(code.decode(), int(float(at))) for code, at in pairs(flat).items()]

    async def remove(self, codes: Sequence[str]) -> None:
        if codes:
            await self._pipeline.run(command("ZREM", self._key, *codes))
