"""An operator's view of Redis. No script sees more than a page of keys."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from itertools import chain

from antehall_server.store.admin import (
    AdminStore,
    Finding,
    Level,
    StoredValue,
    Usage,
    WholeRoom,
    reported_in,
)
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.redis.checks import check_servers
from antehall_server.store.redis.driver import Script, command, pairs
from antehall_server.store.redis.permissions import refused_to_operators
from antehall_server.store.redis.store import RedisStore
from antehall_server.store.redis.upkeep import PAGE

_EXPIRIES, _RESTORE = Script("expiries"), Script("restore")

_STAGING_TTL = 600
_NO_EXPIRY = -1
# By name, because another deployment's prefix may begin with this one.
_MUST_EXPIRE = re.compile(
    r"room:\{|\{nodes\}:rooms:|\{tickets\}|(public|tickets)$"
    r"|(player|scan|node|served|drain|closed|online|attempts|published|daily|tournaments?):"
)


class RedisAdminStore(RedisStore, AdminStore):
    async def room_ttl(self, code: str) -> int | None:
        (seconds,) = await self._pipeline.run(command("TTL", self._keys.room(code)))
        return _ttl(seconds)

    async def scan_values(self, prefix: str) -> AsyncIterator[list[StoredValue]]:
        async for keys in self.upkeep.scan_keys(prefix):
            yield await self.read_values([key.removeprefix(self._keys.prefix) for key in keys])

    async def read_values(self, names: Sequence[str]) -> list[StoredValue]:
        calls = (
            command(verb, self._keys.prefix + name) for name in names for verb in ("GET", "TTL")
        )
        answers = await self._pipeline.run(*calls)
        return [
            StoredValue(name, value, _ttl(seconds))
            for name, value, seconds in zip(names, answers[::2], answers[1::2], strict=True)
            if value is not None
        ]

    async def leaseholders(self) -> set[str]:
        (flat,) = await self._pipeline.run(
            command("ZRANGE", self._keys.registry, 0, -1, "WITHSCORES")
        )
        return {process.decode() for process, until in pairs(flat).items() if float(until)}

    async def tracked(self, process: str) -> set[str]:
        codes: set[str] = set()
        cursor = 0
        while True:
            call = command("SSCAN", self._keys.tracked(process), cursor, "COUNT", PAGE)
            ((cursor, page),) = await self._pipeline.run(call)
            codes.update(code.decode() for code in page)
            if not cursor:
                return codes

    async def usage(self) -> Usage:
        try:
            servers = await self._driver.ask_masters("INFO", "memory")
        except StoreUnavailable:
            return Usage()
        limit = sum(server.get("maxmemory", 0) for server in servers)
        return Usage(sum(server["used_memory"] for server in servers), limit or None)

    async def run_checks(self, *, repair: bool) -> list[Finding]:
        findings = [*await check_servers(self._driver), await self._check_permissions()]
        with reported_in(findings, "expiry"):
            findings.append(await self._check_expiry(repair))
        return findings

    async def _check_permissions(self) -> Finding:
        try:
            refused = await self._refused_to_nodes()
            refused_here = await refused_to_operators(self._driver, self._keys.room("TRIAL"))
        except StoreUnavailable as error:
            message = f"Redis runs no script on Antehall's keys: {error}"
            return Finding("permissions", Level.DANGER, message, self._acl_fix)
        if refused:
            message = f"Redis refuses commands that nodes need: {', '.join(refused)}."
            return Finding("permissions", Level.DANGER, message, self._acl_fix)
        if refused_here:
            message = f"Redis refuses commands that operators need: {', '.join(refused_here)}."
            return Finding("permissions", Level.WARNING, message, self._acl_fix)
        return Finding("permissions", Level.OK, "This user may run every command that is needed.")

    async def _check_expiry(self, repair: bool) -> Finding:
        lasting: list[str] = []
        async for keys in self.upkeep.scan_keys(""):
            expiries = await self.upkeep.for_each(_EXPIRIES, keys)
            found = [
                key
                for key, seconds in zip(keys, expiries, strict=True)
                if seconds == _NO_EXPIRY and _MUST_EXPIRE.match(key, len(self._keys.prefix))
            ]
            if repair:  # The longest expiry, which can cut no game short.
                await self._pipeline.run(
                    *(command("EXPIRE", key, self._tracking_ttl) for key in found)
                )
            lasting += found
        if not lasting:
            return Finding("expiry", Level.OK, "Every key that should expire does.")
        which = f"{len(lasting):,}, such as {min(lasting)}"
        if repair:
            return Finding("expiry", Level.MENDED, f"Keys given an expiry: {which}.")
        message = f"Keys that will never expire: {which}."
        return Finding("expiry", Level.DANGER, message, "Run antehall doctor --repair.")

    async def delete(self, code: str) -> None:
        room = self._keys.room(code)
        await self._durable_pipeline.run(command("UNLINK", room, f"{room}:log"))

    async def restore(self, rooms: Sequence[WholeRoom], epoch: str, *, replace: bool) -> list[bool]:
        return await asyncio.gather(*(self._restore(room, epoch, replace) for room in rooms))

    async def _restore(self, room: WholeRoom, epoch: str, replace: bool) -> bool:
        # A long log would make a long script, so it goes in beside the room and is then renamed.
        stored, key = room.stored, self._keys.room(room.stored.code)
        staged = f"{key}:import:{epoch}"
        entries = list(enumerate(room.log, start=stored.version - len(room.log) + 1))
        for start in range(0, len(entries), PAGE):
            page = entries[start : start + PAGE]
            await self._pipeline.run(
                *(command("XADD", staged, f"{n}-0", "entry", entry) for n, entry in page),
                command("EXPIRE", staged, _STAGING_TTL),
            )
        fields = {**stored.fields, "version": stored.version, "epoch": epoch}
        arguments = int(replace), room.ttl, len(entries), *chain(*fields.items())
        call = _RESTORE([key, f"{key}:log", staged], *arguments)
        (restored,) = await self._durable_pipeline.run(call)
        return bool(restored)


def _ttl(seconds: int) -> int | None:
    return None if seconds < 0 else max(seconds, 1)
