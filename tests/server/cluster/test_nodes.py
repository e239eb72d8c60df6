"""Several real nodes on one Redis, killed, frozen and restarted."""

import asyncio
import json
import time

import psutil
import pytest

from tests.support.histories import everyone_plays, logged_moves, room_key
from tests.support.players import ENDLESS, eventually, in_step


@pytest.fixture
def redis(shared_redis, redis_flags):
    class View:
        client, prefix = shared_redis.client, redis_flags[-1]

        def field(self, code, name):
            return self.client.hget(room_key(code, self.prefix), name)

        def moves(self, code):
            return logged_moves(self.client, code, self.prefix)

    return View()


async def test_any_player_plays_through_any_node(start_nodes, redis_flags, redis, players):
    a, b = start_nodes(2, *redis_flags)
    ada, bo = await players.game(a, b, **ENDLESS)
    watcher = await players.spectator(b, ada.room, binary=True)
    await everyone_plays(ada, bo)
    assert await bo.refusal("startGame") == "NOT_HOST"
    assert (await bo.do("previewHand", selectedCards=bo.hand[:1]))["cardType"] == "high_card"
    again = await players.resume(b, ada)
    assert await ada.closed() == 4001
    await everyone_plays(again, bo)
    await in_step(bo, watcher)
    assert [event["type"] for event in watcher.events] == ["handScored"] * 4
    assert redis.field(bo.room, "owner") == "a"


async def test_twenty_race_for_the_last_seat_through_two_nodes(start_nodes, redis_flags, players):
    nodes = start_nodes(2, *redis_flags)
    (ada,) = await players.lobby(nodes[0], seats=2)
    racers = [await players.guest(nodes[n % 2]) for n in range(20)]
    replies = await asyncio.gather(*(racer.ask("joinRoom", room=ada.room) for racer in racers))
    assert sorted(reply.get("code", "") for reply in replies) == [""] + ["ROOM_FULL"] * 19


async def test_an_owner_dies_between_commit_and_broadcast(start_nodes, redis_flags, redis, players):
    a, b = start_nodes(2, *redis_flags)
    ada, bo = await players.game(a, b, **ENDLESS)
    # Frozen and cut off from the relay, b cannot hear of the move.
    b.freeze()
    redis.client.client_kill_filter(_type="pubsub")
    click = ada.move()
    await ada.do("selectCards", **click)
    a.kill()
    b.thaw()

    await bo.until(lambda: not bo.view["players"][ada.id]["connected"])
    assert (bo.view["players"][ada.id]["playsLeft"], bo.events) == (51, [])
    assert redis.field(bo.room, "owner") == "b"
    ada = await players.resume(b, ada)
    assert (await ada.do("selectCards", **click))["duplicate"] is True
    await everyone_plays(ada, bo)
    assert len(redis.moves(bo.room)) == 3


async def test_a_frozen_owner_wakes_to_no_twin_room(start_nodes, redis_flags, redis, players):
    a, b = start_nodes(2, *redis_flags)
    ada, bo = await players.game(a, b, **ENDLESS)
    watcher = await players.spectator(a, ada.room)
    a.freeze()
    stale_move = await ada.send("selectCards", **ada.move())
    stale_look = await watcher.send("sync")
    for _ in range(3):
        await everyone_plays(bo)
    a.thaw()

    assert (await watcher.reply_to(stale_look))["state"]["players"][bo.id]["playsLeft"] == 49
    assert (await ada.reply_to(stale_move))["type"] != "error"
    await everyone_plays(ada, bo)
    assert [move["player"] for move in redis.moves(bo.room)] == [bo.id] * 3 + [ada.id] * 2 + [bo.id]
    assert (redis.field(bo.room, "owner"), ada.me["connected"]) == ("b", True)


@pytest.mark.parametrize(("old", "new"), [(600, 2_000_000), (2_000_000, 1_000_000)])
async def test_a_changed_expiry_applies_from_the_next_move(
    start_server, redis_flags, redis, players, old, new
):
    a, b = (start_server(*redis_flags, "--playing-ttl", ttl) for ttl in (old, new))
    (ada,) = await players.game(a, **ENDLESS)
    ada = await players.resume(b, ada)
    a.terminate()
    await everyone_plays(ada)
    assert new - 300 < redis.client.ttl(room_key(ada.room, redis.prefix)) <= new


async def test_a_dead_gateways_players_show_as_away(start_nodes, redis_flags, players):
    a, b = start_nodes(2, *redis_flags)
    ada, bo = await players.game(a, b)
    b.kill()
    await ada.until(lambda: not ada.view["players"][bo.id]["connected"])


async def test_rooms_are_adopted_and_listed_truly_when_a_node_dies(
    start_nodes, redis_flags, redis, players
):
    a, b = start_nodes(2, *redis_flags)
    (survivor,) = await players.lobby(b, public=True)
    (abandoned,) = await players.lobby(a, public=True)
    makers = [await players.guest(a) for _ in range(30)]
    for maker in makers:
        await maker.send("createRoom", mode="classic", options={"public": True})
        await maker.send("startGame")
        await maker.send("resign")
    await eventually(lambda: makers[0].view)
    a.kill()
    redis.client.zadd(f"{redis.prefix}public", {"NEVERM": 1})

    await eventually(
        lambda: [r["room"] for r in b.get_json("/api/rooms")["rooms"]] == [survivor.room]
    )
    assert not json.loads(redis.field(abandoned.room, "seat:0"))["connected"]
    listed = redis.client.zrange(f"{redis.prefix}public", 0, -1)
    assert "NEVERM" not in listed
    await eventually(lambda: redis.client.zcard(f"{redis.prefix}{{nodes}}") == 1)


async def test_a_node_restarted_under_its_id_does_not_wait_for_its_lease(
    start_nodes, redis_flags, redis, players
):
    (a,) = start_nodes(1, *redis_flags)
    (ada,) = await players.game(a, **ENDLESS)
    a.kill()
    redis.client.zadd(f"{redis.prefix}{{nodes}}", {redis.field(ada.room, "process"): 2**50})
    await everyone_plays(await players.resume(a.start(), ada))


async def test_sigterm_drains_and_hands_over(start_nodes, redis_flags, redis, players):
    a, b = start_nodes(2, *redis_flags, "--drain-delay", 1)
    ada, bo = await players.game(a, b, **ENDLESS)
    a.process.terminate()
    await eventually(lambda: a.get("/readyz") == (503, "draining"))
    while a.process.poll() is None and bo.me["playsLeft"] > 10:
        await everyone_plays(bo)
        await asyncio.sleep(0.05)  # Spreads the moves over the hand-over.
    assert await ada.closed() == 1012
    assert await asyncio.to_thread(a.process.wait, 30) == 0
    await everyone_plays(await players.resume(b, ada), bo)
    assert len(redis.moves(bo.room)) == 52 - bo.me["playsLeft"] + 1
    assert not [frame for frame in bo.frames if frame["type"] == "error"]


async def test_workers_share_a_port_and_are_restarted(start_server, redis_flags, redis, players):
    node = start_server(*redis_flags, "--workers", 2, "--node-id", "w", "--no-rate-limits")

    def registered():
        return set(
            redis.client.zrangebyscore(f"{redis.prefix}{{nodes}}", time.time() * 1000, "+inf")
        )

    def workers():
        children = psutil.Process(node.process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    await eventually(lambda: {name.split("/")[0] for name in registered()} == {"w-1", "w-2"})
    seated = await players.game(*[node] * 6, seats=6, **ENDLESS)
    await everyone_plays(*seated)
    before = registered()
    workers()[0].kill()
    await eventually(lambda: registered() - before)
    await everyone_plays(*[await players.resume(node, player) for player in seated])

    orphans = workers()
    node.kill()
    await eventually(lambda: not registered())
    await eventually(lambda: all(not w.is_running() or w.status() == "zombie" for w in orphans))
