"""Messages between processes."""

from abc import ABC, abstractmethod
from collections.abc import (
    AsyncGenerator,
    Sequence,
)


class Bus(ABC):
    @abstractmethod
    async def publish(self, messages: Sequence[tuple[str, bytes]]) -> None:
        """Sends bytes to processes. Any of them may be lost."""

    @abstractmethod
    def listen(self, process: str) -> AsyncGenerator[bytes, None]:
        """Yields b"" once subscribed, then each message, until the subscription breaks."""
