import httpx
import pytest

from tests.support.processes import PATIENCE


@pytest.fixture
async def http():
    limits = httpx.Limits(max_connections=None)
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE, limits=limits) as client:
        yield client
