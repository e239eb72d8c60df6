"""The table `records`."""

from antehall_server.store.sqlite.database import SqlitePart, transaction
from antehall_server.store.values import KeyValueStore


class SqliteValues(SqlitePart, KeyValueStore):
    @transaction
    def get(self, name: str) -> bytes | None:
        return self._get(name)

    @transaction
    def get_start(self, name: str, size: int) -> bytes:
        return (self._get(name) or b"")[:size]

    @transaction
    def put(self, name: str, value: bytes, ttl: int) -> None:
        self._put(name, value, ttl)

    @transaction
    def put_first(self, name: str, value: bytes, ttl: int | None) -> bytes:
        if (held := self._get(name)) is not None:
            return held
        self._put(name, value, ttl)
        return value

    @transaction
    def swap(self, name: str, expected: bytes | None, value: bytes, ttl: int | None) -> bool:
        if unchanged := self._get(name) == expected:
            self._put(name, value, ttl)
        return unchanged

    def _get(self, name: str) -> bytes | None:
        query = "SELECT value FROM records WHERE name = ? AND (expires_at > ?) IS NOT FALSE"
        row = self._db.execute(query, [name, self._now()]).fetchone()
        return row[0] if row else None

    def _put(self, name: str, value: bytes, ttl: int | None) -> None:
        expires_at = None if ttl is None else self._now() + ttl * 1000
        self._db.execute("REPLACE INTO records VALUES (?, ?, ?)", [name, value, expires_at])
