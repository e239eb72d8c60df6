"""The `/ws` route: who is let in, and the link between a WebSocket and its session."""

import asyncio

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.websockets import WebSocket

from antehall_engine.rejection import Message, quote
from antehall_server.http.errors import language_of
from antehall_server.http.origin import origin_allowed
from antehall_server.protocol.languages import translate_message
from antehall_server.sessions.gateway import Gateway
from antehall_server.sessions.limits import client_address
from antehall_server.transport.raw_websocket import RawWebSocket
from antehall_server.transport.refusals import log_refusal
from antehall_server.transport.socket import AsgiSocket, Socket
from antehall_server.transport.uvicorn_handover import EXTENSION


async def serve_socket(gateway: Gateway, websocket: WebSocket) -> None:
    settings, limits, headers = (
        gateway.services.settings,
        gateway.services.limits,
        websocket.headers,
    )
    origin, host = headers.get("origin"), headers.get("host", "")
    if not origin_allowed(origin, host, settings.allowed_origins):
        reason = Message(
            "The origin {origin} is neither the host {host} nor among --allowed-origins.",
            origin=f"{origin!r}",
            host=f"{host!r}",
        )
        await _refuse(websocket, 403, reason)
        return
    address = client_address(websocket.client.host if websocket.client else "")
    if not limits.admit_socket(address):
        await _refuse(websocket, 429, Message("Too many open sockets from your address."))
        return
    try:
        await websocket.accept()
    except BaseException:
        limits.release_socket(address)
        raise
    if extension := websocket.scope.get("extensions", {}).get(EXTENSION):
        socket: RawWebSocket = extension["hand_over"](settings, gateway.write_scheduler)
        socket.listen(_Connection(gateway, socket, address, language_of(websocket)))
    else:
        await _serve_through_asgi(gateway, websocket, address)


async def refuse_wrong_path(websocket: WebSocket) -> None:
    base, path = websocket.app.state.base_path, websocket.scope["path"]
    await _refuse(
        websocket,
        404,
        Message("The WebSocket is at {base}/ws, not at {path}.", base=base, path=quote(path)),
    )


async def refuse_plain_request(request: Request) -> Response:
    reason = Message(
        "/ws takes only WebSockets. A proxy must pass on the Upgrade and Connection headers."
    )
    response = _refusal(request, 426, reason)
    response.headers["Upgrade"] = "websocket"
    return response


class _Connection:
    __slots__ = ("_address", "_gateway", "_session", "receive")

    def __init__(self, gateway: Gateway, socket: Socket, address: str, language: str) -> None:
        self._gateway, self._address = gateway, address
        self._session = gateway.connect(socket, address, language)
        self.receive = self._session.receive

    def on_disconnect(self, *, too_slow: bool) -> None:
        if too_slow:
            self._session.note_too_slow()
        self._gateway.services.limits.release_socket(self._address)
        self._gateway.disconnect(self._session)


def _refusal(connection: HTTPConnection, status: int, reason: Message) -> Response:
    log_refusal(status, str(reason), connection.client.host if connection.client else "")
    return PlainTextResponse(translate_message(reason, language_of(connection)), status)


async def _refuse(websocket: WebSocket, status: int, reason: Message) -> None:
    response = _refusal(websocket, status, reason)
    if "websocket.http.response" in websocket.scope.get("extensions", {}):
        await websocket.send_denial_response(response)
    else:
        await websocket.close()


async def _serve_through_asgi(gateway: Gateway, websocket: WebSocket, address: str) -> None:
    socket = AsgiSocket(websocket, gateway.services.settings.max_send_buffer)
    connection = _Connection(gateway, socket, address, language_of(websocket))
    writer = asyncio.create_task(socket.keep_writing())
    try:
        while (message := await websocket.receive())["type"] != "websocket.disconnect":
            if (text := message.get("text")) is not None:
                connection.receive(text.encode(), False)
            else:
                connection.receive(message["bytes"], True)
            await socket.reading.wait()
    finally:
        connection.on_disconnect(too_slow=socket.overflowed)
        writer.cancel()
