"""What a socket has yet to send, and when that means that its client reads too slowly."""

from collections import deque

SLICE_BYTES = 16 * 1024
_LARGE_FRAMES_ALLOWED = 8


def backlog_cost(size: int, limit: int) -> int:
    """What a waiting frame counts towards `limit`. Its size alone says nothing about the reader."""
    return min(size, limit // _LARGE_FRAMES_ALLOWED)


class Backlog:
    """Copies nothing, so a frame that a whole audience waits for is in memory once."""

    __slots__ = ("_cost", "_limit", "_offset", "_parts")

    def __init__(self, limit: int) -> None:
        self._parts: deque[bytes] = deque()
        self._limit, self._cost = limit, 0
        self._offset = 0  # Into the first part.

    def __bool__(self) -> bool:
        return bool(self._parts)

    @property
    def overflowed(self) -> bool:
        return self._cost > self._limit

    def extend(self, parts: list[bytes]) -> None:
        self._parts += parts
        self._cost += sum(backlog_cost(len(part), self._limit) for part in parts)

    def next_slice(self) -> memoryview:
        part, start = self._parts[0], self._offset
        self._offset += SLICE_BYTES
        if self._offset >= len(part):
            self._parts.popleft()
            self._cost -= backlog_cost(len(part), self._limit)
            self._offset = 0
        return memoryview(part)[start : start + SLICE_BYTES]
