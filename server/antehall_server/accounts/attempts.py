"""Counts attempts in the store, so that a limit holds across nodes."""

from collections.abc import Callable
from hashlib import sha256
from math import ceil

import msgspec
from msgspec import Struct

from antehall_engine.rejection import Message
from antehall_server.accounts.errors import AccountError
from antehall_server.protocol.errors import Code
from antehall_server.store.values import KeyValueStore

WINDOW_SECONDS = 15 * 60


class _Count(Struct, frozen=True):
    attempts: int
    until: int


class AttemptLimit:
    """At most `most` for each subject, in a window that begins with the first. None is no limit."""

    def __init__(
        self, now: Callable[[], int], values: KeyValueStore, what: Message, most: int | None
    ) -> None:
        self._now, self._values, self._what, self._most = now, values, what, most

    async def check(self, subject: str) -> None:
        if self._most is None:
            return
        count = self._decode(await self._values.get(self._key(subject)))
        if count.attempts >= self._most:
            minutes = ceil((count.until - self._now()) / 60_000)
            message = Message(
                "Too many {what}. Try again in {minutes} min.", what=self._what, minutes=minutes
            )
            raise AccountError(Code.RATE_LIMITED, message)

    async def count(self, subject: str) -> None:
        key = self._key(subject)
        while self._most is not None:
            count = self._decode(held := await self._values.get(key))
            raised = msgspec.json.encode(_Count(count.attempts + 1, count.until))
            if await self._values.swap(key, held, raised, WINDOW_SECONDS):
                return

    async def forget(self, subject: str) -> None:
        await self._values.put(self._key(subject), msgspec.json.encode(_Count(0, 0)), 1)

    def _key(self, subject: str) -> str:
        # A hash, since people type their password into the field for the name.
        return "attempts:" + sha256(f"{self._what} {subject}".encode()).hexdigest()[:32]

    def _decode(self, held: bytes | None) -> _Count:
        count, now = msgspec.json.decode(held, type=_Count) if held else None, self._now()
        return count if count and now < count.until else _Count(0, now + WINDOW_SECONDS * 1000)
