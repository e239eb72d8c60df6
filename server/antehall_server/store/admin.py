"""What an operator's commands ask of a store, beyond what a node does.

Whatever reads many things reads them a page at a time, so that games in play are not held up.
"""

from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum

from msgspec import Struct

from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import StoredRoom


class Level(StrEnum):
    OK = "ok"
    MENDED = "mended"
    UNCHECKED = "unchecked"
    WARNING = "warning"
    DANGER = "danger"


class Finding(Struct, frozen=True, omit_defaults=True):
    check: str
    level: Level
    message: str
    fix: str = ""


@contextmanager
def reported_in(findings: list[Finding], check: str) -> Iterator[None]:
    """A check that the store fails becomes a finding, if one made before it may say why."""
    try:
        yield
    except StoreUnavailable as error:
        if not any(finding.level in (Level.WARNING, Level.DANGER) for finding in findings):
            raise
        findings.append(Finding(check, Level.UNCHECKED, f"The store failed this check: {error}"))


class StoredValue(Struct, frozen=True):
    name: str
    value: bytes
    ttl: int | None


class WholeRoom(Struct, frozen=True):
    stored: StoredRoom
    log: Sequence[bytes]  # Ends at the room's version. Its start is missing if the store lost it.
    ttl: int


class Usage(Struct, frozen=True, rename="camel", omit_defaults=True):
    used_bytes: int | None = None
    limit_bytes: int | None = None


class AdminStore(Store):
    # Looking

    @abstractmethod
    async def room_ttl(self, code: str) -> int | None:
        """Seconds until the room expires. None if it never does, or is gone."""

    @abstractmethod
    def scan_values(self, prefix: str) -> AsyncIterator[list[StoredValue]]: ...

    @abstractmethod
    async def read_values(self, names: Sequence[str]) -> list[StoredValue]:
        """Those that exist."""

    @abstractmethod
    async def leaseholders(self) -> set[str]:
        """The registered processes, alive or dead, but for those whose lease was ended."""

    @abstractmethod
    async def tracked(self, process: str) -> set[str]: ...

    @abstractmethod
    async def usage(self) -> Usage: ...

    @abstractmethod
    async def run_checks(self, *, repair: bool) -> list[Finding]:
        """The checks that only this kind of store needs."""

    # Acting. A room's owner finds its next commit or fence check refused.

    @abstractmethod
    async def delete(self, code: str) -> None: ...

    @abstractmethod
    async def restore(self, rooms: Sequence[WholeRoom], epoch: str, *, replace: bool) -> list[bool]:
        """Writes each room atomically. False for one that exists, unless `replace`."""
