"""Walks keys with SCAN. No script sees more than a page of them."""

import re
from collections.abc import AsyncIterator, Sequence
from itertools import chain
from typing import Any

import msgspec

from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import Call, RedisDriver, Script, command
from antehall_server.store.redis.keys import Keys
from antehall_server.store.rooms import StoredRoom
from antehall_server.store.upkeep import Amendment, RoomUpkeep

_READ_FIELDS, _AMEND = Script("read_fields"), Script("amend")

PAGE = 250


class RedisUpkeep(RoomUpkeep):
    def __init__(self, driver: RedisDriver, keys: Keys) -> None:
        self._driver, self._keys = driver, keys
        # Its own, so that nothing that a player waits for queues behind it.
        self._pipeline = AutoPipeline(driver, durable=False)

    async def scan_keys(self, start: str, end: str = "") -> AsyncIterator[list[str]]:
        """Pages of the keys that begin with the prefix and `start`, and end with `end`."""
        pattern = re.sub(r"[\\*?\[\]]", r"\\\g<0>", self._keys.prefix + start) + f"*{end}"
        seen: set[bytes] = set()  # SCAN may give a key twice.
        page: list[str] = []
        async for key in self._driver.scan(pattern):
            if key not in seen:
                seen.add(key)
                page.append(key.decode(errors="replace"))
            if len(page) == PAGE:
                yield page
                page = []
        if page:
            yield page

    async def for_each(self, script: Script, keys: Sequence[str], *arguments: str) -> list[Any]:
        groups = [[key] for key in keys] if self._driver.is_cluster else [keys]
        return list(
            chain(*await self._pipeline.run(*(script(group, *arguments) for group in groups)))
        )

    async def scan(self, names: Sequence[str]) -> AsyncIterator[list[StoredRoom]]:
        code_starts = len(self._keys.room("")) - 1
        async for keys in self.scan_keys("room:{", "}"):
            yield await self.read_fields([key[code_starts:-1] for key in keys], names)

    async def read_fields(self, codes: Sequence[str], names: Sequence[str]) -> list[StoredRoom]:
        keys = list(map(self._keys.room, codes))
        rows = await self.for_each(_READ_FIELDS, keys, *names, "version")
        return [
            StoredRoom(code, int(row[-1]), {n: v for n, v in zip(names, row, strict=False) if v})
            for code, row in zip(codes, rows, strict=True)
            if row and row[-1] and row[-1].isdigit()
        ]

    async def log_page(self, code: str, after: int, until: int) -> list[tuple[int, bytes]]:
        log = f"{self._keys.room(code)}:log"
        (entries,) = await self._pipeline.run(command("XRANGE", log, after + 1, until))
        return [(int(id.partition(b"-")[0]), fields[b"entry"]) for id, fields in entries]

    async def amend(self, amendments: Sequence[Amendment]) -> list[bool]:
        return list(map(bool, await self._pipeline.run(*map(self._amend_call, amendments))))

    def _amend_call(self, amendment: Amendment) -> Call:
        room, kept = self._keys.room(amendment.code), amendment.keep_only
        names = msgspec.json.encode(["version", "epoch", *kept] if kept else [])
        fields = chain(*amendment.fields.items())
        return _AMEND([room, f"{room}:log"], amendment.version, amendment.ttl, names, *fields)
