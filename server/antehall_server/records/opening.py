"""Opens the records database that belongs with a store, and no other.

A database has a random id, and the store remembers it. Otherwise a node with a mistyped URL would
record games where nobody looks for them, and then delete their logs. Each copy has a second id
of its own. The store takes any new copy, but never goes back to one that it has left.
"""

import secrets
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

import msgspec
import structlog
from msgspec import Struct
from sqlalchemy import URL, Column, Connection, Table, Text, inspect, select

from antehall_server.records import engines
from antehall_server.records.database import Records
from antehall_server.records.errors import RecordsUnavailable, RecordsUnusable
from antehall_server.records.migrations import migrate, pending_revisions
from antehall_server.records.sql import metadata
from antehall_server.settings import Settings
from antehall_server.store.values import DATABASE_KEY, KeyValueStore

_MIGRATION_SECONDS = 600
_NONE = b"null"

identity = Table(
    "identity",
    metadata,
    Column("id", Text, primary_key=True),
    Column("copy_id", Text, nullable=False),
)

log = structlog.get_logger()


class KnownDatabase(Struct, frozen=True):
    id: str
    description: str
    in_data_folder: bool = False
    copy_id: str = ""
    left_copies: tuple[str, ...] = ()


class _Identity(NamedTuple):
    id: str
    copy_id: str


def database_url(settings: Settings) -> URL | None:
    if settings.database_url:
        return engines.parse_database_url(settings.database_url)
    return None if settings.redis_url else engines.file_url(settings.data_dir / engines.FILE_NAME)


async def known_database(values: KeyValueStore) -> KnownDatabase | None:
    return _decode(await values.get(DATABASE_KEY))


def _decode(held: bytes | None) -> KnownDatabase | None:
    return msgspec.json.decode(held, type=KnownDatabase) if held and held != _NONE else None


async def detach(values: KeyValueStore) -> None:
    """Makes the store forget its database, so that it takes any."""
    await values.swap(DATABASE_KEY, await values.get(DATABASE_KEY), _NONE, None)


async def open_records(
    settings: Settings, values: KeyValueStore, *, create: bool = True
) -> Records | None:
    """None where there are none. Raises `RecordsUnusable` with the cause.

    A node passes `create`. It also starts while the database that it had is away, as games need
    none; `records.checked` is then false until `connect` succeeds.
    """
    url, known = database_url(settings), await known_database(values)
    if not known and not (url and create):
        return None
    if known and not url:
        raise RecordsUnusable(
            f"This store keeps its records in {known.description}. Give that as --database-url."
        )
    assert url
    warnings = []
    if path := engines.file_of(url):
        if known and not path.exists():
            if settings.database_url or not known.in_data_folder:
                raise _wrong_database(known, engines.describe(url))
            # A backup that was made the first release's way has the rooms' file alone.
            if not create:
                return None
            await detach(values)
            warnings.append(f"{path} was missing, so records and accounts start empty.")
        engines.create_file(url)
    async with AsyncExitStack() as on_failure:
        records = Records(url)
        records.warnings, records.in_data_folder = warnings, not settings.database_url
        on_failure.push_async_callback(records.close)
        try:
            await connect(records, values, create=create)
        except RecordsUnavailable as error:
            if path or not (create and known and known.description == records.description):
                raise RecordsUnusable(f"Cannot use {records.description}: {error}") from None
        on_failure.pop_all()
    records.log_failures = create
    return records


async def connect(records: Records, values: KeyValueStore, *, create: bool = True) -> None:
    """Checks that it is the store's database. With `create`, also brings it up to date."""
    known = await known_database(values)
    found, pending = await records.run(_look, writing=False, seconds=records.timeout)
    _check(known, found, records.description)
    if pending and not create:
        raise RecordsUnusable(
            f"{records.description} is from an older release. Start a server on it first."
        )
    if pending or not found:
        prepare = partial(_prepare, new_id=secrets.token_hex(8))
        found = await records.run(prepare, writing=True, seconds=_MIGRATION_SECONDS)
    if create:
        await _remember(values, found, records)
    records.checked = True
    records.note_success()


async def _remember(values: KeyValueStore, found: _Identity, records: Records) -> None:
    while True:
        known = _decode(held := await values.get(DATABASE_KEY))
        _check(known, found, records.description)
        used = (*known.left_copies, known.copy_id) if known else ()
        left = tuple(each for each in used if each != found.copy_id)
        ours = msgspec.json.encode(
            KnownDatabase(
                found.id, records.description, records.in_data_folder, found.copy_id, left
            )
        )
        if held == ours or await values.swap(DATABASE_KEY, held, ours, None):
            return


def _check(known: KnownDatabase | None, found: _Identity | None, given: str) -> None:
    if not known:
        return
    if not found or found.id != known.id:
        raise _wrong_database(known, given)
    if found.copy_id in known.left_copies:
        raise RecordsUnusable(
            f"This store's records have moved from {given} to {known.description}. Give that as "
            "--database-url. To go back to the old ones, copy them with `antehall copy-records`."
        )


def _look(connection: Connection) -> tuple[_Identity | None, list[str]]:
    exists = inspect(connection).has_table(identity.name)
    return _read_identity(connection) if exists else None, pending_revisions(connection)


def _prepare(connection: Connection, new_id: str) -> _Identity:
    engines.lock_for_migration(connection)
    applied = migrate(connection)
    if found := _read_identity(connection):
        if applied:
            log.info("migrated the database", revisions=applied)
        return found
    original = _Identity(new_id, "")
    connection.execute(identity.insert(), original._asdict())
    return original


def _read_identity(connection: Connection) -> _Identity | None:
    row = connection.execute(select(identity)).first()
    return _Identity(*row) if row else None


def _wrong_database(known: KnownDatabase, given: str) -> RecordsUnusable:
    return RecordsUnusable(
        f"This store's records were in {known.description}, and {given} does not hold them. "
        "Correct --database-url, or restore them. If they are lost for good, run "
        "`antehall detach-records`."
    )
