from contextlib import AsyncExitStack

import pytest

from antehall_client import Client
from tests.client.proxy import Proxy
from tests.client.runners import JavaScriptRunner, PythonRunner


@pytest.fixture
async def closing():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def connect(closing):
    """Connects a client to these servers or proxies, and closes it after the test."""
    return lambda *targets, **options: closing(Client([t.url for t in targets], **options))


@pytest.fixture(params=[PythonRunner, JavaScriptRunner], ids=lambda runner: runner.name)
async def runner(request, closing):
    return await closing(request.param())


@pytest.fixture
async def proxy(server, closing):
    return await closing(Proxy(server.port))
