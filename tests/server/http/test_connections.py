"""Large frames and slow readers on real sockets, under both event loops."""

import asyncio
import os
import socket
import tracemalloc
from contextlib import asynccontextmanager

import pytest
import uvicorn
import uvloop
from starlette.responses import StreamingResponse
from websockets.asyncio.client import connect

from antehall_server.settings import Settings
from antehall_server.transport import http_protocol
from antehall_server.transport.socket import AsgiSocket
from antehall_server.transport.uvicorn_handover import EXTENSION, HandoverProtocol
from antehall_server.transport.write_scheduler import WriteScheduler
from tests.support.players import eventually

LARGE = os.urandom(2_000_000)


@pytest.fixture(params=[asyncio.new_event_loop, uvloop.new_event_loop], ids=["stock", "uvloop"])
def run(request):
    with asyncio.Runner(loop_factory=request.param) as runner:
        yield runner.run


@asynccontextmanager
async def serving(app):
    listener = socket.create_server(("127.0.0.1", 0))
    protocols = {"http": http_protocol.HttpProtocol, "ws": HandoverProtocol}
    server = uvicorn.Server(
        uvicorn.Config(
            app, **protocols, ws_per_message_deflate=False, log_config=None, lifespan="off"
        )
    )
    task = asyncio.create_task(server.serve([listener]))
    await eventually(lambda: server.started)
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        await task


class Audience:
    """The server's ends of some sockets."""

    def __init__(self):
        self.sockets, self.dropped, self._write_scheduler = [], 0, WriteScheduler()

    async def __call__(self, scope, receive, send):
        await send({"type": "websocket.accept"})
        self.sockets.append(
            scope["extensions"][EXTENSION]["hand_over"](Settings(), self._write_scheduler)
        )
        self.sockets[-1].listen(self)

    def on_disconnect(self, *, too_slow):
        self.dropped += too_slow

    def broadcast(self, *frames):
        for frame in frames:
            for each in self.sockets:
                each.write(frame, binary=True, can_wait=True)


def client(port):
    return connect(f"ws://127.0.0.1:{port}", proxy=None, max_size=None)


def test_large_frames_arrive_in_order_and_are_not_copied_for_each_reader(run):
    async def scene():
        audience, frames = Audience(), [b"before", LARGE, b"between", LARGE, b"after"]
        async with serving(audience) as port:
            readers = [await client(port) for _ in range(20)]
            for reader in readers:
                reader.transport.pause_reading()
            tracemalloc.start()
            audience.broadcast(*frames)
            await eventually(lambda: all(each._blocked for each in audience.sockets))
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            assert peak < len(LARGE)
            for each in audience.sockets:
                each.close(1012, "restarting")
            for reader in readers[:2]:
                reader.transport.resume_reading()
                assert [await reader.recv() for _ in frames] == frames
                await reader.wait_closed()
                assert reader.close_code == 1012
            for reader in readers:
                reader.transport.abort()
            assert audience.dropped == 0

    run(scene())


@pytest.mark.parametrize("frames", [[LARGE] * 10, [b"x" * 1000] * 2000], ids=["large", "small"])
def test_a_client_that_never_reads_is_dropped(run, frames):
    async def scene():
        audience = Audience()
        async with serving(audience) as port:
            reader = await client(port)
            reader.transport.pause_reading()
            for frame in frames:
                audience.broadcast(frame)
                await asyncio.sleep(0)
            await eventually(lambda: audience.dropped == 1)
            reader.transport.abort()

    run(scene())


def test_plain_asgi_has_the_same_rule_for_large_frames():
    wire = AsgiSocket(socket=None, max_unsent=Settings().max_send_buffer)
    overflowed = []
    for _ in range(9):
        wire.write(LARGE, binary=True, can_wait=False)
        overflowed.append(wire.overflowed)
    assert overflowed == [False] * 8 + [True]


def test_small_frames_are_not_held_back_by_nagles_algorithm(run):
    async def scene():
        audience = Audience()
        async with serving(audience) as port, client(port):
            ours = audience.sockets[0]._transport.get_extra_info("socket")
            assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    run(scene())


def test_a_download_that_nobody_reads_is_ended(run, monkeypatch):
    monkeypatch.setattr(http_protocol, "STALL_SECONDS", 0.05)
    ended = []

    async def endless():
        while True:
            await asyncio.sleep(0)
            yield LARGE

    async def app(scope, receive, send):
        await StreamingResponse(endless())(scope, receive, send)
        ended.append(True)

    async def scene():
        async with serving(app) as port:
            with socket.create_connection(("127.0.0.1", port)) as reader:
                reader.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
                await eventually(lambda: ended)

    run(scene())
