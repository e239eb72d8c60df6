"""HTTP work is shared, cached and bounded."""

import asyncio
import gzip
import json
import os
from functools import partial

import msgspec
import pytest

from antehall_server.http import job_queue
from antehall_server.http.documents import (
    CACHE_DOCUMENTS,
    DocumentCache,
    _decompressed_slices,
    make_document,
)
from antehall_server.http.job_queue import JobQueue, Overloaded
from antehall_server.rooms.replay import make_replay
from antehall_server.rooms.storage import load_room
from antehall_server.throttle import Throttle
from tests.server.conftest import in_this_process
from tests.support.processes import RedisServer


async def test_the_loop_turns_between_any_two_steps():
    throttle, order = Throttle(), []
    loop = asyncio.get_running_loop()

    def step():
        order.append("step")
        loop.call_soon(order.append, "game")

    await asyncio.gather(*(throttle.run(step) for _ in range(20)))
    assert order == ["step", "game"] * 20


async def test_callers_share_a_job_unless_it_began_before_they_asked():
    queue, begun, may_end = JobQueue(), asyncio.Queue(), asyncio.Event()
    numbers = iter(range(100))

    async def job():
        begun.put_nowait(number := next(numbers))
        await may_end.wait()
        return number

    early = asyncio.gather(*(queue.run("key", job) for _ in range(3)))
    await begun.get()
    late = asyncio.gather(*(queue.run("key", job) for _ in range(3)))
    may_end.set()
    assert (await early, await late) == ([0, 0, 0], [1, 1, 1])


async def test_a_job_that_waits_too_long_is_refused_and_the_queue_goes_on(monkeypatch):
    monkeypatch.setattr(job_queue, "MAX_WAIT_SECONDS", 0.01)
    queue, may_end = JobQueue(), asyncio.Event()
    first, second = (asyncio.create_task(queue.run(key, may_end.wait)) for key in "ab")
    with pytest.raises(Overloaded):
        await second
    may_end.set()
    assert await first
    assert await queue.run("b", may_end.wait)


async def test_the_cache_drops_what_was_used_longest_ago():
    cache, built = DocumentCache(Throttle(), max_bytes=25_000), []

    async def build(key):
        built.append(key)
        return os.urandom(10_000)  # Incompressible, so the cache holds two.

    for key in "abacab":
        await cache.get(key, partial(build, key))
    assert "".join(built) == "abcb"


async def test_the_cache_keeps_only_so_many_small_documents():
    cache, built = DocumentCache(Throttle()), []

    async def build(key):
        built.append(key)

    for key in [*range(CACHE_DOCUMENTS + 1), 1, 0]:
        await cache.get(key, partial(build, key))
    assert built == [*range(CACHE_DOCUMENTS + 1), 0]


@pytest.mark.parametrize("value", [[], "x" * 1_000_000, os.urandom(200_000).hex()], ids=len)
async def test_a_document_comes_back_whole_in_small_slices(value):
    document = await make_document(Throttle(), value)
    slices = list(_decompressed_slices(document.gzipped))
    assert b"".join(slices) == gzip.decompress(document.gzipped) == json.dumps(value).encode()
    assert max(map(len, slices)) <= 32 * 1024


async def finished_game(node, players, log_entries):
    (ada,) = await players.lobby(node)
    for number in range(log_entries):
        last = await ada.send("addEntropy", entropy=str(number))
    await ada.reply_to(last)
    await ada.do("startGame")
    await ada.do("resign")
    return ada.room


async def test_a_replay_is_read_once_however_many_fetch_it(tmp_path, players, http):
    async with in_this_process(tmp_path) as node:
        room = await finished_game(node, players, log_entries=450)
        (stored,) = await node.store.rooms.load([room])
        expected = make_replay(load_room(stored), await node.store.rooms.read_log(room))
        reads, read_log = [], node.store.rooms.read_log
        node.store.rooms.read_log = lambda code: reads.append(code) or read_log(code)
        url = node.url.replace("ws:", "http:").replace("/ws", f"/api/rooms/{room}/replay")
        responses = await asyncio.gather(*(http.get(url) for _ in range(20)))
        responses.append(await http.get(url))
        assert {response.content for response in responses} == {msgspec.json.encode(expected)}
        assert reads == [room]


async def test_one_address_has_only_so_many_requests_in_progress(
    start_server, running, tmp_path, http
):
    redis = running(RedisServer(tmp_path))
    node = start_server("--redis-url", redis.url, "--sockets-per-address", 2)
    redis.freeze()
    requests = [asyncio.create_task(http.get(f"{node.http}/api/rooms/222222")) for _ in range(3)]
    refused = await next(asyncio.as_completed(requests))
    redis.thaw()
    assert (refused.status_code, refused.json()["code"]) == (429, "RATE_LIMITED")
    await asyncio.gather(*requests)
    assert (await http.get(f"{node.http}/api/schema")).status_code == 200
