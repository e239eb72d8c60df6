"""Values by name, such as players' profiles, nodes' reports and tournaments."""

from abc import ABC, abstractmethod

DATABASE_KEY = "database"  # Names the records database that the store belongs with.


class KeyValueStore(ABC):
    @abstractmethod
    async def get(self, name: str) -> bytes | None: ...

    @abstractmethod
    async def get_start(self, name: str, size: int) -> bytes:
        """The value's first bytes, or none if it does not exist."""

    @abstractmethod
    async def put(self, name: str, value: bytes, ttl: int) -> None: ...

    @abstractmethod
    async def put_first(self, name: str, value: bytes, ttl: int | None) -> bytes:
        """Writes the value unless it exists, and returns what it then holds."""

    @abstractmethod
    async def swap(self, name: str, expected: bytes | None, value: bytes, ttl: int | None) -> bool:
        """Writes the value only if it still holds what is expected."""
