"""Which processes are alive, and which rooms each may have.

A *process* is one run of a node, named `<node id>/<random>`.
"""

from abc import ABC, abstractmethod
from collections.abc import (
    Mapping,
)

from msgspec import Struct


class HeartbeatReply(Struct, frozen=True):
    processes: Mapping[str, bool]  # Whether each registered process is alive.
    nearly_full: bool = False
    takes_commits: bool = True
    time: int = 0  # By the store's clock, in milliseconds since the epoch. 0 if unknown.


def node_of(process: str) -> str:
    return process.rpartition("/")[0]


class NodeRegistry(ABC):
    @abstractmethod
    async def beat(self, process: str, lease_ms: int) -> HeartbeatReply:
        """Keeps the process alive for this long by the store's clock. A lease of 0 ends it."""

    @abstractmethod
    async def processes(self) -> Mapping[str, bool]: ...

    @abstractmethod
    async def track(self, process: str, code: str) -> None:
        """Notes that the process may have this room, for others to find if it dies."""

    @abstractmethod
    async def take_orphans(self, process: str, count: int) -> list[str]:
        """Removes and returns rooms tracked for a dead process. With none left, forgets it."""
