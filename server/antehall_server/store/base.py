"""An open store: one part for each job, all in the same database."""

from abc import ABC, abstractmethod

from antehall_server.store.bus import Bus
from antehall_server.store.failures import FailureLog
from antehall_server.store.nodes import NodeRegistry
from antehall_server.store.public_rooms import PublicRoomIndex
from antehall_server.store.rooms import (
    RoomStore,
)
from antehall_server.store.tickets import TicketStore
from antehall_server.store.upkeep import RoomUpkeep
from antehall_server.store.values import KeyValueStore


class Store(ABC):
    """Every call to a part but `rooms.commit` raises `StoreUnavailable` when the store is away."""

    rooms: RoomStore
    upkeep: RoomUpkeep
    nodes: NodeRegistry
    bus: Bus
    values: KeyValueStore
    public_rooms: PublicRoomIndex
    tickets: TicketStore
    description: str  # For people. Never holds a password.
    failures: FailureLog  # Has heard of each failure, by the time that a caller does.

    async def durability_warnings(self) -> list[str]:
        """Settings of the store under which moves can be lost or refused."""
        return []

    @abstractmethod
    async def close(self) -> None: ...
