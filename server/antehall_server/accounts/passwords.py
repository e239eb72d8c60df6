"""Hashes passwords on one thread, so that a burst of sign-ins takes at most one core."""

import asyncio
import unicodedata
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from antehall_engine.rejection import Message
from antehall_server.accounts.errors import AccountError
from antehall_server.protocol.errors import Code

MAX_WAITING = 64
_MAX_WAITING_PER_ADDRESS = 16
_SHORTEST, _LONGEST = 8, 1024

# Argon2id with 19 MiB. The library's default would run four threads beside the games.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def check_new_password(password: str) -> None:
    if not _SHORTEST <= len(password) <= _LONGEST:
        message = Message(
            "A password has {shortest} to {longest} characters, not {count}.",
            shortest=_SHORTEST,
            longest=_LONGEST,
            count=len(password),
        )
        raise AccountError(Code.BAD_PASSWORD, message)


class Passwords:
    """Call `hash` and `matches` inside a `turn`."""

    def __init__(self, *, limit_addresses: bool) -> None:
        self._per_address = _MAX_WAITING_PER_ADDRESS if limit_addresses else MAX_WAITING
        self._thread = ThreadPoolExecutor(1, "passwords")
        self._turn = asyncio.Lock()
        self._waiting: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        if self._waiting.total() >= MAX_WAITING:
            raise AccountError(
                Code.UNAVAILABLE, Message("Too many people are signing in. Try again soon.")
            )
        if self._waiting[address] >= self._per_address:
            raise AccountError(
                Code.RATE_LIMITED, Message("Too many sign-ins at once from your address.")
            )
        self._waiting[address] += 1
        try:
            async with self._turn:
                yield
        finally:
            self._waiting -= Counter([address])

    async def hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, _hasher.hash, _plain(password))

    async def matches(self, hashed: str, password: str) -> bool:
        loop = asyncio.get_running_loop()
        try:
            await loop.run_in_executor(self._thread, _hasher.verify, hashed, _plain(password))
        except VerifyMismatchError:
            return False
        return True


def _plain(password: str) -> str:
    """Keyboards differ in how they encode an accent, and in the width of their letters."""
    return unicodedata.normalize("NFKC", password)
