"""Each value is a string under the key prefix."""

from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import Script, command
from antehall_server.store.values import KeyValueStore

_PUT_FIRST, _SWAP = Script("put_first"), Script("swap")


class RedisValues(KeyValueStore):
    def __init__(self, prefix: str, pipeline: AutoPipeline) -> None:
        self._prefix, self._pipeline = prefix, pipeline

    async def get(self, name: str) -> bytes | None:
        (value,) = await self._pipeline.run(command("GET", self._prefix + name))
        return None if value is None else bytes(value)

    async def get_start(self, name: str, size: int) -> bytes:
        (start,) = await self._pipeline.run(command("GETRANGE", self._prefix + name, 0, size - 1))
        return bytes(start)

    async def put(self, name: str, value: bytes, ttl: int) -> None:
        await self._pipeline.run(command("SET", self._prefix + name, value, "EX", ttl))

    async def put_first(self, name: str, value: bytes, ttl: int | None) -> bytes:
        (held,) = await self._pipeline.run(_PUT_FIRST([self._prefix + name], value, *_expiry(ttl)))
        return bytes(held)

    async def swap(self, name: str, expected: bytes | None, value: bytes, ttl: int | None) -> bool:
        call = _SWAP([self._prefix + name], expected or b"", value, *_expiry(ttl))
        (swapped,) = await self._pipeline.run(call)
        return bool(swapped)


def _expiry(ttl: int | None) -> tuple[object, ...]:
    return () if ttl is None else ("EX", ttl)
