"""An operator's view of a data directory, whether or not a server is using it."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from antehall_server.store.admin import AdminStore, Finding, Level, StoredValue, Usage, WholeRoom
from antehall_server.store.sqlite.database import Database
from antehall_server.store.sqlite.file import DATABASE_NAME, NO_SPACE, free_bytes
from antehall_server.store.sqlite.rooms import SqliteRooms
from antehall_server.store.sqlite.store import SqliteStore

_PAGE = 1000
_LITTLE_SPACE = 100 * 2**20
_UNEXPIRED = "(expires_at > ?) IS NOT FALSE"


class SqliteAdminStore(SqliteStore, AdminStore):
    @classmethod
    def open_existing(cls, directory: Path, now: Callable[[], int], *, writing: bool) -> Self:
        path = directory.expanduser().absolute() / DATABASE_NAME
        return cls(Database.open_existing(path, now, writing=writing), path)

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._database.run(
            lambda: self._database.connection.execute(query, values).fetchall()
        )

    def _ttl(self, expires_at: int | None) -> int | None:
        return None if expires_at is None else max((expires_at - self._database.now()) // 1000, 1)

    async def room_ttl(self, code: str) -> int | None:
        query = f"SELECT expires_at FROM rooms WHERE code = ? AND {_UNEXPIRED}"
        rows = await self._rows(query, code, self._database.now())
        return self._ttl(rows[0][0]) if rows else None

    async def scan_values(self, prefix: str) -> AsyncIterator[list[StoredValue]]:
        after, end = prefix, prefix + "\U0010ffff"
        condition = f"name > ? AND name < ? ORDER BY name LIMIT {_PAGE}"
        while page := await self._select_values(condition, after, end):
            yield page
            after = page[-1].name

    async def read_values(self, names: Sequence[str]) -> list[StoredValue]:
        return [found for name in names for found in await self._select_values("name = ?", name)]

    async def _select_values(self, condition: str, *values: str) -> list[StoredValue]:
        query = f"SELECT name, value, expires_at FROM records WHERE {_UNEXPIRED} AND {condition}"
        rows = await self._rows(query, self._database.now(), *values)
        return [StoredValue(name, value, self._ttl(expires_at)) for name, value, expires_at in rows]

    async def leaseholders(self) -> set[str]:
        rows = await self._rows("SELECT process FROM processes WHERE alive_until")
        return {process for (process,) in rows}

    async def tracked(self, process: str) -> set[str]:
        rows = await self._rows("SELECT code FROM tracked WHERE process = ?", process)
        return {code for (code,) in rows}

    async def usage(self) -> Usage:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ((size,),) = await self._rows(query)
        return Usage(size)

    async def run_checks(self, *, repair: bool) -> list[Finding]:
        return [await self._check_integrity(), await self._check_disk()]

    async def _check_integrity(self) -> Finding:
        ((verdict,), *_) = await self._rows("PRAGMA quick_check(1)")
        if verdict == "ok":
            return Finding("integrity", Level.OK, "The database file is sound.")
        message = f"The database file is damaged: {' '.join(verdict.split())}"
        return Finding("integrity", Level.DANGER, message, "Restore it from a backup.")

    async def _check_disk(self) -> Finding:
        ((file,),) = await self._rows("SELECT file FROM pragma_database_list WHERE name = 'main'")
        directory = Path(file).parent
        free, fix = free_bytes(directory), "Free space on it, or move --data-dir."
        if free < NO_SPACE:
            message = f"The disk of {directory} is full, so moves cannot be stored."
            return Finding("disk", Level.DANGER, message, fix)
        message = f"The disk of {directory} has {free / 2**20:,.0f} MiB free."
        if free < _LITTLE_SPACE:
            return Finding("disk", Level.WARNING, message, fix)
        return Finding("disk", Level.OK, message)

    async def delete(self, code: str) -> None:
        await self._rows("DELETE FROM rooms WHERE code = ?", code)

    async def restore(self, rooms: Sequence[WholeRoom], epoch: str, *, replace: bool) -> list[bool]:
        restore = partial(SqliteRooms(self._database).restore, epoch=epoch, replace=replace)
        return await self._database.run(lambda: list(map(restore, rooms)))
