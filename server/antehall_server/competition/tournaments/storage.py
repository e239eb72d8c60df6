"""Keeps each tournament as one stored value, which changes only if nobody else has changed it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message, Rejected, quote
from antehall_server.competition.tournaments.state import FORMAT, Tournament
from antehall_server.protocol.errors import Code
from antehall_server.store.values import KeyValueStore

TOURNAMENT_PREFIX = "tournament:"
_VERSION_BYTES = len('{"format":1,"version":1234567890123,')
_REMEMBERED_MS = 10_000

Change = Callable[[Tournament, int], Tournament | Rejected]


class TournamentError(Exception):
    def __init__(self, refusal: Rejected) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


class _Versioned(Struct):
    format: int


class _Copy:
    """A tournament as this node last saw it, and those here who are using it."""

    def __init__(self) -> None:
        self.stored = b""
        self.tournament: Tournament | None = None
        self.changed = asyncio.Event()
        self.writing = asyncio.Lock()  # Or else all but one of a crowd would have to try again.
        self.users = self.waiters = self.used_at = 0

    def note(self, stored: bytes, tournament: Tournament | None) -> None:
        self.stored, self.tournament = stored, tournament
        self.changed.set()
        self.changed = asyncio.Event()


class TournamentStore:
    def __init__(self, now: Callable[[], int], values: KeyValueStore, ttl: int) -> None:
        self._now, self._values, self._ttl = now, values, ttl
        self._copies: dict[str, _Copy] = {}
        self._holds_waiters = True

    @property
    def awaited(self) -> list[str]:
        """Waiters learn of another node's change only when somebody here loads the tournament."""
        return [id for id, copy in self._copies.items() if copy.waiters]

    def expires_at(self, tournament: Tournament) -> int:
        return tournament.version + self._ttl_of(tournament) * 1000

    async def add(self, tournament: Tournament) -> None:
        await self._values.put(
            TOURNAMENT_PREFIX + tournament.id, msgspec.json.encode(tournament), self._ttl
        )

    async def find(self, id: str) -> Tournament | None:
        with self._using(id) as copy:
            start = await self._values.get_start(TOURNAMENT_PREFIX + id, _VERSION_BYTES)
            if start != copy.stored[:_VERSION_BYTES]:
                await self._read(id, copy)
            return copy.tournament

    async def load(self, id: str) -> Tournament:
        return _found(id, await self.find(id))

    async def change(self, id: str, change: Change) -> Tournament:
        with self._using(id) as copy:
            async with copy.writing:
                tournament = await self.load(id)
                while True:
                    held, now = copy.stored, self._now()
                    if isinstance(changed := change(tournament, now), Rejected):
                        raise TournamentError(changed)
                    if changed == tournament:
                        return tournament
                    changed = replace(changed, version=max(now, tournament.version + 1))
                    stored = msgspec.json.encode(changed)
                    if await self._values.swap(
                        TOURNAMENT_PREFIX + id, held, stored, self._ttl_of(changed)
                    ):
                        copy.note(stored, changed)
                        return changed
                    await self._read(id, copy)
                    tournament = _found(id, copy.tournament)

    async def wait_for(
        self, id: str, is_news: Callable[[Tournament], bool], seconds: float
    ) -> Tournament:
        """The tournament once it is news, or as it is when the time is up."""
        with self._using(id) as copy:
            await self.load(id)
            copy.waiters += 1
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        while self._holds_waiters and not is_news(_found(id, copy.tournament)):
                            await copy.changed.wait()
            finally:
                copy.waiters -= 1
            return _found(id, copy.tournament)

    def release_waiters(self) -> None:
        self._holds_waiters = False
        for copy in self._copies.values():
            copy.changed.set()

    async def forget_unused(self) -> None:
        since = self._now() - _REMEMBERED_MS
        self._copies = {id: c for id, c in self._copies.items() if c.users or c.used_at > since}

    async def _read(self, id: str, copy: _Copy) -> None:
        stored = await self._values.get(TOURNAMENT_PREFIX + id) or b""
        if stored != copy.stored:
            copy.note(stored, decode_tournament(stored) if stored else None)

    @contextmanager
    def _using(self, id: str) -> Iterator[_Copy]:
        copy = self._copies[id] = self._copies.get(id) or _Copy()
        copy.users += 1
        try:
            yield copy
        finally:
            copy.users, copy.used_at = copy.users - 1, self._now()

    def _ttl_of(self, tournament: Tournament) -> int:
        rules = tournament.rules
        longest_silence = rules.no_show_seconds + rules.round_seconds + rules.break_seconds
        return self._ttl + (longest_silence if tournament.status == "playing" else 0)


def no_such_tournament(typed: str) -> TournamentError:
    message = Message(
        "There is no tournament {typed}. Check the link; it may have expired.", typed=quote(typed)
    )
    return TournamentError(Rejected(Code.TOURNAMENT_NOT_FOUND, message))


def _found(id: str, tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise no_such_tournament(id)
    return tournament


def decode_tournament(stored: bytes) -> Tournament:
    if msgspec.json.decode(stored, type=_Versioned).format > FORMAT:
        message = Message("This tournament needs a newer Antehall. Try again after the upgrade.")
        raise TournamentError(Rejected(Code.UPGRADING, message))
    return msgspec.json.decode(stored, type=Tournament)
