"""Opening, migrating and using the records database, on SQLite and on PostgreSQL."""

import asyncio
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text

import antehall_server.records
from antehall_server.records.engines import THREADS, parse_database_url
from antehall_server.records.errors import RecordsUnavailable, RecordsUnusable
from antehall_server.records.game_tables import erased_players
from antehall_server.records.migrations import pending_revisions
from antehall_server.records.sql import metadata
from tests.support.processes import antehall


def add(connection, player_id):
    connection.execute(erased_players.insert(), {"player_id": player_id})


def added(connection):
    return connection.scalars(select(erased_players)).all()


async def test_the_revisions_make_the_tables_that_the_code_declares(records):
    for module in pkgutil.iter_modules(antehall_server.records.__path__):
        import_module(f"antehall_server.records.{module.name}")
    assert not await records.read(
        lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
    )

    await records.write(lambda c: c.execute(text("INSERT INTO alembic_version VALUES ('next_1')")))
    with pytest.raises(RecordsUnusable, match="next_1, which needs a newer Antehall"):
        await records.read(pending_revisions)


async def test_a_transaction_that_fails_or_is_too_slow_leaves_nothing_and_frees_its_thread(records):
    def fail(connection):
        add(connection, "failed")
        raise LookupError

    def count_for_ever(connection):
        numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) "
        on_sqlite = connection.dialect.name == "sqlite"
        query = f"{numbers} SELECT max(i) FROM n" if on_sqlite else "SELECT pg_sleep(600)"
        connection.execute(text(query))

    with pytest.raises(LookupError):
        await records.write(fail)
    slow = [records.run(count_for_ever, writing=False, seconds=0.2) for _ in range(2 * THREADS)]
    results = await asyncio.gather(*slow, return_exceptions=True)
    assert {type(result) for result in results} == {RecordsUnavailable}
    await records.write(add, "kept")
    assert (await records.read(added), records.failure) == (["kept"], None)


async def test_a_reader_sees_one_moment_whatever_is_committed_between_its_queries(records):
    loop = asyncio.get_running_loop()

    def read_twice(connection):
        first = added(connection)
        asyncio.run_coroutine_threadsafe(records.write(add, "between"), loop).result()
        return first, added(connection)

    assert await records.read(read_twice) == ([], [])
    assert await records.read(added) == ["between"]


def test_nodes_that_start_together_migrate_once_and_their_store_takes_no_other_database(
    tmp_path, start_nodes, redis_flags, database_url, shared_postgres
):
    # A second migration would fail on the tables of the first, and its node would not start.
    start_nodes(3, *redis_flags, "--database-url", database_url)

    for other in (f"sqlite:///{tmp_path}/other.db", shared_postgres.url()):
        refused = antehall("serve", "--port", 0, *redis_flags, "--database-url", other)
        assert (refused.returncode, "does not hold them" in refused.stderr) == (2, True)
    assert not (tmp_path / "other.db").exists()
    refused = antehall("serve", "--port", 0, *redis_flags)
    assert (refused.returncode, "Give that as --database-url" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    "url", ["records.db", "sqlite://", "mysql://a:sesame@b/c", "postgresql://a:b@sesame@c/d"]
)
def test_a_bad_url_is_refused_without_showing_it(url):
    with pytest.raises(RecordsUnusable, match="--database-url is not valid") as refused:
        parse_database_url(url)
    assert "sesame" not in str(refused.value)


def test_commands_start_without_importing_sqlalchemy():
    program = "import sys, antehall_server.cli.main; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
