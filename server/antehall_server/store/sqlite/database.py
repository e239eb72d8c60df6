"""Runs transactions on a connection's own thread, so that none blocks the event loop."""

import asyncio
import sqlite3
from collections.abc import (
    Callable,
    Coroutine,
)
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.failures import FailureLog
from antehall_server.store.sqlite.file import (
    cause_of,
    open_existing_database,
)

T = TypeVar("T")
P = ParamSpec("P")
Part = TypeVar("Part", bound="SqlitePart")


class Database:
    def __init__(
        self,
        connection: sqlite3.Connection,
        now: Callable[[], int],
        cleanup: ExitStack,
        *,
        writing: bool = True,
    ) -> None:
        self.connection, self.now, self.cleanup = connection, now, cleanup
        self.failures = FailureLog(enabled=False)
        # An operator's command may write too, but not between a fence check and its write.
        self._begin = "BEGIN IMMEDIATE" if writing else "BEGIN"
        self._thread = cleanup.enter_context(ThreadPoolExecutor(1, "sqlite"))
        connection.execute("PRAGMA foreign_keys = ON")

    @classmethod
    def open_existing(cls, path: Path, now: Callable[[], int], *, writing: bool) -> Self:
        """Beside any server that is using it."""
        with ExitStack() as cleanup:
            connection = open_existing_database(path, cleanup, writing=writing)
            return cls(connection, now, cleanup.pop_all(), writing=writing)

    async def run(self, work: Callable[[], T]) -> T:
        return await self.on_thread(partial(self._transact, work))

    async def on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.DatabaseError as error:
            self.failures.note(cause := cause_of(error))
            raise StoreUnavailable(cause) from error

    def _transact(self, work: Callable[[], T]) -> T:
        with self.connection:
            self.connection.execute(self._begin)
            return work()


class SqlitePart:
    def __init__(self, database: Database) -> None:
        self._database, self._db, self._now = database, database.connection, database.now


def transaction(
    method: Callable[Concatenate[Part, P], T],
) -> Callable[Concatenate[Part, P], Coroutine[Any, Any, T]]:
    """Makes a coroutine of a part's blocking method, which then runs as one transaction."""

    @wraps(method)
    async def run(part: Part, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await part._database.run(lambda: method(part, *args, **kwargs))

    return run
