"""Opens a data directory, builds the parts on it, and keeps deleting what has expired."""

import asyncio
from collections.abc import (
    Callable,
)
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable, StoreUnusable
from antehall_server.store.sqlite.bus import LocalBus
from antehall_server.store.sqlite.database import Database
from antehall_server.store.sqlite.file import (
    DATABASE_NAME,
    open_database,
)
from antehall_server.store.sqlite.nodes import SqliteNodes
from antehall_server.store.sqlite.public_rooms import SqlitePublicRooms
from antehall_server.store.sqlite.rooms import SqliteRooms
from antehall_server.store.sqlite.sweep import Sweep
from antehall_server.store.sqlite.tickets import LocalTickets
from antehall_server.store.sqlite.upkeep import SqliteUpkeep
from antehall_server.store.sqlite.values import SqliteValues

_SWEEP_SECONDS = 1.0
_BETWEEN_STEPS_SECONDS = 0.005


class SqliteStore(Store):
    nodes: SqliteNodes

    def __init__(self, database: Database, path: Path, log_reader: Database | None = None) -> None:
        self.description, self.failures = f"SQLite in {path}", database.failures
        self._database = database
        self.rooms = SqliteRooms(database, log_reader)
        self.nodes = SqliteNodes(database)
        self.upkeep = SqliteUpkeep(database)
        self.bus = LocalBus()
        self.values = SqliteValues(database)
        self.tickets = LocalTickets(database.now)
        self.public_rooms = SqlitePublicRooms(database)

    @classmethod
    async def open(cls, directory: Path, now: Callable[[], int]) -> Self:
        path = directory.expanduser().absolute() / DATABASE_NAME
        with ExitStack() as cleanup:
            connection = open_database(path.parent, cleanup)
            # A connection and a thread of its own, so that no commit queues behind a replay.
            reader = Database.open_existing(path, now, writing=False)
            cleanup.push(reader.cleanup)
            database = Database(connection, now, cleanup.pop_all())
        reader.failures = database.failures
        store = cls(database, path, reader)
        try:
            await store.nodes.end_all_processes()  # The lock proves that they are dead.
        except StoreUnavailable as error:
            await store.close()
            raise StoreUnusable(f"Cannot use {store.description}: {error}") from None
        store.failures.enabled = True  # Until here, a failure was the caller's to report.
        database.cleanup.callback(asyncio.create_task(store._keep_sweeping()).cancel)
        return store

    async def close(self) -> None:
        self._database.cleanup.close()

    async def _keep_sweeping(self) -> None:
        sweep = Sweep(self._database.connection, self._database.now)
        while True:
            with suppress(StoreUnavailable):
                while await self._database.on_thread(sweep.step):
                    await asyncio.sleep(_BETWEEN_STEPS_SECONDS)
            await asyncio.sleep(_SWEEP_SECONDS)
