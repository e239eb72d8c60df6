"""What the Python SDK does beyond recovery.toml: time limits, waiting, and a list of nodes."""

import asyncio

import pytest

from antehall_client import Refused, RolledBack, Unanswered
from tests.support.players import ENDLESS
from tests.support.processes import RedisServer


async def deal(client):
    await client.create_room(**ENDLESS)
    await client.start_game()
    return client


def discard_one(client):
    return client.discard(client.you["hand"][:1])


async def test_a_command_that_is_never_answered_times_out(proxy, connect):
    ada = await deal(await connect(proxy, timeout=2))
    proxy.answer_instead("selectCards")
    with pytest.raises(Unanswered, match="selectCards got no answer in 2 s"):
        await discard_one(ada)
    await discard_one(ada)
    assert ada.me["discardsLeft"] == 51


async def test_a_snapshot_that_goes_back_fails_every_unanswered_command(proxy, connect):
    frames = []
    ada = await deal(await connect(proxy, on_frame=frames.append))
    lobby = next(frame for frame in frames if frame["type"] == "snapshot")
    proxy.answer_instead("selectCards", lobby | {"id": None})
    outcomes = await asyncio.gather(discard_one(ada), ada.resign(), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [RolledBack, RolledBack]
    assert (len(proxy.sent("selectCards")), proxy.sent("resign")) == (1, [])


async def test_a_restarting_and_then_a_frozen_node_are_left_for_the_next(
    start_server, redis_flags, connect
):
    first, second, third = (start_server(*redis_flags) for _ in range(3))
    codes = []
    ada = await connect(first, second, third, ping_seconds=2, on_disconnect=codes.append)
    await deal(ada)
    assert ada.url == first.url
    await asyncio.to_thread(first.terminate)
    await discard_one(ada)
    assert ada.url != first.url
    second.freeze()
    await discard_one(ada)
    assert codes[:2] == [1012, 1006]
    assert ada.me["discardsLeft"] == 50


async def test_waiting_ends_when_the_room_is_gone(tmp_path, running, start_server, connect):
    redis = running(RedisServer(tmp_path))
    ada = await deal(await connect(start_server("--redis-url", redis.url)))
    redis.client.delete(f"antehall:room:{{{ada.room}}}")
    ada.reconnect()
    another = asyncio.create_task(ada.create_room())
    with pytest.raises(Refused, match="ROOM_NOT_FOUND"):
        await ada.until(lambda view: False)
    assert await another == ada.room


async def test_rate_limits_are_waited_out_until_the_timeout(start_server, connect):
    node = start_server("--commands-per-second", 5, "--rooms-per-minute", 1)
    frames = []
    ada = await deal(await connect(node, timeout=3, on_frame=frames.append))
    while not any(frame.get("code") == "RATE_LIMITED" for frame in frames):
        assert await ada.ping() > 0
    with pytest.raises(Refused, match="RATE_LIMITED"):
        await ada.create_room()
