"""Rooms and their logs.

A stored room is a flat set of named fields, a version, an epoch and a log. The epoch is the fence:
whoever claimed the room last can write to it, and nobody else.
"""

from abc import ABC, abstractmethod
from collections.abc import (
    Iterable,
    Mapping,
    Sequence,
)
from enum import IntEnum

from msgspec import Struct

from antehall_server.store.nodes import node_of

LOG_PAGE = 500  # A whole log at once could hold up both the store and the node.
ARCHIVED = "archived"  # The field of a room that has moved to the records, all but a stub.


class Commit(Struct, frozen=True):
    """One change of a room. With no log entry it writes nothing, and only checks the fence."""

    code: str
    epoch: str
    version: int  # The version it builds on. 0 creates the room.
    entry: bytes = b""
    fields: Mapping[str, bytes] = {}
    removed: Sequence[str] = ()
    ttl: int | None = None  # Seconds. None keeps the room's expiry, so a new room needs one.


class Outcome(IntEnum):
    STORED = 0
    SUPERSEDED = 1  # Somebody else has the room, or has it already.
    REWOUND = 2  # The store holds an older version than one it acknowledged.
    GONE = 3
    UNKNOWN = 4


class Head(Struct, frozen=True):
    version: int
    epoch: str
    process: str  # Empty while nobody has the room.
    format: int
    mode: str
    ruleset: str = ""  # Empty if the room names none.


HEAD_FIELDS = ("process", "format", "mode", "ruleset")


def head_of(version: int, epoch: str, values: Iterable[bytes | None]) -> Head:
    """From the values of `HEAD_FIELDS`. A newer format may lack any but its number."""
    process, format, mode, ruleset = ((value or b"").decode() for value in values)
    return Head(version, epoch, process, int(format or 0), mode, ruleset)


class StoredRoom(Struct, frozen=True):
    code: str
    version: int
    fields: Mapping[str, bytes]


def owner_fields(process: str) -> dict[str, bytes]:
    return {"owner": node_of(process).encode(), "process": process.encode()}


class RoomStore(ABC):
    @abstractmethod
    async def commit(self, batch: Sequence[Commit]) -> list[Outcome]:
        """Applies each commit atomically, if its epoch and version match. A repeat is `STORED`."""

    @abstractmethod
    async def heads(self, codes: Sequence[str]) -> list[Head | None]: ...

    @abstractmethod
    async def load(self, codes: Sequence[str]) -> list[StoredRoom | None]: ...

    async def load_available(self, codes: Sequence[str]) -> list[StoredRoom | None]:
        """For a caller that can do without an archived room while the records are away."""
        return await self.load(codes)

    @abstractmethod
    async def read_log(self, code: str) -> list[bytes]:
        """The entries of versions 1, 2, 3 and so on. Readers take turns, and delay no commit."""

    @abstractmethod
    async def claim(self, code: str, seen: str, epoch: str, process: str) -> StoredRoom | None:
        """Takes the room under a new epoch, if its epoch is still the one `seen`."""

    @abstractmethod
    async def release(self, code: str, epoch: str, process: str) -> None:
        """Leaves the room to anyone, if it is still under this epoch, and stops tracking it."""
