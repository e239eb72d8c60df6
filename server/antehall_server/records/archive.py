"""Finished rooms that have left the store, kept whole until they would have expired there.

A row is named by the digest of its content and never changes, so no late writer can spoil one.
"""

import gzip
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, Column, Connection, Index, LargeBinary, Table, Text, select

from antehall_server.records.compression import compress
from antehall_server.records.sql import metadata, upsert
from antehall_server.throttle import Throttle

archived_rooms = Table(
    "archived_rooms",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("check_at", BigInteger, nullable=False),  # When to see if the room has expired.
    Column("gzipped", LargeBinary, nullable=False),
    Index("archived_rooms_by_check", "check_at"),
)


class Content(Struct, frozen=True):
    fields: Mapping[str, bytes]
    log: Sequence[bytes]


class PackedRoom(Struct, frozen=True):
    digest: str
    room: str
    check_at: int
    gzipped: bytes


async def pack(throttle: Throttle, code: str, content: Content, expires_at: int) -> PackedRoom:
    gzipped = await compress(throttle, msgspec.msgpack.encode(content), level=1)
    return PackedRoom(sha256(gzipped).hexdigest()[:32], code, expires_at, gzipped)


def save(connection: Connection, rooms: Sequence[PackedRoom]) -> None:
    insert = upsert(connection, archived_rooms).on_conflict_do_nothing()
    connection.execute(insert, list(map(msgspec.structs.asdict, rooms)))


def read(connection: Connection, digests: Collection[str]) -> dict[str, Content]:
    query = select(archived_rooms).where(archived_rooms.c.digest.in_(digests))
    return {
        row.digest: msgspec.msgpack.decode(gzip.decompress(row.gzipped), type=Content)
        for row in connection.execute(query)
    }


def due_for_check(connection: Connection, now: int, at_most: int) -> dict[str, str]:
    """Room codes by digest."""
    columns = archived_rooms.c
    query = select(columns.digest, columns.room).where(columns.check_at <= now).limit(at_most)
    return {row.digest: row.room for row in connection.execute(query)}


def delete_or_keep(
    connection: Connection, gone: Collection[str], kept: Collection[str], check_at: int
) -> None:
    digest = archived_rooms.c.digest
    connection.execute(archived_rooms.delete().where(digest.in_(gone)))
    connection.execute(archived_rooms.update().where(digest.in_(kept)), {"check_at": check_at})
