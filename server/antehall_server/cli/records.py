"""The commands for the records database as a whole: `copy-records` and `detach-records`."""

from typing import Annotated

import typer

from antehall_server.cli.actions import Yes, confirm
from antehall_server.cli.errors import fail
from antehall_server.cli.on_store import on_store, opened
from antehall_server.cli.output import printable
from antehall_server.settings import Settings
from antehall_server.store.errors import StoreUnusable


def copy_records(
    source: Annotated[str, typer.Argument(help="A database URL, or the path of a SQLite file.")],
    target: Annotated[str, typer.Argument(help="The same, of an empty database or a new file.")],
) -> None:
    """Copy the records: for a backup, or from SQLite to PostgreSQL."""
    from antehall_server.records import copying
    from antehall_server.records.engines import describe, parse_database_url

    try:
        urls = [parse_database_url(t if "://" in t else f"sqlite:///{t}") for t in (source, target)]
        counts = copying.copy_records(*urls)
    except StoreUnusable as error:
        fail(str(error).replace("--database-url", "The URL"))
    rows = f"{sum(counts.values()):,} rows with {counts['games']:,} games"
    print(printable(f"Copied {rows} to {describe(urls[1])}."))


@on_store
async def detach_records(store: Settings, yes: Yes = False) -> None:
    """Make the store forget its records database, so that it takes another or none."""
    from antehall_server.operations.actions import live_processes
    from antehall_server.records.opening import detach, known_database

    async with opened(store, "write") as admin:
        if not (known := await known_database(admin.values)):
            fail(f"{admin.description} has no records database.")
        if running := await live_processes(admin):
            fail(f"Stop every node first. These are running: {', '.join(sorted(running))}.")
        confirm(f"The games and accounts in {known.description} will be out of reach.", yes)
        await detach(admin.values)
    print("The store has no records database now.")
