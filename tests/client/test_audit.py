"""The auditor must notice real faults, and nothing else."""

import asyncio

import pytest

from antehall_client import Unanswered
from antehall_client.loadtest import MoveAuditor
from tests.support.players import ENDLESS
from tests.support.processes import RedisServer


async def start_auditing(client):
    await client.create_room(**ENDLESS)
    await client.start_game()
    return MoveAuditor(client)


def discard(auditor, client):
    return auditor.move("selectCards", action="discard", selectedCards=client.you["hand"][:1])


def totals(auditor):
    return {"acknowledged": auditor.acknowledged, "lost": auditor.lost, "doubled": auditor.doubled}


async def test_lost_replies_count_as_neither_lost_nor_doubled(proxy, connect):
    ada = await connect(proxy)
    auditor = await start_auditing(ada)
    for fault in (proxy.lose_reply, proxy.lose_command):
        fault("selectCards")
        await discard(auditor, ada)
    await auditor.audit()
    assert totals(auditor) == {"acknowledged": 2, "lost": 0, "doubled": 0}


async def test_a_move_given_up_on_may_have_happened(proxy, connect):
    ada = await connect(proxy, timeout=2)
    auditor = await start_auditing(ada)
    proxy.replace_reply("selectCards", {"type": "ok", "id": None})
    with pytest.raises(Unanswered):
        await discard(auditor, ada)
    await auditor.audit()
    assert ada.me["discardsLeft"] == 51
    assert totals(auditor) == {"acknowledged": 0, "lost": 0, "doubled": 0}


async def test_a_move_acknowledged_but_never_made_is_lost(proxy, connect):
    ada = await connect(proxy)
    auditor = await start_auditing(ada)
    proxy.answer_instead("selectCards", {"type": "ok", "duplicate": True})
    await discard(auditor, ada)
    await discard(auditor, ada)
    await auditor.audit()
    assert totals(auditor) == {"acknowledged": 2, "lost": 1, "doubled": 0}


async def test_moves_that_redis_forgets_are_lost(tmp_path, running, start_server, connect):
    redis = running(RedisServer(tmp_path))
    ada = await connect(start_server("--redis-url", redis.url))
    auditor = await start_auditing(ada)
    await discard(auditor, ada)
    redis.client.save()
    await discard(auditor, ada)
    await discard(auditor, ada)
    redis.kill()
    await asyncio.to_thread(redis.start)
    ada.reconnect()
    await auditor.audit()
    assert totals(auditor) == {"acknowledged": 3, "lost": 2, "doubled": 0}

    redis.client.delete(f"antehall:room:{{{ada.room}}}")
    ada.reconnect()
    await auditor.audit()
    assert auditor.lost == 3


async def test_a_move_that_takes_effect_twice_is_doubled(proxy, connect):
    ada = await connect(proxy)
    auditor = await start_auditing(ada)
    proxy.repeat_unnumbered("selectCards", selectedCards=ada.you["hand"][1:2])
    await discard(auditor, ada)
    await auditor.audit()
    assert ada.me["discardsLeft"] == 50
    assert totals(auditor) == {"acknowledged": 1, "lost": 0, "doubled": 1}


async def test_a_doubling_that_seq_does_not_show_is_found_too(proxy, connect):
    ada = await connect(proxy)
    auditor = await start_auditing(ada)
    patch = {"you": {"seq": ada.you["seq"] + 1}, "players": {ada.player_id: {"discardsLeft": 50}}}
    update = {"type": "update", "version": ada.version + 1, "patch": patch, "events": []}
    proxy.answer_instead("selectCards", update)
    await discard(auditor, ada)
    assert totals(auditor) == {"acknowledged": 1, "lost": 0, "doubled": 1}
