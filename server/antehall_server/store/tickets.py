"""Quick match's tickets: a short-lived value for each player, and an index to find near ones."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

TICKET_TTL = 60


class TicketSwap(NamedTuple):
    player_id: str
    expected: bytes | None
    value: bytes | None  # None deletes the ticket.
    position: float | None  # In the index. None takes the player out of it.


class TicketStore(ABC):
    @abstractmethod
    async def get(self, player_ids: Sequence[str]) -> list[bytes | None]: ...

    @abstractmethod
    async def near(self, positions: Sequence[float], count: int) -> list[str]:
        """The `count` players on either side of each position. Their tickets may have expired."""

    @abstractmethod
    async def swap(self, groups: Sequence[Sequence[TicketSwap]]) -> list[bool]:
        """Writes each group whole if all its tickets are as expected, and otherwise not at all."""
