"""uvicorn's WebSocket protocol, used for the handshake alone.

ASGI costs a task switch per frame in each direction and over 15 KB per socket, and has no way to
drop a client that never reads. So once uvicorn and the app have agreed on the handshake, this
protocol hands the connection over to a `RawWebSocket`.
"""

from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import http11

from antehall_server.settings import Settings
from antehall_server.transport.http_protocol import MAX_HEADER_BYTES, MAX_HEADER_LINES
from antehall_server.transport.raw_websocket import RawWebSocket
from antehall_server.transport.refusals import log_refusal
from antehall_server.transport.write_scheduler import WriteScheduler

EXTENSION = "antehall.handover"

# The library parses the handshake a second time, and has only these globals for its limits.
http11.MAX_LINE_LENGTH, http11.MAX_NUM_HEADERS = MAX_HEADER_BYTES, MAX_HEADER_LINES


class HandoverProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: http11.Request) -> None:
        super().handle_connect(event)
        if self.response.status_code != 101:
            self._log_refusal(self.response.status_code)

    def handle_handshake_exception(self) -> None:
        super().handle_handshake_exception()
        self._log_refusal(400)

    def _log_refusal(self, status: int) -> None:
        reason = f"This is not a valid WebSocket handshake: {self.conn.handshake_exc}."
        log_refusal(status, reason, self.client[0] if self.client else "")

    async def run_asgi(self) -> None:
        extensions = cast(dict[str, Any], self.scope["extensions"])
        extensions[EXTENSION] = {"hand_over": self._hand_over}
        await super().run_asgi()
        extensions.clear()

    def _hand_over(self, settings: Settings, write_scheduler: WriteScheduler) -> RawWebSocket:
        self.stop_keepalive()
        self.conn.parser.close()  # It refers back to `conn`, which would wait for the collector.
        self.connections.remove(self)
        # With a timer in place, uvicorn leaves the transport open when the app returns.
        self.close_timer = self.loop.call_later(0, int)
        return RawWebSocket(self.transport, settings, write_scheduler, self.connections)
