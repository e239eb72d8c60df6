"""Records every finished room, and later moves it out of the store. No move waits for either.

A room is due if it is finished and has no `recorded` field. So the commit that ends a game is also
its mark, on one key and in one step, and no crash can part the two. That commit gives the room the
expiry of a game in play, and only recording shortens it.

A node hears of the rooms that it finishes or takes over. All others are found by a scan of the
store (`upkeep.py`). Any node may take any step at any time, since a second one changes nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

import structlog
from msgspec.structs import replace

from antehall_server.cluster.releases import first_release_alive
from antehall_server.records import archive
from antehall_server.records.archived_rooms import (
    FINISHED,
    RECORDED,
    STUB_FIELDS,
    STUB_FORMAT,
    ArchivedRooms,
)
from antehall_server.records.database import Records
from antehall_server.records.finished_game import FinishedGame
from antehall_server.records.games import recorded_among
from antehall_server.records.recording import record_games
from antehall_server.records.summary import summarise
from antehall_server.rooms.state import FinishedRoom
from antehall_server.rooms.storage import UnreadableRoom, load_room
from antehall_server.settings import Settings
from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import ARCHIVED, LOG_PAGE, Commit, Outcome, StoredRoom
from antehall_server.store.upkeep import Amendment
from antehall_server.throttle import Throttle

# Games that end within this time share their round trips and their transaction.
_ROUND_SECONDS = 1
_ROOMS_AT_ONCE = 50
_ENTRIES_AT_ONCE = 5000
_HURRY_SECONDS = 2

log = structlog.get_logger()


class Recorder:
    def __init__(
        self, settings: Settings, now: Callable[[], int], store: Store, records: Records
    ) -> None:
        """Puts itself between the node and the store's rooms."""
        self.recorded_count = self.archived_count = 0
        self._settings, self._now, self._store, self._records = settings, now, store, records
        self._rooms, self._upkeep = store.rooms, store.upkeep
        self._due: dict[str, None] = {}
        self._in_hand: list[str] = []
        self._archive_at: dict[str, int] = {}  # In the order of those times, near enough.
        self._has_work, self._hurry, self._idle = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._throttle = Throttle()
        store.rooms = _WatchedRooms(store, records, settings, self.note_due)

    @property
    def due_count(self) -> int:
        return len(self._due) + len(self._in_hand)

    def note_due(self, code: str) -> None:
        """For a finished room that may need something done."""
        self._due[code] = None
        self._has_work.set()

    def note_found(self, code: str, *, recorded: bool) -> None:
        if not recorded:
            self.note_due(code)
        elif self._settings.redis_url:
            self._archive_at.setdefault(code, self._now() + self._settings.archive_seconds * 1000)

    async def catch_up(self) -> None:
        """For a reader who may be asking for a game that has only just ended on this node."""
        if self.due_count and not self._records.failure:
            self._idle.clear()
            self._hurry.set()
            await _wait(self._idle, _HURRY_SECONDS)

    async def keep_recording(self) -> None:
        while True:
            await self._has_work.wait()
            self._hurry.clear()
            with suppress(StoreUnavailable):
                await self._record_due()
            self._idle.set()
            await _wait(self._hurry, _ROUND_SECONDS)

    async def _record_due(self) -> None:
        while self._due:
            codes = self._in_hand = list(islice(self._due, _ROOMS_AT_ONCE))
            for code in codes:
                del self._due[code]
            try:
                await self._each_alone_on_error(self._record, codes)
            except StoreUnavailable:
                self._due = dict.fromkeys(codes) | self._due
                raise
            finally:
                self._in_hand = []
            if len(codes) < _ROOMS_AT_ONCE and not self._hurry.is_set():
                break
        if not self._due:
            self._has_work.clear()

    async def _each_alone_on_error(
        self, work: Callable[[list[str]], Awaitable[None]], codes: list[str]
    ) -> None:
        """A room that meets a bug holds up no other. It stays due, for the next scan to find."""
        try:
            await work(codes)
        except StoreUnavailable:
            raise
        except Exception:
            if len(codes) == 1:
                log.exception("a game could not be recorded", room=codes[0])
                return
            for code in codes:
                await self._each_alone_on_error(work, [code])

    async def _record(self, codes: list[str]) -> None:
        for rooms in _in_groups(await self._load_finished(codes)):
            ids = await self._write_games([room for room in rooms if RECORDED not in room.fields])
            ids |= {room.code: room.fields[RECORDED] for room in rooms if RECORDED in room.fields}
            rooms = [room for room in rooms if room.code in ids]
            # If one is refused, the room has had another commit, which made it due again.
            await self._upkeep.amend(
                [Amendment(r.code, r.version, self._ttl(r), {RECORDED: ids[r.code]}) for r in rooms]
            )
            for room in rooms:
                self._archive_at.pop(room.code, None)
                # SQLite's disk costs no more than the records' does.
                if self._settings.redis_url and ARCHIVED not in room.fields:
                    quiet_from = int(room.fields["updatedAt"])
                    self._archive_at[room.code] = quiet_from + self._settings.archive_seconds * 1000

    async def _write_games(self, rooms: Sequence[StoredRoom]) -> dict[str, bytes]:
        """Their ids by room code, but for rooms that this release cannot read."""
        games: list[FinishedGame] = []
        for stored, entries in zip(rooms, await self._read_logs(rooms), strict=True):
            with _unless_unreadable(stored):
                room = load_room(stored)
                assert isinstance(room, FinishedRoom)
                games.append(await summarise(self._throttle, room, entries))
        # An older one may have been recorded and deleted, and must not be rated a second time.
        ttl = self._settings.records_ttl
        if kept := [g for g in games if not ttl or g.finished_at >= self._now() - ttl * 1000]:
            self.recorded_count += await self._records.write(record_games, kept)
        return {game.room.code: game.id.encode() for game in games}

    async def archive_quiet_rooms(self) -> None:
        while codes := self._take_quiet():
            try:
                if self._records.failure or await first_release_alive(self._store):
                    raise StoreUnavailable("archiving has to wait")
                await self._each_alone_on_error(self._archive, codes)
            except StoreUnavailable:
                self._archive_at = dict.fromkeys(codes, 0) | self._archive_at
                return

    def _take_quiet(self) -> list[str]:
        now, first = self._now(), islice(self._archive_at.items(), _ROOMS_AT_ONCE)
        codes = [code for code, at in first if at <= now]
        for code in codes:
            del self._archive_at[code]
        return codes

    async def _archive(self, codes: list[str]) -> None:
        found = await self._load_finished(codes)
        ready = [room for room in found if RECORDED in room.fields and ARCHIVED not in room.fields]
        for rooms in _in_groups(ready):
            # The database may have failed over to a replica that had not yet got the game.
            ids = [room.fields[RECORDED].decode() for room in rooms]
            present = await self._records.read(recorded_among, ids)
            await self._write_games(
                [room for room, id in zip(rooms, ids, strict=True) if id not in present]
            )
            packed, stubs = [], []
            for room, entries in zip(rooms, await self._read_logs(rooms), strict=True):
                if len(entries) == room.version:  # Or else another node has just archived it.
                    content, ttl = archive.Content(room.fields, entries), self._ttl(room)
                    expires_at = self._now() + ttl * 1000
                    packed.append(
                        await archive.pack(self._throttle, room.code, content, expires_at)
                    )
                    format = b"%d" % (STUB_FORMAT + int(room.fields["format"]))
                    marks = {ARCHIVED: packed[-1].digest.encode(), "format": format}
                    stubs.append(Amendment(room.code, room.version, ttl, marks, STUB_FIELDS))
            if packed:
                await self._records.write(archive.save, packed)
                self.archived_count += sum(await self._upkeep.amend(stubs))

    async def _load_finished(self, codes: Sequence[str]) -> list[StoredRoom]:
        rooms = filter(None, await self._rooms.load(codes))
        return [room for room in rooms if room.fields.get("status") == FINISHED]

    async def _read_logs(self, rooms: Sequence[StoredRoom]) -> list[list[bytes]]:
        async def read(room: StoredRoom) -> list[bytes]:
            return [
                entry
                for start in range(0, room.version, LOG_PAGE)
                for _, entry in await self._upkeep.log_page(
                    room.code, start, min(start + LOG_PAGE, room.version)
                )
            ]

        return await asyncio.gather(*map(read, rooms))

    def _ttl(self, room: StoredRoom) -> int:
        """What is left of the time that a finished room is kept after its last change."""
        passed = (self._now() - int(room.fields["updatedAt"])) // 1000
        return max(self._settings.finished_ttl - max(passed, 0), 1)


class _WatchedRooms(ArchivedRooms):
    """Reports each finished room that is written or claimed, and keeps it from expiring."""

    def __init__(
        self, store: Store, records: Records, settings: Settings, on_due: Callable[[str], None]
    ) -> None:
        async def opened() -> Records:
            return records

        super().__init__(store.rooms, store.upkeep, opened)
        self._ttl, self._on_due = max(settings.playing_ttl, settings.finished_ttl), on_due

    async def commit(self, batch: Sequence[Commit]) -> list[Outcome]:
        finished = [n for n, c in enumerate(batch) if c.ttl and c.fields.get("status") == FINISHED]
        if not finished:
            return await self._rooms.commit(batch)
        batch = list(batch)
        for n in finished:
            batch[n] = replace(batch[n], ttl=self._ttl)
        outcomes = await self._rooms.commit(batch)
        for n in finished:
            self._on_due(batch[n].code)
        return outcomes

    async def claim(self, code: str, seen: str, epoch: str, process: str) -> StoredRoom | None:
        room = await super().claim(code, seen, epoch, process)
        if room and room.fields.get("status") == FINISHED:
            self._on_due(code)
        return room


def _in_groups(rooms: Sequence[StoredRoom]) -> Iterator[list[StoredRoom]]:
    """Many short logs share a transaction, and few long ones share the memory."""
    group, entries = list[StoredRoom](), 0
    for room in rooms:
        group.append(room)
        entries += room.version
        if entries >= _ENTRIES_AT_ONCE or room is rooms[-1]:
            yield group
            group, entries = [], 0


@contextmanager
def _unless_unreadable(room: StoredRoom) -> Iterator[None]:
    try:
        yield
    except UnreadableRoom as error:
        log.warning("cannot record a room", room=room.code, cause=str(error))


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
