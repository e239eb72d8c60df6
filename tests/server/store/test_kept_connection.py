"""Commits go on a connection of their own, and survive what can happen to it."""

import asyncio

import pytest
from structlog.testing import capture_logs

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store.opening import open_store
from antehall_server.store.redis import driver
from antehall_server.store.rooms import Commit, Outcome
from tests.support.processes import PATIENCE, RedisServer
from tests.support.topologies import replica_of, wait_for_replication


class Writer:
    def __init__(self, store):
        self.store, self.version = store, 0

    async def move(self):
        commit = Commit("ROOM", "e1", self.version, b"%d" % self.version, ttl=60)
        [outcome] = await self.store.rooms.commit([commit])
        self.version += outcome is Outcome.STORED
        return outcome

    async def until_kept(self):
        async with asyncio.timeout(PATIENCE):
            while not any(kept.protocol for kept in self.store._driver._kept.values()):
                assert await self.move() is Outcome.STORED

    async def assert_each_move_once(self):
        assert await self.store.rooms.read_log("ROOM") == [b"%d" % n for n in range(self.version)]


@pytest.fixture
def redis(tmp_path, running):
    return running(RedisServer(tmp_path, "--repl-diskless-sync-delay", "0"))


@pytest.fixture
async def open_writer(redis):
    stores = []

    async def open_one(**settings):
        stores.append(
            await open_store(Settings(redis_url=redis.url, **settings), ClockAndRandom().now)
        )
        writer = Writer(stores[-1])
        await writer.until_kept()
        return writer

    yield open_one
    for store in stores:
        await store.close()


async def test_a_closed_connection_or_a_lost_script_costs_no_move(redis, open_writer):
    writer = await open_writer()
    for mishap in (
        lambda: redis.client.client_kill_filter(_type="normal"),
        redis.client.script_flush,
    ):
        await writer.until_kept()
        mishap()
        assert [await writer.move(), await writer.move()] == [Outcome.STORED] * 2
    await writer.assert_each_move_once()


async def test_a_late_reply_is_not_taken_for_the_next(redis, open_writer, monkeypatch):
    monkeypatch.setattr(driver, "TIMEOUT", 0.5)
    writer = await open_writer()
    redis.freeze()
    with capture_logs() as logs:
        assert await writer.move() is Outcome.UNKNOWN
    redis.thaw()
    assert [line["cause"] for line in logs] == ["timed out"]
    assert await writer.store.rooms.commit([Commit("NONE", "e1", 5)]) == [Outcome.GONE]
    assert await writer.move() is Outcome.STORED
    await writer.assert_each_move_once()


async def test_it_waits_for_replicas(tmp_path, running, redis, open_writer):
    replica = running(replica_of(redis, tmp_path))
    wait_for_replication(replica)
    writer = await open_writer(wait_replicas=1)
    assert await writer.move() is Outcome.STORED
    replica.freeze()
    with capture_logs() as logs:
        assert await writer.move() is Outcome.UNKNOWN
    assert [line["cause"] for line in logs] == ["fewer than 1 replicas confirmed"]
