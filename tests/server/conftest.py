import asyncio
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import uvicorn

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.http.app import create_app
from antehall_server.node import Node
from antehall_server.records.opening import open_records
from antehall_server.settings import Settings
from antehall_server.store.sqlite.store import SqliteStore
from tests.support.players import eventually
from tests.support.processes import Server


@pytest.fixture
async def plain_asgi(tmp_path):
    """The app on stock uvicorn."""
    async with in_this_process(tmp_path) as server:
        yield server


@asynccontextmanager
async def in_this_process(data_dir, protocol="auto", system=None, **settings):
    system = system or ClockAndRandom()
    store = await SqliteStore.open(data_dir, system.now)
    settings = Settings(no_rate_limits=True, data_dir=data_dir, **settings)
    records = await open_records(settings, store.values)
    node = Node("plain", settings, system, store, records)
    await node.start()
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        create_app(node.gateway),
        ws=protocol,
        ws_per_message_deflate=False,
        log_config=None,
        lifespan="off",
    )
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    await eventually(lambda: server.started)
    url = f"ws://127.0.0.1:{listener.getsockname()[1]}/ws"
    try:
        yield SimpleNamespace(url=url, store=store, records=records, node=node)
    finally:
        server.should_exit = True
        await serving
        await node.stop()
        await records.close()
        await store.close()


@pytest.fixture
async def records(tmp_path, database_url):
    """An open records database of each kind, with every table and no rows."""
    store = await SqliteStore.open(tmp_path / "store", ClockAndRandom().now)
    opened = await open_records(Settings(database_url=database_url), store.values)
    await store.close()
    yield opened
    await opened.close()


@pytest.fixture
def start_nodes(tmp_path):
    """Starts nodes side by side, named a, b, c and so on."""
    started = []

    def start(count, *flags):
        for name in "abcdef"[:count]:
            started.append(Server(tmp_path, "--node-id", name, "--no-rate-limits", *flags).spawn())
        return [node.wait_until_ready() for node in started]

    yield start
    for node in started:
        node.kill()
    for node in started:
        node.assert_no_bugs_logged()
