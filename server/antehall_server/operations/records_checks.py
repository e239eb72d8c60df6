"""`antehall doctor`'s checks of the records, for a store that has a database."""

from antehall_server.cluster.releases import first_release_alive
from antehall_server.operations.overview import now
from antehall_server.operations.rooms import number
from antehall_server.records.archived_rooms import FINISHED, RECORDED
from antehall_server.records.engines import used_bytes
from antehall_server.records.errors import RecordsUnavailable, RecordsUnusable
from antehall_server.records.opening import open_records
from antehall_server.settings import Settings
from antehall_server.store.admin import AdminStore, Finding, Level

_OVERDUE_MS = 60_000


async def check_records(settings: Settings, admin: AdminStore) -> list[Finding]:
    return [await _check_database(settings, admin), await _check_recording(admin)]


async def _check_database(settings: Settings, admin: AdminStore) -> Finding:
    fix = "Games go on, and wait in the store until it is back."
    try:
        if not (records := await open_records(settings, admin.values, create=False)):
            message = "The records' file is missing from the data folder."
            return Finding("database", Level.WARNING, message, "Restore it, or it starts empty.")
        try:
            size = await records.read(used_bytes)
        finally:
            await records.close()
    except (RecordsUnusable, RecordsUnavailable) as error:
        if settings.database_url or not settings.redis_url:
            return Finding("database", Level.DANGER, str(error), fix)
        return Finding("database", Level.UNCHECKED, str(error))
    return Finding("database", Level.OK, f"{records.description} holds {size / 2**20:,.1f} MiB.")


async def _check_recording(admin: AdminStore) -> Finding:
    overdue = [
        room.code
        async for page in admin.upkeep.scan(["status", "updatedAt", RECORDED])
        for room in page
        if room.fields.get("status") == FINISHED
        and RECORDED not in room.fields
        and number(room, "updatedAt") < now() - _OVERDUE_MS
    ]
    if overdue:
        message = f"Games that are not yet recorded: {len(overdue):,}, such as {min(overdue)}."
        fix = "Check that a node is running and reaches the database, and read its log."
        return Finding("recording", Level.WARNING, message, fix)
    if await first_release_alive(admin):
        message = "A node that keeps no records is running, so no room leaves the store."
        return Finding("recording", Level.WARNING, message, "Replace it.")
    return Finding("recording", Level.OK, "Every game that ended over a minute ago is recorded.")
