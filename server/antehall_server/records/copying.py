"""Copies a whole records database into an empty one, of either kind."""

import secrets
from contextlib import ExitStack

from sqlalchemy import URL, Connection, MetaData, Table, func, inspect, select
from sqlalchemy.exc import DBAPIError

from antehall_server.records import engines
from antehall_server.records.errors import RecordsUnusable
from antehall_server.records.migrations import migrate, pending_revisions
from antehall_server.records.opening import identity

_ROWS_AT_ONCE = 500


def copy_records(source: URL, target: URL) -> dict[str, int]:
    """The rows copied, by table. It reads one moment's state, and writes all of it or nothing.

    The copy has the same id, so a store takes it for the same database.
    """
    if (path := engines.file_of(source)) and not path.is_file():
        raise RecordsUnusable(f"There is no file {path}.")
    try:
        with ExitStack() as cleanup:
            reader = _connect(source, cleanup, writing=False)
            if pending_revisions(reader):
                raise RecordsUnusable(
                    f"{engines.describe(source)} holds no records, or is from an older release. "
                    "Start a server on it first."
                )
            engines.create_file(target)
            writer = _connect(target, cleanup, writing=True)
            if inspect(writer).get_table_names():
                raise RecordsUnusable(f"{engines.describe(target)} is not empty.")
            migrate(writer)
            counts = _copy_tables(reader, writer)
            writer.execute(identity.update(), {"copy_id": secrets.token_hex(8)})
            writer.commit()
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise RecordsUnusable(f"Nothing was copied: {cause}") from None
    return counts


def _connect(url: URL, cleanup: ExitStack, *, writing: bool) -> Connection:
    engine = engines.make_engine(url)
    cleanup.callback(engine.dispose)
    connection = cleanup.enter_context(engine.connect())
    engines.begin(connection, writing=writing)
    engines.lift_time_limits(connection)
    return connection


def _copy_tables(reader: Connection, writer: Connection) -> dict[str, int]:
    sources, targets = MetaData(), MetaData()
    sources.reflect(reader)
    targets.reflect(writer, only=lambda name, _: name != "alembic_version")
    counts = dict.fromkeys(targets.tables, 0)
    for table in targets.sorted_tables:
        query = select(sources.tables[table.name]).execution_options(yield_per=_ROWS_AT_ONCE)
        for rows in reader.execute(query).mappings().partitions():
            writer.execute(table.insert(), list(map(dict, rows)))
            counts[table.name] += len(rows)
        _continue_numbering(writer, table)
    return counts


def _continue_numbering(writer: Connection, table: Table) -> None:
    if writer.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        writer.execute(select(func.setval(sequence, func.max(column))))
