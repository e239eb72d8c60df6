"""A node's slow work on the records: finding rooms that nobody reported, and deleting old rows."""

import asyncio
from collections.abc import Callable

from antehall_server.cluster.releases import first_release_alive
from antehall_server.records import archive
from antehall_server.records.archived_rooms import FINISHED, RECORDED
from antehall_server.records.database import Records
from antehall_server.records.errors import RecordsUnusable
from antehall_server.records.games import delete_games_before
from antehall_server.records.opening import connect
from antehall_server.records.recorder import Recorder
from antehall_server.settings import HOUR, Settings
from antehall_server.store.base import Store
from antehall_server.store.rooms import ARCHIVED
from antehall_server.tasks import Tasks

_SCANNED_KEY, _SCANNING_KEY = "scan:done", "scan:running"
_SCAN_SECONDS = HOUR
_SCAN_SECONDS_IN_A_DEPLOY = 10  # The first release reports no room.
_LEASE_SECONDS = 5
_BETWEEN_PAGES_SECONDS = 0.01
_ROWS_AT_ONCE = 200
_CHECK_SECONDS = 30


class RecordsUpkeep:
    def __init__(
        self, settings: Settings, now: Callable[[], int], store: Store, records: Records
    ) -> None:
        self.recorder = Recorder(settings, now, store, records)
        self._settings, self._now, self._store, self._records = settings, now, store, records
        self._scan_wanted_at = self._checked_at = 0

    def start(self, tasks: Tasks) -> None:
        self.want_scan()
        tasks.spawn(self.recorder.keep_recording())
        tasks.every(1, self._scan_if_needed)
        tasks.every(1, self._check_database)
        tasks.every(min(self._settings.archive_seconds / 2, 5), self.recorder.archive_quiet_rooms)
        shortest_ttl = min(self._settings.finished_ttl, self._settings.records_ttl or HOUR)
        tasks.every(min(shortest_ttl, 60), self._delete_old_rows)

    def want_scan(self) -> None:
        """For when a process has ended, and with it the list of rooms that it had to record."""
        self._scan_wanted_at = self._now()

    async def _scan_if_needed(self) -> None:
        """One node's scan serves all who wanted one before it began."""
        values, started_at = self._store.values, self._now()
        scanned_at = int(await values.get(_SCANNED_KEY) or 0)
        age = (started_at - scanned_at) / 1000
        is_fresh = age < _SCAN_SECONDS_IN_A_DEPLOY or (
            age < _SCAN_SECONDS and not await first_release_alive(self._store)
        )
        if is_fresh and scanned_at > self._scan_wanted_at:
            return
        if not await values.swap(_SCANNING_KEY, None, b"1", 1):
            return
        async for page in self._store.upkeep.scan(["status", RECORDED, ARCHIVED]):
            for room in page:
                if room.fields.get("status") == FINISHED and ARCHIVED not in room.fields:
                    self.recorder.note_found(room.code, recorded=RECORDED in room.fields)
            await values.put(_SCANNING_KEY, b"1", _LEASE_SECONDS)
            await asyncio.sleep(_BETWEEN_PAGES_SECONDS)
        await values.put(_SCANNED_KEY, b"%d" % started_at, _SCAN_SECONDS)
        await values.put(_SCANNING_KEY, b"1", 1)

    async def _check_database(self) -> None:
        """Notices its return, and that an empty one has taken its place."""
        if self._records.failure or self._now() - self._checked_at > _CHECK_SECONDS * 1000:
            self._checked_at = self._now()
            try:
                await connect(self._records, self._store.values)
            except RecordsUnusable as error:
                self._records.checked = False
                self._records.note_failure(str(error))

    async def _delete_old_rows(self) -> None:
        while (ttl := self._settings.records_ttl) and await self._records.write(
            delete_games_before, self._now() - ttl * 1000, _ROWS_AT_ONCE
        ):
            await asyncio.sleep(_BETWEEN_PAGES_SECONDS)
        while codes := await self._records.read(archive.due_for_check, self._now(), _ROWS_AT_ONCE):
            # A late return gives a room more time.
            stubs = await self._store.upkeep.read_fields(list(codes.values()), [ARCHIVED])
            kept = {stub.fields.get(ARCHIVED, b"").decode() for stub in stubs}
            check_at = self._now() + self._settings.finished_ttl * 1000
            await self._records.write(archive.delete_or_keep, codes.keys() - kept, kept, check_at)
            await asyncio.sleep(_BETWEEN_PAGES_SECONDS)
