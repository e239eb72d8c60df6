"""Stored lists of tournaments' ids. An id is added first, and readers check what they find."""

from collections.abc import Callable, Collection

import msgspec

from antehall_server.settings import DAY
from antehall_server.store.values import KeyValueStore

_PUBLIC_KEPT = 200
_KEPT_FOR_A_PLAYER = 1000


class Index:
    """Newest first."""

    def __init__(self, values: KeyValueStore, name: str, ttl: int, most: int | None = None) -> None:
        self._values, self._key, self._ttl, self._most = values, f"tournaments:{name}", ttl, most

    async def read(self) -> list[str]:
        return _decode(await self._values.get(self._key))

    async def add(self, id: str) -> None:
        await self._change(lambda ids: [id, *(each for each in ids if each != id)][: self._most])

    async def remove(self, gone: Collection[str]) -> None:
        if gone:
            await self._change(lambda ids: [each for each in ids if each not in gone])

    async def _change(self, change: Callable[[list[str]], list[str]]) -> None:
        while True:
            held = await self._values.get(self._key)
            changed = msgspec.json.encode(change(_decode(held)))
            if await self._values.swap(self._key, held, changed, self._ttl):
                return


class Indexes:
    def __init__(self, values: KeyValueStore, tournament_ttl: int) -> None:
        # A tournament's expiry is renewed with every round, and these lists are not.
        self._values, self._ttl = values, 2 * tournament_ttl + 90 * DAY
        self.playing = Index(values, "playing", self._ttl)
        self.public = Index(values, "public", self._ttl, _PUBLIC_KEPT)

    def naming(self, player_id: str) -> Index:
        """Those that hold this player's name."""
        return Index(self._values, f"of:{player_id}", self._ttl, _KEPT_FOR_A_PLAYER)


def _decode(held: bytes | None) -> list[str]:
    return msgspec.json.decode(held or b"[]", type=list[str])
