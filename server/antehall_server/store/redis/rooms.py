"""Each room is a hash and a stream, which scripts change together."""

import asyncio
from collections.abc import (
    Mapping,
    Sequence,
)

import msgpack
from msgspec.structs import astuple

from antehall_server.store.nodes import node_of
from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import Call, RedisDriver, Script, command, pairs
from antehall_server.store.redis.keys import Keys
from antehall_server.store.rooms import (
    HEAD_FIELDS,
    LOG_PAGE,
    Commit,
    Head,
    Outcome,
    RoomStore,
    StoredRoom,
    head_of,
)

_COMMIT, _CLAIM, _RELEASE = Script("commit"), Script("claim"), Script("release")

_OUTCOMES = tuple(Outcome)
# Uses every command that a move does, and with no time to live leaves nothing behind.
_TRIAL = Commit("", "trial", 0, b"trial", {"trial": b""}, ["trial"], ttl=0)

# Redis's reader predates MessagePack's type for bytes.
_pack = msgpack.Packer(use_bin_type=False).pack


class RedisRooms(RoomStore):
    def __init__(
        self,
        driver: RedisDriver,
        keys: Keys,
        pipeline: AutoPipeline,
        durable_pipeline: AutoPipeline,
    ) -> None:
        self._driver, self._keys = driver, keys
        self._pipeline, self._durable_pipeline = pipeline, durable_pipeline
        self._reading_log = asyncio.Lock()

    async def commit(self, batch: Sequence[Commit]) -> list[Outcome]:
        # In a cluster a script's keys must share a slot, so each commit gets a call of its own.
        groups = [[commit] for commit in batch] if self._driver.is_cluster else [batch]
        results = await self._driver.run_at_once(list(map(self._commit_call, groups)))
        outcomes: list[Outcome] = []
        for commits, result in zip(groups, results, strict=True):
            outcomes += self._outcomes(result, len(commits))
        return outcomes

    def _commit_call(self, commits: Sequence[Commit]) -> Call:
        keys: list[str] = []
        for commit in commits:
            room = self._keys.room(commit.code)
            keys += room, f"{room}:log"
        return _COMMIT(keys, _pack(list(map(astuple, commits))))

    def _outcomes(self, result: int | list[int | bytes] | Exception, count: int) -> list[Outcome]:
        if isinstance(result, int):
            return [_OUTCOMES[result]] * count
        if isinstance(result, Exception):
            return [Outcome.UNKNOWN] * count
        return [_OUTCOMES[r] if isinstance(r, int) else self._unknown(r) for r in result]

    def _unknown(self, cause: bytes) -> Outcome:
        self._driver.failures.note(cause.decode(errors="replace"))
        return Outcome.UNKNOWN

    async def try_a_commit(self) -> bool:
        keys = [f"{self._keys.registry}:trial", f"{self._keys.registry}:trial:log"]
        # A trial that was refused half-way has left its keys.
        calls = [command("DEL", keys[0]), _COMMIT(keys, _pack([astuple(_TRIAL)]))]
        # In a cluster, one master's replicas say nothing of the other masters'.
        _, result = await self._driver.try_each(calls, durable=not self._driver.is_cluster)
        return self._outcomes(result, 1) == [Outcome.STORED]

    async def heads(self, codes: Sequence[str]) -> list[Head | None]:
        names = ("version", "epoch", *HEAD_FIELDS)
        rows = await self._pipeline.run(
            *(command("HMGET", self._keys.room(code), *names) for code in codes)
        )
        return [_head(*row) if row[0] else None for row in rows]

    async def load(self, codes: Sequence[str]) -> list[StoredRoom | None]:
        hashes = await self._pipeline.run(
            *(command("HGETALL", self._keys.room(code)) for code in codes)
        )
        return list(map(_stored_room, codes, hashes))

    async def read_log(self, code: str) -> list[bytes]:
        key, start, log = f"{self._keys.room(code)}:log", b"-", []
        async with self._reading_log:
            while True:
                (page,) = await self._driver.run(
                    command("XRANGE", key, start, "+", "COUNT", LOG_PAGE)
                )
                log += [fields[b"entry"] for _, fields in page]
                if len(page) < LOG_PAGE:
                    return log
                start = b"%s-1" % page[-1][0].partition(b"-")[0]  # An entry's id is VERSION-0.

    async def claim(self, code: str, seen: str, epoch: str, process: str) -> StoredRoom | None:
        call = _CLAIM([self._keys.room(code)], seen, epoch, node_of(process), process)
        (flat,) = await self._durable_pipeline.run(call)
        return _stored_room(code, pairs(flat))

    async def release(self, code: str, epoch: str, process: str) -> None:
        await self._pipeline.run(
            _RELEASE([self._keys.room(code)], epoch),
            command("SREM", self._keys.tracked(process), code),
        )


def _head(version: bytes, epoch: bytes | None, *values: bytes | None) -> Head:
    return head_of(int(version), (epoch or b"").decode(), values)


def _stored_room(code: str, fields: Mapping[bytes, bytes]) -> StoredRoom | None:
    named = {name.decode(): value for name, value in fields.items()}
    named.pop("epoch", None)
    return StoredRoom(code, int(named.pop("version")), named) if "version" in named else None
