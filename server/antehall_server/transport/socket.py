"""A socket as a session sees it, and that view of a plain ASGI WebSocket."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from antehall_server.protocol.errors import Close
from antehall_server.transport.backlog import backlog_cost

TOO_SLOW_REASON = "reading too slowly"


class Socket(Protocol):
    """No method waits, and all may be called after the socket has closed."""

    def write(self, payload: bytes, binary: bool, can_wait: bool) -> None:
        """Frames keep their order. One that `can_wait` may let other sockets go first."""

    def close(self, code: int, reason: str) -> None: ...

    def set_reading(self, reading: bool) -> None: ...


class AsgiSocket:
    """Works on any ASGI server, but cannot free the connection of a client that never reads."""

    def __init__(self, socket: WebSocket, max_unsent: int) -> None:
        self.reading = asyncio.Event()
        self.reading.set()
        self.overflowed = False
        self._socket = socket
        self._max_unsent = self._room_left = max_unsent
        self._unsent: deque[tuple[bytes, bool]] = deque()
        self._closing: tuple[int, str] | None = None
        self._has_work = asyncio.Event()

    def write(self, payload: bytes, binary: bool, can_wait: bool) -> None:
        if self._closing:
            return
        self._room_left -= backlog_cost(len(payload), self._max_unsent)
        if self._room_left < 0:
            self.overflowed = True
            self._unsent.clear()
            self.close(Close.TOO_SLOW, TOO_SLOW_REASON)
            return
        self._unsent.append((payload, binary))
        self._has_work.set()

    def close(self, code: int, reason: str) -> None:
        self._closing = self._closing or (code, reason)
        self._has_work.set()
        self.reading.set()

    def set_reading(self, reading: bool) -> None:
        if reading:
            self.reading.set()
        elif not self._closing:
            self.reading.clear()

    async def keep_writing(self) -> None:
        # Starlette raises RuntimeError for a send after the peer has gone.
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._unsent or not self._closing:
                if not self._unsent:
                    self._has_work.clear()
                    await self._has_work.wait()
                    continue
                payload, binary = self._unsent.popleft()
                self._room_left += backlog_cost(len(payload), self._max_unsent)
                if binary:
                    await self._socket.send_bytes(payload)
                else:
                    await self._socket.send_text(payload.decode())
            await self._socket.close(*self._closing)
