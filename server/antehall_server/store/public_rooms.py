"""The codes of the rooms that anyone may find."""

from abc import ABC, abstractmethod
from collections.abc import (
    Sequence,
)

MAX_LISTED_ROOMS = 10_000


class PublicRoomIndex(ABC):
    @abstractmethod
    async def add(self, code: str, created_at: int) -> None:
        """The index keeps only the newest `MAX_LISTED_ROOMS`."""

    @abstractmethod
    async def newest(self, start: int, count: int) -> list[tuple[str, int]]:
        """Codes with their creation times, newest first."""

    @abstractmethod
    async def remove(self, codes: Sequence[str]) -> None: ...
