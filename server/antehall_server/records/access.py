"""Each player's access. Changes commit in the order of their revisions, so a reader misses none."""

from collections.abc import Callable, Collection

import msgspec
from msgspec.structs import replace
from sqlalchemy import JSON, BigInteger, Column, Connection, Index, Integer, Table, Text, select

from antehall_server.players.access import PLAIN_GUEST, Access, newest
from antehall_server.records.sql import metadata, upsert

player_access = Table(
    "player_access",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("access", JSON, nullable=False),
    Index("access_by_revision", "revision"),
)

# One row, which each change locks until it commits.
access_revision = Table(
    "access_revision",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("latest", BigInteger, nullable=False),
)

Transaction = Connection  # For callers, which only pass it on.
# It runs in the transaction, so it can change other tables too, or raise and change nothing.
AccessChange = Callable[[Connection, Access], Access]


def load_access(connection: Connection, player_ids: Collection[str]) -> dict[str, Access]:
    """For those who have any."""
    theirs = select(player_access).where(player_access.c.player_id.in_(player_ids))
    return {
        row.player_id: msgspec.convert(row.access, Access) for row in connection.execute(theirs)
    }


def access_changed_after(connection: Connection, revision: int, limit: int) -> dict[str, Access]:
    """Oldest first."""
    later = select(player_access).where(player_access.c.revision > revision)
    rows = connection.execute(later.order_by(player_access.c.revision).limit(limit))
    return {row.player_id: msgspec.convert(row.access, Access) for row in rows}


def change_access(
    connection: Connection, player_id: str, copy: Access, now: int, change: AccessChange
) -> Access:
    """`copy` is the store's. It is the newer one after the database was restored from a backup."""
    lock = upsert(connection, access_revision).values(id=1, latest=0)
    lock = lock.on_conflict_do_update(index_elements=["id"], set_={"id": 1})
    latest = connection.execute(lock.returning(access_revision.c.latest)).scalar_one()
    before = newest(load_access(connection, [player_id]).get(player_id, PLAIN_GUEST), copy)
    # With the time, so that revisions go on rising after such a restore.
    revision = max(latest + 1, before.revision + 1, now)
    access = replace(change(connection, before), revision=revision)
    row = {"revision": revision, "access": msgspec.to_builtins(access)}
    insert = upsert(connection, player_access).values(player_id=player_id, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=row))
    connection.execute(access_revision.update(), {"latest": revision})
    return access
