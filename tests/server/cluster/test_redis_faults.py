"""Redis goes away in every way that it can, while sockets stay open."""

import asyncio
import shutil
import time

import pytest

from tests.support.histories import everyone_plays, logged_moves, room_key
from tests.support.players import ENDLESS, eventually
from tests.support.processes import RedisServer, antehall, free_port


@pytest.fixture
def redis(tmp_path, running):
    return running(RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always"))


@pytest.fixture
def nodes(start_nodes, redis):
    return start_nodes(2, "--redis-url", redis.url)


async def readiness(nodes, status):
    await eventually(lambda: all(node.get("/readyz")[0] == status for node in nodes))


FAULTS = {
    "restart": (RedisServer.kill, RedisServer.start),
    "freeze": (RedisServer.freeze, RedisServer.thaw),
    "readonly": (
        lambda redis: redis.client.replicaof("127.0.0.1", free_port()),
        lambda redis: redis.client.replicaof("NO", "ONE"),
    ),
    "out of memory": (
        lambda redis: redis.client.config_set("maxmemory", 1),
        lambda redis: redis.client.config_set("maxmemory", 0),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_an_outage_is_reported_and_then_everything_resumes(nodes, redis, players, fault):
    ada, bo = await players.game(*nodes, **ENDLESS)
    stranger = await players.guest(nodes[0])
    begin, end = FAULTS[fault]
    begin(redis)
    clicks = {player: player.move() for player in (ada, bo)}
    refusals = await asyncio.gather(
        *(player.refusal("selectCards", **click) for player, click in clicks.items()),
        stranger.refusal("createRoom", mode="classic"),
    )
    assert refusals == ["UNAVAILABLE"] * 3
    await readiness(nodes, 503)
    assert nodes[0].get("/healthz")[0] == 200
    await ada.do("ping")

    end(redis)
    await readiness(nodes, 200)
    for player, click in clicks.items():
        assert (await player.insist("selectCards", **click))["type"] != "error"
    await everyone_plays(ada, bo)
    assert len(logged_moves(redis.client, ada.room)) == 4


async def test_a_refused_commit_is_logged_and_fails_readiness(start_nodes, redis, players):
    (node,) = start_nodes(1, "--redis-url", redis.url)
    redis.client.execute_command("ACL", "SETUSER", "default", "-@stream")
    await readiness([node], 503)
    ada = await players.guest(node)
    assert await ada.refusal("createRoom", mode="classic") == "UNAVAILABLE"
    assert node.output.count("can't run this command") == 1
    redis.client.execute_command("ACL", "SETUSER", "default", "+@stream")
    await readiness([node], 200)
    await ada.do("createRoom", mode="classic")
    assert not redis.client.keys("*trial*")


def test_a_refused_subscription_is_named_at_the_start(redis):
    redis.client.execute_command("ACL", "SETUSER", "u", "on", ">sesame", "~antehall:*", "+@all")
    ended = antehall("serve", "--port", 0, "--redis-url", redis.url.replace("//", "//u:sesame@"))
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 2
    assert ("NOPERM" in line, "&antehall:*" in line, "sesame" in line) == (True, True, False)


async def test_redis_is_loading(start_nodes, tmp_path, running, players):
    slow_load = ["--key-load-delay", 2000, "--loading-process-events-interval-bytes", 1024]
    redis = running(RedisServer(tmp_path, *slow_load, "--rdbcompression", "no"))
    (node,) = start_nodes(1, "--redis-url", redis.url)
    (ada,) = await players.game(node, **ENDLESS)
    redis.client.mset({f"ballast:{n}": "x" * 1024 for n in range(1500)})
    redis.client.save()
    redis.kill()
    restarting = asyncio.create_task(asyncio.to_thread(redis.start))
    await readiness([node], 503)
    await everyone_plays(ada)
    await restarting
    assert redis.client.info("errorstats")["errorstat_LOADING"]["count"] > 0
    await readiness([node], 200)


async def test_a_flushed_script_cache_and_dropped_connections(nodes, redis, players):
    ada, bo = await players.game(*nodes, **ENDLESS)
    redis.client.script_flush()
    await everyone_plays(ada, bo)
    for kind in ("pubsub", "normal"):
        assert redis.client.client_kill_filter(_type=kind, skipme=True) >= 2
        await everyone_plays(ada, bo)
    assert len(logged_moves(redis.client, ada.room)) == 6


async def test_redis_comes_back_older(start_nodes, tmp_path, running, players):
    redis = running(RedisServer(tmp_path))
    nodes = start_nodes(2, "--redis-url", redis.url)
    ada, bo = await players.game(*nodes, **ENDLESS)
    redis.client.save()
    saved = {player: player.you for player in (ada, bo)}
    for _ in range(3):
        await everyone_plays(ada, bo)
    redis.kill()
    redis.start()

    for player, you in saved.items():
        await player.until(lambda player=player, you=you: player.you == you)
    assert "the store lost acknowledged changes" in nodes[0].output
    await everyone_plays(ada, bo)
    assert len(logged_moves(redis.client, ada.room)) == 2


async def test_redis_comes_back_empty(nodes, redis, players):
    ada, bo = await players.game(*nodes, **ENDLESS)
    secret = redis.client.get("antehall:token-secret")
    redis.kill()
    shutil.rmtree(redis.directory / "appendonlydir")
    redis.start()
    for player in (ada, bo):
        assert (await player.insist("selectCards", **player.move()))["code"] == "ROOM_NOT_FOUND"
    assert not redis.client.exists(room_key(ada.room))
    await eventually(lambda: redis.client.get("antehall:token-secret") == secret)
    await bo.do("createRoom", mode="classic")


async def test_near_the_memory_limit_games_go_on_and_new_rooms_wait(start_nodes, redis, players):
    (node,) = start_nodes(1, "--redis-url", redis.url)
    ada, bo = await players.game(node, node, **ENDLESS)
    redis.client.setrange("ballast", 60_000_000, "x")
    redis.client.config_set("maxmemory", int(redis.client.info("memory")["used_memory"] / 0.93))
    newcomer = await players.guest(node)
    async with asyncio.timeout(30):
        while (reply := await newcomer.ask("createRoom", mode="classic"))["type"] != "error":
            await asyncio.sleep(0.05)
    assert reply["code"] == "SERVER_FULL"
    await everyone_plays(ada, bo)


async def test_no_clock_runs_out_while_redis_is_frozen(nodes, redis, players):
    ada, bo = await players.game(*nodes, **ENDLESS | {"moveSeconds": 4})
    redis.freeze()
    click, deadline = bo.move(), bo.me["deadline"]
    await bo.send("selectCards", **click)
    await eventually(lambda: time.time() * 1000 > deadline + 700)
    redis.thaw()
    assert (await bo.insist("selectCards", **click))["type"] != "error"
    assert not logged_moves(redis.client, ada.room)[0].get("forced")
