"""Spectators, who follow one group from room to room."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from antehall_client.connection import CODECS, ConnectionLost, Frame, open_socket
from antehall_client.errors import AntehallError
from antehall_client.loadtest.context import PAUSE_AFTER_ERROR, LoadContext
from antehall_client.waiters import Waiters

_SLOW_SECONDS_PER_FRAME = 1
_SLOW_BUFFER_BYTES = 4096


class CurrentRoom:
    """The room in which a group is playing now."""

    def __init__(self) -> None:
        self._room = ""
        self._waiters = Waiters()

    def move_to(self, room: str) -> None:
        self._room = room
        self._waiters.check()

    async def rooms(self) -> AsyncIterator[str]:
        latest = ""

        def has_moved() -> bool:
            return self._room != latest

        while True:
            if not has_moved():
                await self._waiters.until(has_moved)
            yield (latest := self._room)


async def watch(context: LoadContext, current_room: CurrentRoom, first_url: int) -> None:
    def on_frame(frame: Frame) -> None:
        context.count_retry(frame)
        context.stats.counts["spectatorUpdates"] += frame["type"] == "update"

    while True:
        try:
            async with context.new_client(first_url, on_frame) as client:
                async for room in current_room.rooms():
                    await client.join_room(room, spectate=True)
        except AntehallError as error:
            context.count_error(error)
            await asyncio.sleep(PAUSE_AFTER_ERROR)


async def read_slowly(context: LoadContext, current_room: CurrentRoom, first_url: int) -> None:
    """On a bare socket, since a `Client` always keeps up."""
    url = context.urls_from(first_url)[0]
    while True:
        try:
            connection = await open_socket(
                url, context.plan.ping_seconds, ping_interval=None, max_queue=1
            )
        except ConnectionLost as loss:
            context.count_error(loss)
        else:
            await _fall_behind(context, current_room, connection)
            context.stats.counts["slowReadersDropped"] += 1
        await asyncio.sleep(PAUSE_AFTER_ERROR)


async def _fall_behind(
    context: LoadContext, current_room: CurrentRoom, connection: ClientConnection
) -> None:
    codec = CODECS[context.plan.encoding]

    async def follow() -> None:
        with suppress(ConnectionClosed):
            await connection.send(codec.encode({"type": "hello"}), text=codec.is_text)
            async for room in current_room.rooms():
                join = {"type": "joinRoom", "room": room, "spectate": True}
                await connection.send(codec.encode(join), text=codec.is_text)

    raw = connection.transport.get_extra_info("socket")
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SLOW_BUFFER_BYTES)
    following = asyncio.create_task(follow())
    try:
        with suppress(ConnectionClosed):
            async for _ in connection:
                context.stats.counts["slowReaderFrames"] += 1
                await asyncio.sleep(_SLOW_SECONDS_PER_FRAME)
    finally:
        following.cancel()
        connection.transport.abort()
