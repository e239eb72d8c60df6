"""Runs transactions on a few threads, so that no query blocks the event loop or waits for ever."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import URL, Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from antehall_server.records import engines
from antehall_server.records.errors import RecordsUnavailable

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()


class Records:
    """An open records database.

    `read` and `write` call a plain function with a connection, on a thread and in one transaction.
    The function must touch nothing but the database, as it is called again if its connection turns
    out to have been lost. Whatever it raises rolls the transaction back and reaches the caller, as
    does `IntegrityError`. A database that is away or too slow raises `RecordsUnavailable`.
    """

    def __init__(self, url: URL, executor: Executor | None = None) -> None:
        self.description = engines.describe(url)
        self.engine = engines.make_engine(url)
        self.timeout: float | None = engines.TIMEOUT_SECONDS
        self.failure: str | None = None  # Why the last transaction failed, if it did.
        self.failure_count = 0
        self.log_failures = False
        self.in_data_folder = False
        self.warnings: list[str] = []  # For the operator, from its opening.
        self.checked = False  # Whether it is known to be the right one, with today's tables.
        self._executor = executor or ThreadPoolExecutor(engines.THREADS, "records")
        self._free_threads = asyncio.Semaphore(engines.THREADS)

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run_checked(lambda c: work(c, *args, **kwargs), writing=False)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run_checked(lambda c: work(c, *args, **kwargs), writing=True)

    async def _run_checked(self, work: Callable[[Connection], T], *, writing: bool) -> T:
        if not self.checked:
            raise RecordsUnavailable(self.failure or "it has not answered yet")
        return await self.run(work, writing=writing, seconds=self.timeout)

    async def run(
        self, work: Callable[[Connection], T], *, writing: bool, seconds: float | None
    ) -> T:
        transaction = _Transaction(self)
        try:
            async with asyncio.timeout(seconds):
                await self._free_threads.acquire()
                loop = asyncio.get_running_loop()
                done = loop.run_in_executor(self._executor, transaction.run, work, writing)
                done.add_done_callback(self._free_thread)
                result = await asyncio.shield(done)
        except (IntegrityError, DataError):
            raise
        except TimeoutError:
            raise self.note_failure(f"no answer in {seconds} seconds") from None
        except DBAPIError as error:
            raise self.note_failure(str(error.orig).partition("\n")[0]) from None
        finally:
            transaction.abandon()
        self.note_success()
        return result

    def note_success(self) -> None:
        if self.failure and self.checked:
            self.failure = None
            log.info("the database is back")

    def note_failure(self, cause: str) -> RecordsUnavailable:
        if self.log_failures and not self.failure:
            log.warning("the database is away", cause=cause)
        self.failure = cause
        self.failure_count += 1
        return RecordsUnavailable(cause)

    def _free_thread(self, done: asyncio.Future[Any]) -> None:
        self._free_threads.release()
        if not done.cancelled():
            done.exception()  # Its caller may have given up on it.

    async def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()


class _Transaction:
    """Its caller can abandon it, which frees the thread even if the database is frozen."""

    def __init__(self, records: Records) -> None:
        self._engine = records.engine
        self._lock = threading.Lock()
        self._interrupt: Callable[[], None] | None = None
        self._abandoned = self._committing = False

    def run(self, work: Callable[[Connection], T], writing: bool) -> T:
        try:
            return self._attempt(work, writing)
        except DBAPIError as error:
            # After a restart of the database, the pool's connections are dead.
            if not error.connection_invalidated or self._committing or self._abandoned:
                raise
        return self._attempt(work, writing)

    def _attempt(self, work: Callable[[Connection], T], writing: bool) -> T:
        with self._engine.connect() as connection:
            with self._lock:
                if self._abandoned:
                    raise TimeoutError
                self._interrupt = engines.make_interruptible(connection)
            try:
                with connection.begin():
                    engines.begin(connection, writing=writing)
                    result = work(connection)
                    if self._abandoned:
                        raise TimeoutError
                    self._committing = True
                return result
            finally:
                with self._lock:
                    self._interrupt = None

    def abandon(self) -> None:
        with self._lock:
            self._abandoned = True
            if self._interrupt:
                self._interrupt()
