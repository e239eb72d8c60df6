"""A connection to one Redis server that is kept for commits, and costs little for each call.

redis-py opens it, so TLS, the login and the database are those of every other connection. Then this
class takes its socket over, because redis-py's pool, streams and timeouts cost more than a move.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from hiredis import Reader, pack_command
from redis._parsers import BaseParser
from redis.asyncio import Connection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import InvalidResponse, RedisError

from antehall_server.store.errors import StoreUnavailable


class KeptConnection:
    def __init__(self, new_connection: Callable[[], Connection], timeout: float) -> None:
        self._new_connection, self._timeout = new_connection, timeout
        self._keeping: asyncio.Task[None] | None = None
        self.protocol: ReplyProtocol | None = None  # None while it is not open.

    def open_soon(self) -> None:
        if self._keeping is None or self._keeping.done():
            self._keeping = asyncio.create_task(self._keep())

    def drop(self) -> None:
        if self.protocol:
            self.protocol.fail(RedisConnectionError("the connection was dropped"))

    async def close(self) -> None:
        # Again and again, as redis-py may swallow a cancellation.
        while self._keeping and self._keeping.cancel():
            await asyncio.wait([self._keeping], timeout=0.1)

    async def _keep(self) -> None:
        connection = self._new_connection()
        # Until it is open, calls go through the pool, which meets the same failure and logs it.
        try:
            with suppress(RedisError, OSError):
                await connection.connect()  # type: ignore[no-untyped-call]
                assert connection._writer is not None
                self.protocol = ReplyProtocol(connection._writer.transport, self._timeout)
                await self.protocol.watch()
        finally:
            self.drop()
            self.protocol = None
            await connection.disconnect(nowait=True)


class ReplyProtocol(asyncio.Protocol):
    """Carries one pipeline at a time."""

    def __init__(self, transport: asyncio.WriteTransport, timeout: float) -> None:
        self.is_open = True
        self._transport, self._timeout = transport, timeout
        self._loop = asyncio.get_running_loop()
        self._closed = self._loop.create_future()
        self._reader = Reader(protocolError=InvalidResponse, replyError=BaseParser.parse_error)
        self._waiting: asyncio.Future[list[Any]] | None = None
        self._replies: list[Any] = []
        self._expected = 0
        self._sent_at = 0.0
        transport.set_protocol(self)

    @property
    def is_free(self) -> bool:
        return self.is_open and self._waiting is None

    def send(self, commands: Sequence[tuple[Any, ...]]) -> asyncio.Future[list[Any]]:
        """A reply or an exception for each command. After a timeout it is `StoreUnavailable`."""
        self._transport.write(b"".join(map(pack_command, commands)))
        self._replies, self._expected, self._sent_at = [], len(commands), monotonic()
        waiting = self._waiting = self._loop.create_future()
        return waiting

    async def watch(self) -> None:
        """Returns when the connection has ended. This one timer serves every call."""
        while self.is_open:
            waited = monotonic() - self._sent_at if self._waiting else 0
            if waited >= self._timeout:
                self.fail(StoreUnavailable("timed out"))
            else:
                await asyncio.wait([self._closed], timeout=self._timeout - waited)

    def data_received(self, data: bytes) -> None:
        reader, replies = self._reader, self._replies
        reader.feed(data)
        while (reply := reader.gets()) is not False:
            replies.append(reply)
        if len(replies) >= self._expected:
            self._answer(replies)

    def connection_lost(self, exc: Exception | None) -> None:
        self.fail(RedisConnectionError(str(exc or "Connection closed by server.")))

    def fail(self, error: Exception) -> None:
        if self.is_open:
            self.is_open = False
            self._transport.abort()
            self._closed.set_result(None)
            self._answer([error] * self._expected)

    def _answer(self, replies: list[Any]) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting and not waiting.cancelled():
            waiting.set_result(replies)
