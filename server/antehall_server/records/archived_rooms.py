"""The store's rooms as a node with records sees them: one that was archived reads as before.

Archiving leaves a stub in the store, with the room's version, epoch and expiry. So the fence works
as ever, and a later commit writes onto the stub. Reading lays the stub over what was archived.
"""

from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from antehall_server.records import archive
from antehall_server.records.database import Records
from antehall_server.records.errors import RecordsUnavailable
from antehall_server.rooms.state import Status
from antehall_server.store.rooms import ARCHIVED, Commit, Head, Outcome, RoomStore, StoredRoom
from antehall_server.store.upkeep import RoomUpkeep

RECORDED = "recorded"  # The field that holds the id of a room's game, once that is recorded.
FINISHED = Status.FINISHED.encode()
STUB_FIELDS = ("owner", "process", "mode", "ruleset", "status", "updatedAt", RECORDED)
# Added to a stub's format, so that the first release says that it needs a newer one.
STUB_FORMAT = 100


class ArchivedRooms(RoomStore):
    def __init__(
        self, rooms: RoomStore, upkeep: RoomUpkeep, records: Callable[[], Awaitable[Records]]
    ) -> None:
        self._rooms, self._upkeep, self._records = rooms, upkeep, records

    async def commit(self, batch: Sequence[Commit]) -> list[Outcome]:
        return await self._rooms.commit(batch)

    async def heads(self, codes: Sequence[str]) -> list[Head | None]:
        heads = await self._rooms.heads(codes)
        return [head and replace(head, format=head.format % STUB_FORMAT) for head in heads]

    async def load(self, codes: Sequence[str]) -> list[StoredRoom | None]:
        return await self._completed(await self._rooms.load(codes))

    async def load_available(self, codes: Sequence[str]) -> list[StoredRoom | None]:
        rooms = await self._rooms.load(codes)
        try:
            return await self._completed(rooms)
        except RecordsUnavailable:
            return [None if _digest(room) else room for room in rooms]

    async def read_log(self, code: str) -> list[bytes]:
        log = await self._rooms.read_log(code)
        # Asked afterwards, since the room may have been archived while its log was being read.
        stubs = await self._upkeep.read_fields([code], [ARCHIVED])
        archived = [e for content in (await self._contents(stubs)).values() for e in content.log]
        return archived + await self._rooms.read_log(code) if archived else log

    async def claim(self, code: str, seen: str, epoch: str, process: str) -> StoredRoom | None:
        return (await self._completed([await self._rooms.claim(code, seen, epoch, process)]))[0]

    async def release(self, code: str, epoch: str, process: str) -> None:
        await self._rooms.release(code, epoch, process)

    async def _completed(self, rooms: Sequence[StoredRoom | None]) -> list[StoredRoom | None]:
        contents = await self._contents(rooms)
        return [room and _whole(room, contents.get(_digest(room))) for room in rooms]

    async def _contents(self, rooms: Sequence[StoredRoom | None]) -> dict[str, archive.Content]:
        if not (digests := set(filter(None, map(_digest, rooms)))):
            return {}
        records = await self._records()
        if records.failure:  # Somebody may be waiting to be welcomed.
            raise RecordsUnavailable(records.failure)
        return await records.read(archive.read, digests)


def _digest(room: StoredRoom | None) -> str:
    return room.fields.get(ARCHIVED, b"").decode() if room else ""


def _whole(room: StoredRoom, content: archive.Content | None) -> StoredRoom:
    """Without the marks, which would be untrue in an export. If the row is lost, it is damaged."""
    if RECORDED not in room.fields:
        return room
    fields = {**(content.fields if content else {}), **room.fields}
    fields["format"] = b"%d" % (int(fields["format"]) % STUB_FORMAT)
    return replace(room, fields={n: v for n, v in fields.items() if n not in (RECORDED, ARCHIVED)})
