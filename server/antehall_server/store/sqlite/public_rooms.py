"""The table `listed`."""

from collections.abc import (
    Sequence,
)

from antehall_server.store.public_rooms import MAX_LISTED_ROOMS, PublicRoomIndex
from antehall_server.store.sqlite.database import SqlitePart, transaction


class SqlitePublicRooms(SqlitePart, PublicRoomIndex):
    @transaction
    def add(self, code: str, created_at: int) -> None:
        self._db.execute("REPLACE INTO listed VALUES (?, ?)", [code, created_at])
        extra = (
            f"SELECT code FROM listed ORDER BY created_at DESC LIMIT 10 OFFSET {MAX_LISTED_ROOMS}"
        )
        self._db.execute(f"DELETE FROM listed WHERE code IN ({extra})")

    @transaction
    def newest(self, start: int, count: int) -> list[tuple[str, int]]:
        query = "SELECT * FROM listed ORDER BY created_at DESC LIMIT ? OFFSET ?"
        return self._db.execute(query, [count, start]).fetchall()

    @transaction
    def remove(self, codes: Sequence[str]) -> None:
        self._db.executemany("DELETE FROM listed WHERE code = ?", [[code] for code in codes])
