"""A failure is logged in the store's own words, though its caller only hears `UNKNOWN`."""

import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from structlog.testing import capture_logs

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store import failures
from antehall_server.store.errors import StoreUnavailable, StoreUnusable
from antehall_server.store.opening import open_store
from antehall_server.store.rooms import Commit, Outcome
from tests.support.histories import room_key
from tests.support.processes import RedisServer, free_port


def create(code, entry=b"created"):
    return Commit(code, "e1", 0, entry, {"mode": b"classic"}, ttl=60)


async def test_an_error_inside_the_commit_script(shared_redis):
    prefix = f"{uuid.uuid4().hex}:"
    store = await open_store(
        Settings(redis_url=shared_redis.url, key_prefix=prefix), ClockAndRandom().now
    )
    shared_redis.client.set(room_key("BAD", prefix), "not a hash")
    with capture_logs() as logs:
        outcomes = await store.rooms.commit([create("BAD"), create("GOOD"), create("BAD")])
    assert outcomes == [Outcome.UNKNOWN, Outcome.STORED, Outcome.UNKNOWN]
    assert [line["cause"].split()[0] for line in logs] == ["WRONGTYPE"]
    await store.close()


async def test_commits_leave_a_server_that_became_a_replica(tmp_path, running):
    with TemporaryDirectory() as short_path:
        name, first, second = (Path(short_path) / each for each in ("name", "first", "second"))
        old, new = (running(RedisServer(tmp_path, "--unixsocket", at)) for at in (first, second))
        name.symlink_to(first)
        store = await open_store(Settings(redis_url=f"unix://{name}"), ClockAndRandom().now)
        assert await store.rooms.commit([create("ONE")]) == [Outcome.STORED]
        old.client.replicaof("127.0.0.1", free_port())
        with capture_logs() as logs:
            assert await store.rooms.commit([create("TWO")]) == [Outcome.UNKNOWN]
        assert logs[0]["cause"].startswith("READONLY")
        name.unlink()
        name.symlink_to(second)
        assert await store.rooms.commit([create("TWO")]) == [Outcome.STORED]
        assert new.client.exists(room_key("TWO"))
        await store.close()


async def test_a_full_sqlite_database(tmp_path):
    store = await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)
    await store._database.run(
        lambda: store._database.connection.execute("PRAGMA max_page_count = 50").fetchall()
    )
    with capture_logs() as logs:
        assert await store.rooms.commit([create("BIG", bytes(2**20))]) == [Outcome.UNKNOWN]
    assert [line["cause"] for line in logs] == ["database or disk is full (SQLITE_FULL)"]
    assert await store.rooms.commit([create("SMALL")]) == [Outcome.STORED]
    await store.close()


async def test_arguments_that_redis_quotes_are_left_out(tmp_path, running):
    gone = ["--rename-command", "AUTH", "", "--rename-command", "SET", ""]
    redis = running(RedisServer(tmp_path, *gone))
    with pytest.raises(StoreUnusable, match=r"unknown command 'AUTH'\.$"):
        await open_store(Settings(redis_url=f"{redis.url}?password=sesame"), ClockAndRandom().now)
    store = await open_store(Settings(redis_url=redis.url), ClockAndRandom().now)
    with capture_logs() as logs, pytest.raises(StoreUnavailable):
        await store.values.put("secret", b"sesame", 60)
    assert [line["cause"] for line in logs] == ["ERR unknown command 'SET'"]
    assert "Redis refuses SET." in (await store.durability_warnings())[0]
    await store.close()


def test_each_cause_is_logged_once_a_minute_and_the_rest_are_counted(monkeypatch):
    log = failures.FailureLog()
    with capture_logs() as logs:
        monkeypatch.setattr(failures, "monotonic", lambda: 1000)
        for cause in ["a", "a", "a", *"bcdefghijkl"]:
            log.note(cause)
        monkeypatch.setattr(failures, "monotonic", lambda: 1060)
        log.note("a")
    assert "".join(line["cause"] for line in logs) == "abcdefghija"
    assert [line["left_out"] for line in logs] == [0, 2, *[0] * 8, 2]
