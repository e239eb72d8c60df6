"""How a profile and the leaderboard slow down with more games: `python -m bench.player_pages`.

It fills only the tables that those two read. There is an account for every 20 games, and the
profile is that of one who played in every 40th game.
"""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from sqlalchemy import Connection, text

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.records.database import Records
from antehall_server.records.engines import lift_time_limits
from antehall_server.records.opening import open_records
from antehall_server.records.player_pages import leaderboard, profile
from antehall_server.settings import Settings
from antehall_server.store.opening import open_store
from bench import output

_SIZES = (10_000, 1_000_000)
_READS = 300
_NUMBERS = """WITH RECURSIVE numbers(n) AS (
    SELECT {0} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {1}) """
_PER_ACCOUNT = (
    "INSERT INTO accounts SELECT 'p' || n, 'p' || n, 'p' || n, '', '', 0 FROM numbers",
    "INSERT INTO player_totals SELECT 'p' || n, 'p' || n, 40, 20, 900, 5, '{}' FROM numbers",
    "INSERT INTO ratings SELECT 'p' || n, 'versus', 1000 + n * 37 % 1000, 70, 40, n % 4 = 0 "
    "FROM numbers",
)
_PER_SEAT = (
    "INSERT INTO rating_changes SELECT 'p' || CASE WHEN n % 80 = 0 THEN 0 ELSE n / 40 + n % 2 END, "
    "'versus', n, 'g' || (n / 2), '', n, 1500, 1510 FROM numbers"
)


def player_pages(
    database_url: Annotated[
        str | None, typer.Option(help="An empty database to fill. By default, a SQLite file.")
    ] = None,
) -> None:
    """Gives the fastest of many reads, from the event loop to the database and back."""
    with TemporaryDirectory() as directory:
        asyncio.run(_measure(Settings(data_dir=Path(directory), database_url=database_url)))


async def _measure(settings: Settings) -> None:
    store = await open_store(settings, ClockAndRandom().now)
    records, rows = await open_records(settings, store.values), []
    assert records
    records.timeout = None
    for stored, games in zip((0, *_SIZES), _SIZES, strict=False):
        await records.write(_fill, stored, games)
        profile_ms = await _time(records, lambda connection: profile(connection, "p0", None))
        board_ms = await _time(records, lambda connection: leaderboard(connection, "versus", 0))
        rows.append([f"{games:,}", f"{profile_ms:.2f}", f"{board_ms:.2f}"])
    output.print_table(records.description, ["Games", "Profile, ms", "Leaderboard, ms"], rows)
    await records.close()
    await store.close()


def _fill(connection: Connection, stored: int, games: int) -> None:
    lift_time_limits(connection)
    new_accounts = _NUMBERS.format(stored and stored // 20 + 1, games // 20 + 1)
    for insert in _PER_ACCOUNT:
        connection.execute(text(new_accounts + insert))
    connection.execute(text(_NUMBERS.format(2 * stored, 2 * games) + _PER_SEAT))
    if connection.dialect.name == "postgresql":
        connection.execute(text("ANALYZE"))  # As its autovacuum would have by then.


async def _time(records: Records, read: Callable[[Connection], object]) -> float:
    times = []
    for _ in range(_READS):
        started = time.perf_counter()
        assert await records.read(read)
        times.append(time.perf_counter() - started)
    return min(times) * 1000


if __name__ == "__main__":
    typer.run(player_pages)
