"""What the operator's commands share: the flags that name a store, and how they fail."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache, wraps
from inspect import Parameter, signature
from itertools import starmap
from typing import TYPE_CHECKING, Annotated, Any

import typer

from antehall_server.cli.errors import fail
from antehall_server.cli.flags import set_signature, setting_parameter
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.operations.errors import OperationError
from antehall_server.settings import Settings
from antehall_server.store.errors import StoreUnavailable, StoreUnusable
from antehall_server.store.values import DATABASE_KEY

if TYPE_CHECKING:
    from antehall_server.records.database import Records
    from antehall_server.store.admin import AdminStore
    from antehall_server.store.opening import Access

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_STORE_FLAGS = {
    "redis_url": "The servers' Redis.",
    "data_dir": "Or their SQLite directory.",
    "key_prefix": "Start of every key.",
    "database_url": "Their records, unless those are in the SQLite directory.",
}


def on_store(command: Callable[..., Coroutine[Any, Any, None]]) -> Callable[..., None]:
    """Makes a command of a coroutine whose first parameter is the `Settings` of a store."""

    @wraps(command)
    def run(*, context: typer.Context, **flags: Any) -> None:
        def is_typed(name: str) -> bool:
            return getattr(context.get_parameter_source(name), "name", "") == "COMMANDLINE"

        store = {name: flags.pop(name) for name in _STORE_FLAGS}
        # A variable must not turn `close --data-dir` on another store.
        if is_typed("data_dir") and not is_typed("redis_url"):
            store["redis_url"] = None
            if not is_typed("database_url"):
                store["database_url"] = None
        try:
            asyncio.run(command(Settings(**store), **flags))
        except (OperationError, StoreUnusable) as error:
            fail(str(error))

    _, *own = signature(command).parameters.values()
    context = Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context)
    set_signature(run, [*own, context, *starmap(setting_parameter, _STORE_FLAGS.items())])
    return run


@asynccontextmanager
async def opened(settings: Settings, access: "Access" = "read") -> AsyncIterator["AdminStore"]:
    from antehall_server.store.opening import open_admin_store

    admin = await open_admin_store(settings, ClockAndRandom().now, access)
    async with AsyncExitStack() as cleanup:
        cleanup.push_async_callback(admin.close)
        with suppress(StoreUnavailable):  # The command will meet that too, and explain it better.
            if settings.redis_url and await admin.values.get(DATABASE_KEY):
                _read_archived_rooms_too(settings, admin, cleanup)
        try:
            yield admin
        except StoreUnavailable as error:
            raise StoreUnusable(f"Cannot use {admin.description}: {error}") from None


def _read_archived_rooms_too(
    settings: Settings, admin: "AdminStore", cleanup: AsyncExitStack
) -> None:
    """The database is opened for the first such room, so most commands do without it."""
    from antehall_server.records.archived_rooms import ArchivedRooms

    async def open_now() -> "Records":
        if records := await cleanup.enter_async_context(opened_records(settings, admin)):
            return records
        raise StoreUnusable("This room was archived in a database that has been detached.")

    opening = cache(lambda: asyncio.ensure_future(open_now()))
    admin.rooms = ArchivedRooms(admin.rooms, admin.upkeep, opening)


@asynccontextmanager
async def opened_records(
    settings: Settings, admin: "AdminStore"
) -> AsyncIterator["Records | None"]:
    """The store's records database, or None if it never had one."""
    from antehall_server.records.errors import RecordsUnavailable
    from antehall_server.records.opening import open_records

    if not (records := await open_records(settings, admin.values, create=False)):
        yield None
        return
    try:
        yield records
    except RecordsUnavailable as error:
        raise StoreUnusable(f"Cannot use {records.description}: {error}") from None
    finally:
        await records.close()
