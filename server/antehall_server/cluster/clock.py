"""The time that all nodes share, which is the store's.

Deadlines, match tickets and the order of two joins are written by one node and read by another, so
they cannot depend on each machine's own clock.
"""

from collections.abc import Callable


class StoreClock:
    def __init__(self, local: Callable[[], int]) -> None:
        self.local = local
        self._offset = 0

    def now(self) -> int:
        """Milliseconds since the epoch."""
        return self.local() + self._offset

    def adjust(self, store_time: int, sent_at: int) -> None:
        """Takes the time from an answer that has just come, to a call made at `sent_at`.

        The store read its clock at some moment during the call. The offset moves only as far as
        that proves it wrong, so a slow answer does not disturb it.
        """
        if store_time:
            self._offset = min(max(self._offset, store_time - self.local()), store_time - sent_at)
