"""Deletes what has expired and gives its space back, in steps too short for a game to notice."""

import sqlite3
from collections.abc import Callable
from time import monotonic

_STEP_SECONDS = 0.005
_ROWS_AT_ONCE = 100
_PAGES_AT_ONCE = 100
_SPARE_PAGES = 256  # Free pages that are left for new moves.
INCREMENTAL = 2  # Of `PRAGMA auto_vacuum`.


class Sweep:
    """Blocking; the caller supplies the thread, outside any transaction."""

    def __init__(self, db: sqlite3.Connection, now: Callable[[], int]) -> None:
        self._db, self._now = db, now
        self._shrunk = False

    def step(self) -> bool:
        """Whether there was anything to do."""
        # Shrinking goes first, as it gets slower with every free page.
        if self._shrink() or self._delete_expired():
            return True
        if self._shrunk:  # The file is cut at a checkpoint, and its write-ahead log just after.
            self._shrunk = False
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return False

    def _shrink(self) -> bool:
        query = "SELECT * FROM pragma_freelist_count, pragma_auto_vacuum"
        ((free, vacuum),) = self._db.execute(query)
        if free <= _SPARE_PAGES or vacuum != INCREMENTAL:
            return False
        # `execute` would stop after the first page.
        self._db.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
        self._shrunk = True
        return True

    def _delete_expired(self) -> bool:
        now, deadline, changes = self._now(), monotonic() + _STEP_SECONDS, self._db.total_changes
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            expired = f"SELECT rowid FROM records WHERE expires_at <= ? LIMIT {_ROWS_AT_ONCE}"
            self._db.execute(f"DELETE FROM records WHERE rowid IN ({expired})", [now])
            while self._delete_part_of_a_room(now) and monotonic() < deadline:
                pass
        return self._db.total_changes > changes

    def _delete_part_of_a_room(self, now: int) -> bool:
        query = "SELECT code FROM rooms WHERE expires_at <= ? ORDER BY expires_at LIMIT 1"
        if not (room := self._db.execute(query, [now]).fetchone()):
            return False
        last = "SELECT max(version) FROM log WHERE code = :code"
        query = f"DELETE FROM log WHERE code = :code AND version > ({last}) - {_ROWS_AT_ONCE}"
        if self._db.execute(query, {"code": room[0]}).rowcount:
            # A clock that is set back must not revive half a room.
            self._db.execute("UPDATE rooms SET expires_at = 0 WHERE code = ?", room)
        else:
            self._db.execute("DELETE FROM rooms WHERE code = ?", room)
        return True
