"""Reads and amends the tables `rooms`, `fields` and `log`, a page at a time."""

from collections.abc import AsyncIterator, Sequence

from antehall_server.store.rooms import StoredRoom
from antehall_server.store.sqlite.database import SqlitePart, transaction
from antehall_server.store.upkeep import Amendment, RoomUpkeep

_PAGE = 250


class SqliteUpkeep(SqlitePart, RoomUpkeep):
    async def scan(self, names: Sequence[str]) -> AsyncIterator[list[StoredRoom]]:
        after = ""
        while page := await self._select(names, f"code > ? ORDER BY code LIMIT {_PAGE}", [after]):
            yield page
            after = page[-1].code

    async def read_fields(self, codes: Sequence[str], names: Sequence[str]) -> list[StoredRoom]:
        return await self._select(names, f"code IN ({', '.join('?' * len(codes))})", codes)

    @transaction
    def _select(
        self, names: Sequence[str], condition: str, values: Sequence[str]
    ) -> list[StoredRoom]:
        field = ", (SELECT value FROM fields WHERE code = rooms.code AND name = ?)"
        query = f"SELECT code, version {field * len(names)} FROM rooms WHERE expires_at > ?"
        rows = self._db.execute(f"{query} AND {condition}", [*names, self._now(), *values])
        return [
            StoredRoom(code, version, {n: v for n, v in zip(names, found, strict=True) if v})
            for code, version, *found in rows
        ]

    @transaction
    def log_page(self, code: str, after: int, until: int) -> list[tuple[int, bytes]]:
        query = "SELECT version, entry FROM log WHERE code = ? AND version BETWEEN ? AND ?"
        return self._db.execute(f"{query} ORDER BY version", [code, after + 1, until]).fetchall()

    @transaction
    def amend(self, amendments: Sequence[Amendment]) -> list[bool]:
        return list(map(self._amend, amendments))

    def _amend(self, amendment: Amendment) -> bool:
        code, now = amendment.code, self._now()
        query = "UPDATE rooms SET expires_at = ? WHERE code = ? AND version = ? AND expires_at > ?"
        values = [now + amendment.ttl * 1000, code, amendment.version, now]
        if not self._db.execute(query, values).rowcount:
            return False
        if kept := amendment.keep_only:
            others = f"name NOT IN ({', '.join('?' * len(kept))})"
            self._db.execute(f"DELETE FROM fields WHERE code = ? AND {others}", [code, *kept])
            self._db.execute("DELETE FROM log WHERE code = ?", [code])
        rows = [(code, name, value) for name, value in amendment.fields.items()]
        self._db.executemany("REPLACE INTO fields VALUES (?, ?, ?)", rows)
        return True
