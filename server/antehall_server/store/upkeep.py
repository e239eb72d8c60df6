"""What is done to rooms outside their play: looking through them, and tidying finished ones."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping, Sequence

from msgspec import Struct

from antehall_server.store.rooms import StoredRoom


class Amendment(Struct, frozen=True):
    """Changes how a room is kept, and not the room: it makes no version, and needs no epoch."""

    code: str
    version: int  # It is made only if the room still has this version.
    ttl: int  # Seconds.
    fields: Mapping[str, bytes]
    keep_only: Sequence[str] = ()  # If given, the log and all other fields are deleted first.


class RoomUpkeep(ABC):
    @abstractmethod
    def scan(self, names: Sequence[str]) -> AsyncIterator[list[StoredRoom]]:
        """Every room once, a page at a time, with only the fields of these names."""

    @abstractmethod
    async def read_fields(self, codes: Sequence[str], names: Sequence[str]) -> list[StoredRoom]:
        """The same for those of these rooms that exist."""

    @abstractmethod
    async def log_page(self, code: str, after: int, until: int) -> list[tuple[int, bytes]]:
        """The entries above one version and up to another, each with its version."""

    @abstractmethod
    async def amend(self, amendments: Sequence[Amendment]) -> list[bool]:
        """Makes each atomically. False for a room that has changed or gone."""
