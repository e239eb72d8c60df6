import asyncio
import json

import pytest
from typer.testing import CliRunner

from antehall_server.cli.main import app


class Operator:
    """Runs commands in this process, which spares each the start of an interpreter."""

    def __init__(self, *store_flags):
        self.flags = list(map(str, store_flags))

    async def __call__(self, *words, status=0, **options):
        arguments = [*map(str, words), *self.flags]
        result = await asyncio.to_thread(
            CliRunner().invoke, app, arguments, catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result.output

    async def json(self, *words, **options):
        return json.loads(await self(*words, "--json", **options))

    async def refusal(self, *words, **options):
        (line,) = (await self(*words, status=2, **options)).splitlines()
        return line


@pytest.fixture
def operator_of():
    return Operator


@pytest.fixture
def operator(store_flags, tmp_path):
    """For the store of `start_server(*store_flags)`."""
    return Operator(*store_flags or ["--data-dir", tmp_path / "antehall-data"])
