"""Reads `--database-url`, and holds all that differs between SQLite and PostgreSQL."""

import os
import socket
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from antehall_server.records.errors import RecordsUnusable

FILE_NAME = "records.sqlite3"
THREADS = 4
TIMEOUT_SECONDS = 5

_MIGRATION_LOCK = 0x616E7465  # Any number that other users of the database are unlikely to pick.
_INSTRUCTIONS_PER_CHECK = 100_000
_TIME_LIMITS = ("idle_in_transaction_session_timeout", "statement_timeout")
_POSTGRES_DEFAULTS = {"connect_timeout": "3", "application_name": "antehall"}


def parse_database_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return file_url(Path(str(url.database)))
    if backend in ("postgresql", "postgres") and "@" not in f"{url.host}{url.database}":
        return url.set(drivername="postgresql", query=_POSTGRES_DEFAULTS | dict(url.query))
    # The URL is not shown: it may hold the password.
    raise RecordsUnusable(
        "--database-url is not valid. Write sqlite:///PATH or "
        "postgresql://USER:PASSWORD@HOST:5432/NAME, and percent-encode any password."
    )


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def create_file(url: URL) -> None:
    """For SQLite, unless it exists. Only its owner may read it, as it holds passwords' hashes."""
    try:
        if (path := file_of(url)) and not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
    except OSError as error:
        raise RecordsUnusable(f"Cannot open {url.database}: {error.strerror}.") from None


def describe(url: URL) -> str:
    """For people. Never holds a password."""
    if path := file_of(url):
        return f"SQLite in {path}"
    host, port = url.host or url.query.get("host", "localhost"), url.port or 5432
    return f"PostgreSQL at {host}:{port}/{url.database or ''}"


def make_engine(url: URL) -> Engine:
    options: dict[str, Any] = {
        "pool_size": THREADS,
        "max_overflow": 0,
        "hide_parameters": True,
        "json_serializer": lambda value: msgspec.json.encode(value).decode(),
        "json_deserializer": msgspec.json.decode,
    }
    if file_of(url):
        engine = create_engine(url, connect_args={"timeout": TIMEOUT_SECONDS}, **options)
        event.listen(engine, "connect", _set_up_sqlite)
        return engine
    try:
        engine = create_engine(url.set(drivername="postgresql+psycopg"), **options)
    except ImportError:
        raise RecordsUnusable(
            "PostgreSQL needs a driver. Install it with: pip install 'antehall[postgres]'"
        ) from None
    event.listen(engine, "connect", _set_up_postgres)
    return engine


def begin(connection: Connection, *, writing: bool) -> None:
    if connection.dialect.name == "sqlite":
        # A transaction that begins by reading would fail, and not wait, if another wrote first.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    elif not writing:
        # By default each query would see a later moment, and so find a game but not its players.
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def lift_time_limits(connection: Connection) -> None:
    """For one long transaction."""
    if connection.dialect.name == "postgresql":
        for limit in _TIME_LIMITS:
            connection.exec_driver_sql(f"SET LOCAL {limit} = 0")


def lock_for_migration(connection: Connection) -> None:
    """Until the transaction ends. On SQLite, one that writes is alone already."""
    if connection.dialect.name == "postgresql":
        lift_time_limits(connection)
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def lock_table(connection: Connection, table: Table) -> None:
    """Against readers too, until the transaction ends."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"LOCK TABLE {table.name}")


def used_bytes(connection: Connection) -> int:
    query = (
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_database_size(current_database())"
    )
    return int(connection.exec_driver_sql(query).scalar_one())


def make_interruptible(connection: Connection) -> Callable[[], None]:
    """The result, called from any thread, makes this transaction's statements fail at once."""
    driver: Any = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        # Its own `interrupt` would miss a statement that is about to start.
        interrupted = threading.Event()
        driver.set_progress_handler(interrupted.is_set, _INSTRUCTIONS_PER_CHECK)
        return interrupted.set

    def disconnect() -> None:
        # A request to cancel would need a server that answers.
        if not driver.closed:
            with suppress(OSError), socket.socket(fileno=os.dup(driver.fileno())) as peer:
                peer.shutdown(socket.SHUT_RDWR)

    return disconnect


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Leaves it to `begin`.
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here if another process is making the same change.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    # A room's log is deleted once its game is recorded, so the record must be on the disk.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _set_up_postgres(connection: Any, _: object) -> None:
    # A node that freezes or gives up inside a transaction must not keep its locks.
    for limit in _TIME_LIMITS:
        connection.execute(f"SET {limit} = '{2 * TIMEOUT_SECONDS}s'")
    connection.commit()
