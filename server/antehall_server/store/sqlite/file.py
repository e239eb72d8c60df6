"""Opens a data directory: for one server alone, or for an operator's command beside it."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

import structlog

from antehall_server.store.errors import StoreUnusable
from antehall_server.store.sqlite.schema import SCHEMA, SCHEMA_FORMAT
from antehall_server.store.sqlite.sweep import INCREMENTAL

DATABASE_NAME = "antehall.sqlite3"
NO_SPACE = 2**20  # A disk with fewer bytes free is as good as full.
_KEPT_WAL_BYTES = 8 * 2**20  # Twice what it reaches between two checkpoints.

log = structlog.get_logger()


def open_database(directory: Path, cleanup: ExitStack) -> sqlite3.Connection:
    """The directory's database. It stays locked until `cleanup` is closed or the process dies."""
    path = directory / DATABASE_NAME
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds secret seeds.
        _lock(directory, cleanup)
        db = _connect(path, "mode=rwc", cleanup)
        if found := _readable_format(db, path):
            _make_shrinkable(db)
        else:
            db.execute(f"PRAGMA auto_vacuum = {INCREMENTAL}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA journal_size_limit = {_KEPT_WAL_BYTES}")
        if not found:
            db.executescript(SCHEMA)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_open(path, error) from None
    return db


def open_existing_database(path: Path, cleanup: ExitStack, *, writing: bool) -> sqlite3.Connection:
    """A database that exists, without the server's lock."""
    try:
        if path.exists():
            db = _connect(path, "mode=rw", cleanup) if writing else _connect_to_read(path, cleanup)
            if _readable_format(db, path):
                return db
    except (OSError, sqlite3.Error) as error:
        raise _cannot_open(path, error) from None
    raise StoreUnusable(
        f"There is no Antehall database in {path.parent}. Give the server's --data-dir or "
        "--redis-url."
    )


def free_bytes(directory: Path) -> int:
    return shutil.disk_usage(directory).free


def cause_of(error: Exception) -> str:
    """SQLite's words with its code, which tells one "disk I/O error" from another."""
    code = getattr(error, "sqlite_errorname", None)
    return f"{error} ({code})" if code else str(error)


def _connect(path: Path, parameters: str, cleanup: ExitStack) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?{parameters}", uri=True, check_same_thread=False)
    cleanup.callback(db.close)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync alone leaves data in the drive's cache.
    return db


def _connect_to_read(path: Path, cleanup: ExitStack) -> sqlite3.Connection:
    try:
        return _connect(path, "mode=ro", cleanup)
    except sqlite3.OperationalError:
        # Even a reader makes files beside the database, unless it is told that nothing changes.
        # That holds if there is no write-ahead log, which a running or a killed server would have.
        wal = path.with_name(f"{path.name}-wal")
        if wal.exists() and wal.stat().st_size:
            raise
        return _connect(path, "immutable=1", cleanup)


def _make_shrinkable(db: sqlite3.Connection) -> None:
    """A file that was made without auto-vacuum must be rewritten once to get it."""
    if db.execute("PRAGMA auto_vacuum").fetchone()[0] != INCREMENTAL:
        log.info("rewriting the database once, so that it can shrink")
        try:
            db.executescript(f"PRAGMA auto_vacuum = {INCREMENTAL}; VACUUM")
        except sqlite3.OperationalError as error:
            log.warning("the database was not rewritten, and cannot shrink", cause=cause_of(error))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _cannot_open(path: Path, error: Exception) -> StoreUnusable:
    directory, advice = path.parent, "Check --data-dir."
    with suppress(OSError):
        if path.exists() and not os.access(path, os.R_OK):
            advice = "This user may not read it."
        elif directory.is_dir() and not os.access(directory, os.W_OK):
            advice = "Its folder is read-only. Check --data-dir, or copy it to a writable place."
        elif directory.is_dir() and free_bytes(directory) < NO_SPACE:
            advice = "Its disk is full."
    return StoreUnusable(f"Cannot open {path}: {error}. {advice}")


def _readable_format(db: sqlite3.Connection, path: Path) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > SCHEMA_FORMAT:
        raise StoreUnusable(
            f"{path} has format {found}, and this version of Antehall reads up to format "
            f"{SCHEMA_FORMAT}. Upgrade Antehall, or choose another --data-dir."
        )
    return found


def _lock(directory: Path, cleanup: ExitStack) -> None:
    # An open transaction on a second file is a portable lock, and leaves the data readable.
    lock = sqlite3.connect(directory / "server.lock", timeout=0.5, check_same_thread=False)
    cleanup.callback(lock.close)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreUnusable(
            f"Another Antehall server is using the data directory {directory}. Stop it, choose "
            "another --data-dir, or give both a --redis-url."
        ) from None
