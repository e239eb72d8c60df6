"""uvicorn's HTTP protocol, with this server's limits. Every connection starts here, `/ws` too."""

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from antehall_server.transport.refusals import log_refusal

MAX_HEADER_BYTES = 64 * 1024
MAX_HEADER_LINES = 128
STALL_SECONDS = 30
_LINGER_SECONDS = 2

_TOO_LARGE = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
_TOO_LARGE_REASON = (
    f"A request's address and headers may take {MAX_HEADER_BYTES // 1024} KiB, in "
    f"{MAX_HEADER_LINES} lines. Delete this site's cookies."
)

# In place of uvicorn's own, which warns of every bad request, without the cause.
_errors_only = logging.getLogger("uvicorn.error.http")
_errors_only.setLevel(logging.ERROR)


class _LimitedParser(h11.Connection):
    """h11 limits only a request that is still incomplete, and so lets through what came at once."""

    too_large = False

    def next_event(self) -> Any:
        try:
            event = super().next_event()
            if isinstance(event, h11.Request) and _is_too_large(event):
                raise h11.RemoteProtocolError(_TOO_LARGE_REASON, _TOO_LARGE)
        except h11.RemoteProtocolError as error:
            self.too_large = error.error_status_hint == _TOO_LARGE
            raise
        return event


def _is_too_large(request: h11.Request) -> bool:
    lines = request.headers.raw_items()
    size = len(request.target) + sum(len(name) + len(b": \r\n") + len(text) for name, text in lines)
    return size > MAX_HEADER_BYTES or len(lines) > MAX_HEADER_LINES


class HttpProtocol(H11Protocol):
    conn: _LimitedParser
    _refused = False
    _abort_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.conn, self.logger = _LimitedParser(h11.SERVER, MAX_HEADER_BYTES), _errors_only
        # uvloop sets this itself. The stock loop does not, on a listener from `create_server`.
        with suppress(OSError):  # The peer has already gone.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def connection_lost(self, error: Exception | None) -> None:
        self._cancel_abort()
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._abort_after(STALL_SECONDS)

    def resume_writing(self) -> None:
        self._cancel_abort()
        super().resume_writing()

    def send_400_response(self, msg: str) -> None:
        status, reason = HTTPStatus.BAD_REQUEST, "This is not a valid request in plain HTTP/1.1."
        if self.conn.too_large:
            status, reason = _TOO_LARGE, _TOO_LARGE_REASON
        log_refusal(status, reason, self.client[0] if self.client else "")
        self._refused = True
        self.connections.discard(self)
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: text/plain\r\n"
            head += f"connection: close\r\ncontent-length: {len(reason)}\r\n\r\n"
            self.transport.write((head + reason).encode())
        if self.cycle:
            self.cycle.disconnected = True
        # Closing now would reset a client that is still sending, and it would miss the answer.
        self.transport.write_eof()
        self._abort_after(_LINGER_SECONDS)

    def _abort_after(self, seconds: float) -> None:
        self._cancel_abort()
        self._abort_timer = self.loop.call_later(seconds, self.transport.abort)

    def _cancel_abort(self) -> None:
        if self._abort_timer:
            self._abort_timer.cancel()
