"""The tables `rooms`, `fields` and `log`. Plain methods block, and need a transaction."""

import asyncio
from collections.abc import (
    Mapping,
    Sequence,
)
from functools import partial

from antehall_server.store.admin import WholeRoom
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import (
    HEAD_FIELDS,
    LOG_PAGE,
    Commit,
    Head,
    Outcome,
    RoomStore,
    StoredRoom,
    head_of,
    owner_fields,
)
from antehall_server.store.sqlite.database import Database, SqlitePart, transaction


class SqliteRooms(SqlitePart, RoomStore):
    def __init__(self, database: Database, log_reader: Database | None = None) -> None:
        super().__init__(database)
        self._log_reader = SqliteRooms(log_reader) if log_reader else self
        self._reading_log = asyncio.Lock()

    async def commit(self, batch: Sequence[Commit]) -> list[Outcome]:
        try:
            return await self._database.run(lambda: [self.apply(commit) for commit in batch])
        except StoreUnavailable:
            return [Outcome.UNKNOWN] * len(batch)

    def apply(self, commit: Commit) -> Outcome:
        if fence := self._fence(commit.code):
            version, epoch = fence
            if version < commit.version:
                return Outcome.REWOUND
            if epoch != commit.epoch:
                return Outcome.SUPERSEDED
            if commit.entry and version == commit.version + 1:
                return Outcome.STORED
            if version != commit.version:
                return Outcome.SUPERSEDED
        elif commit.version:
            return Outcome.GONE
        else:
            self._db.execute("DELETE FROM rooms WHERE code = ?", [commit.code])  # It expired.
        if commit.entry:
            self._write(commit)
        return Outcome.STORED

    def _write(self, commit: Commit) -> None:
        code, version = commit.code, commit.version + 1
        if commit.ttl is None:
            self._db.execute("UPDATE rooms SET version = ? WHERE code = ?", [version, code])
        else:
            self._db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE"
                " SET version = excluded.version, expires_at = excluded.expires_at",
                [code, version, commit.epoch, self._now() + commit.ttl * 1000],
            )
        self._db.execute("INSERT INTO log VALUES (?, ?, ?)", [code, version, commit.entry])
        self._set_fields(code, commit.fields)
        for name in commit.removed:
            self._db.execute("DELETE FROM fields WHERE code = ? AND name = ?", [code, name])

    @transaction
    def heads(self, codes: Sequence[str]) -> list[Head | None]:
        return [self._head(code) for code in codes]

    def _head(self, code: str) -> Head | None:
        if not (fence := self._fence(code)):
            return None
        query = f"SELECT name, value FROM fields WHERE code = ? AND name IN {HEAD_FIELDS}"
        fields = dict(self._db.execute(query, [code]))
        return head_of(*fence, map(fields.get, HEAD_FIELDS))

    @transaction
    def load(self, codes: Sequence[str]) -> list[StoredRoom | None]:
        return [self.read(code) for code in codes]

    def read(self, code: str) -> StoredRoom | None:
        if not (fence := self._fence(code)):
            return None
        fields = self._db.execute("SELECT name, value FROM fields WHERE code = ?", [code])
        return StoredRoom(code, fence[0], dict(fields))

    async def read_log(self, code: str) -> list[bytes]:
        reader, version, log = self._log_reader, 0, []
        # In pages, as SQLite cannot empty its write-ahead log under an open read.
        async with self._reading_log:
            while page := await reader._database.run(
                partial(reader.log_after, code, version, LOG_PAGE)
            ):
                log += [entry for _, entry in page]
                version = page[-1][0]
        return log

    def log_after(self, code: str, version: int, limit: int) -> list[tuple[int, bytes]]:
        if not self._fence(code):
            return []
        query = "SELECT version, entry FROM log WHERE code = ? AND version > ? ORDER BY 1 LIMIT ?"
        return self._db.execute(query, [code, version, limit]).fetchall()

    @transaction
    def claim(self, code: str, seen: str, epoch: str, process: str) -> StoredRoom | None:
        fence = self._fence(code)
        if not fence or fence[1] not in (seen, epoch):
            return None
        self._db.execute("UPDATE rooms SET epoch = ? WHERE code = ?", [epoch, code])
        self._set_fields(code, owner_fields(process))
        return self.read(code)

    @transaction
    def release(self, code: str, epoch: str, process: str) -> None:
        if (fence := self._fence(code)) and fence[1] == epoch:
            self._set_fields(code, owner_fields(""))
        self._db.execute("DELETE FROM tracked WHERE process = ? AND code = ?", [process, code])

    def restore(self, room: WholeRoom, epoch: str, replace: bool) -> bool:
        code, version = room.stored.code, room.stored.version
        if self._fence(code) and not replace:
            return False
        self._db.execute("DELETE FROM rooms WHERE code = ?", [code])
        expires_at = self._now() + room.ttl * 1000
        self._db.execute(
            "INSERT INTO rooms VALUES (?, ?, ?, ?)", [code, version, epoch, expires_at]
        )
        self._set_fields(code, room.stored.fields)
        entries = enumerate(room.log, start=version - len(room.log) + 1)
        self._db.executemany("INSERT INTO log VALUES (?, ?, ?)", [(code, *e) for e in entries])
        return True

    def _fence(self, code: str) -> tuple[int, str] | None:
        query = "SELECT version, epoch FROM rooms WHERE code = ? AND expires_at > ?"
        row: tuple[int, str] | None = self._db.execute(query, [code, self._now()]).fetchone()
        return row

    def _set_fields(self, code: str, fields: Mapping[str, bytes]) -> None:
        rows = [(code, name, value) for name, value in fields.items()]
        self._db.executemany("REPLACE INTO fields VALUES (?, ?, ?)", rows)
