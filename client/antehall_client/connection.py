"""One socket: frames in and out, and each reply matched to its command."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qs, urlencode, urlsplit

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidURI, WebSocketException
from websockets.uri import parse_uri

from antehall_client.errors import Refused, Unanswered

Frame = dict[str, Any]
Encoding = Literal["json", "msgpack"]

ABNORMAL = 1006
TOO_BIG = 1009
RESTARTING = 1012
REPLACED = 4001

_CLOSE_SECONDS = 0.5
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Codec(NamedTuple):
    is_text: bool
    encode: Callable[[Frame], bytes]
    decode: Callable[[bytes], Frame]


CODECS: dict[str, Codec] = {
    "json": Codec(True, msgspec.json.Encoder().encode, msgspec.json.Decoder(Frame).decode),
    "msgpack": Codec(
        False, msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Frame).decode
    ),
}


class ConnectionLost(Exception):
    """The socket closed, or never opened."""

    def __init__(self, cause: str, code: int = ABNORMAL) -> None:
        super().__init__(cause)
        self.code = code


def check_url(url: str) -> str:
    """The socket's URL, given that or the address of the game's front page."""
    if url.startswith(("http://", "https://")):
        url = f"ws{url.removeprefix('http').rstrip('/').removesuffix('/ws')}/ws"
    try:
        parse_uri(url)
    except (InvalidURI, ValueError):
        raise ValueError(f"{url!r} is not a WebSocket URL like ws://localhost:8000/ws.") from None
    return url


def with_language(url: str, language: str | None) -> str:
    """Unless it asks for one already."""
    parts = urlsplit(url)
    if not language or "lang" in parse_qs(parts.query):
        return url
    query = "&".join(filter(None, [parts.query, urlencode({"lang": language})]))
    return parts._replace(query=query).geturl()


async def open_socket(url: str, ping_seconds: float, **options: Any) -> ClientConnection:
    url = check_url(url)
    try:
        return await connect(
            url,
            compression=None,
            max_size=None,  # The server sets no limit on what it sends.
            proxy=None if parse_uri(url).host in LOOPBACK else True,
            open_timeout=ping_seconds,
            close_timeout=_CLOSE_SECONDS,
            **{"ping_interval": ping_seconds, "ping_timeout": ping_seconds, **options},
        )
    except ImportError as error:
        fix = "run `pip install 'python-socks[asyncio]'`, or add this host to no_proxy"
        raise ConnectionLost(f"a SOCKS proxy is set: {fix}") from error
    except InvalidProxy as error:
        # Not its own message, which shows the proxy's password.
        raise ConnectionLost(f"check https_proxy and http_proxy: {error.msg}") from None
    except (OSError, EOFError, ValueError, WebSocketException) as error:
        raise ConnectionLost(str(error) or "no answer") from error


def _read_frame(data: bytes, decode: Callable[[bytes], Frame]) -> Frame:
    try:
        frame = decode(data)
    except UnicodeDecodeError as error:
        raise msgspec.DecodeError(str(error)) from None
    if "type" not in frame:
        raise msgspec.DecodeError("it has no type")
    return frame


class Connection:
    def __init__(
        self, url: str, socket: ClientConnection, codec: Codec, on_frame: Callable[[Frame], None]
    ) -> None:
        self.url, self.is_open = url, True
        self._socket, self._codec, self._on_frame = socket, codec, on_frame
        self._ids = count(1)
        self._version = 0
        self._replies: dict[int, asyncio.Future[Frame]] = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(
        cls, url: str, codec: Codec, ping_seconds: float, on_frame: Callable[[Frame], None]
    ) -> Self:
        return cls(url, await open_socket(url, ping_seconds), codec, on_frame)

    async def ask(self, command: Frame) -> Frame:
        """The reply, which `on_frame` has seen by then."""
        command_id = next(self._ids)
        try:
            payload = self._codec.encode(command | {"id": command_id})
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            message = f"This {command['type']} cannot be encoded: {error}."
            raise Refused("BAD_MESSAGE", message) from None
        if not self.is_open:
            raise self._loss()
        reply: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        self._replies[command_id] = reply
        try:
            await self._socket.send(payload, text=self._codec.is_text)
            return await reply
        except ConnectionClosed:
            self.is_open = False
            raise self._loss() from None
        finally:
            del self._replies[command_id]
            if not reply.cancel() and not reply.cancelled():
                reply.exception()  # Or asyncio would log a failure that nobody waited for.

    def fail_unanswered(self, error: Exception) -> None:
        for reply in self._replies.values():
            if not reply.done():
                reply.set_exception(error)

    def abort(self) -> None:
        """Ends the socket at once. No further frame is delivered."""
        self.is_open = False
        self._socket.transport.abort()

    async def close(self) -> None:
        self.is_open = False
        await self._socket.close()

    async def lost(self) -> ConnectionLost:
        """Waits for the socket to end. Raises what `on_frame` raised, if that ended it."""
        await asyncio.shield(self._reader)
        return self._loss()

    async def _read(self) -> None:
        receive, decode = self._socket.recv, self._codec.decode
        try:
            while True:
                frame = _read_frame(await receive(decode=False), decode)
                if not self.is_open:
                    continue
                if frame["type"] == "update" and frame["version"] != self._version + 1:
                    break  # An update is missing, and the next socket's snapshot makes up for it.
                self._version = frame.get("version", self._version)
                reply = self._replies.get(frame.get("id", 0))
                if reply and not reply.done():
                    reply.set_result(frame)
                self._on_frame(frame)
        except ConnectionClosed:
            pass
        except msgspec.DecodeError as error:
            # A resend would only be told that it is a duplicate, and hide the loss.
            self.fail_unanswered(Unanswered(f"The server sent an unreadable frame: {error}."))
        finally:
            self.abort()
            self.fail_unanswered(self._loss())

    def _loss(self) -> ConnectionLost:
        # The close frame itself, since `close_code` is unset until the TCP connection has ended.
        close = self._socket.protocol.close_rcvd
        return (
            ConnectionLost(f"closed with {close}", close.code)
            if close
            else ConnectionLost("cut off")
        )
