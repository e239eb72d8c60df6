"""Planned changes of master, with rooms in full play."""

import asyncio
import json
import os
import re
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import redis

from tests.support.histories import everyone_plays, room_key
from tests.support.players import ENDLESS, eventually
from tests.support.processes import PATIENCE, RedisServer
from tests.support.topologies import (
    AT_ONCE,
    Cluster,
    SentinelGroup,
    cluster_shard,
    replica_of,
    wait_for_replication,
)

LOSS = "the store lost acknowledged changes"
MANUAL = Path(__file__).parents[3] / "docs" / "reliability.md"


@asynccontextmanager
async def losing_nothing(nodes, players, final_master):
    """Rooms change without a pause, before, during and after the block."""
    seated = [player for _ in "12" for player in await players.lobby(*nodes, seats=4)]
    acknowledged = {player: [] for player in seated}

    async def keep_chatting(player):
        while playing:
            text = f"line {len(acknowledged[player])}"
            reply = await player.insist("chat", text=text, seq=player.you["seq"] + 1)
            assert reply["type"] != "error", reply
            acknowledged[player].append(text)
            await asyncio.sleep(0.02)

    async def progress():
        before = {player: len(lines) for player, lines in acknowledged.items()}
        await eventually(lambda: all(len(acknowledged[p]) > before[p] + 5 for p in seated))

    playing = True
    async with asyncio.TaskGroup() as group:
        for player in seated:
            group.create_task(keep_chatting(player))
        await progress()
        yield
        await progress()
        playing = False
    for player, lines in acknowledged.items():
        assert logged_chat(final_master().client, player) == lines
    assert not any(LOSS in node.output for node in nodes)


def logged_chat(client, player):
    log = [json.loads(f["entry"]) for _, f in client.xrange(f"{room_key(player.room)}:log")]
    own = [entry["command"] for entry in log if entry.get("player") == player.id]
    return [command["text"] for command in own if command["type"] == "chat"]


@pytest.mark.parametrize("wait_replicas", [0, 1])
async def test_a_plain_sentinel_failover(start_nodes, tmp_path, running, players, wait_replicas):
    group = running(SentinelGroup(tmp_path, replicas=1 + wait_replicas))
    nodes = start_nodes(2, "--redis-url", group.url, "--wait-replicas", wait_replicas)
    async with losing_nothing(nodes, players, lambda: group.master):
        await asyncio.to_thread(group.fail_over)
    assert group.master is not group.servers[0]
    assert all(f"127.0.0.1:{group.master.port}" in node.output for node in nodes)


async def test_an_unlisted_sentinel_fails_over_while_another_is_frozen(
    start_nodes, tmp_path, running, players
):
    group = running(SentinelGroup(tmp_path, sentinels=3))
    nodes = start_nodes(1, "--redis-url", group.url)
    async with losing_nothing(nodes, players, lambda: group.master):
        group.sentinels[1].freeze()
        silent = f"the sentinel at 127.0.0.1:{group.sentinels[1].port}"
        await eventually(lambda: silent in nodes[0].output)
        await asyncio.to_thread(group.fail_over, sentinel=2)


async def test_games_go_on_with_every_sentinel_down(start_nodes, tmp_path, running, players):
    group = running(SentinelGroup(tmp_path))
    nodes = start_nodes(1, "--redis-url", group.url)
    async with losing_nothing(nodes, players, lambda: group.servers[0]):
        group.sentinels[0].kill()


async def test_a_node_that_slept_through_a_failover_does_not_trust_the_old_master(
    start_nodes, tmp_path, running, players
):
    group = running(SentinelGroup(tmp_path))
    # The old master now stays one for as long as the test lasts.
    group.sentinels[0].client.execute_command("SENTINEL", "DEBUG", "publish-period", 60_000)
    nodes = start_nodes(1, "--redis-url", group.url)
    async with losing_nothing(nodes, players, lambda: group.servers[1]):
        nodes[0].freeze()
        group.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "games")
        await eventually(lambda: "+switch-master" in group.sentinels[0].output)
        nodes[0].thaw()


async def test_the_manuals_switch(start_nodes, tmp_path, running, players):
    section = MANUAL.read_text().partition("### A switch that loses nothing")[2]
    _, script = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:2]
    group = running(SentinelGroup(tmp_path, replicas=2))
    old, lagging, _ = group.servers
    sentinel = group.sentinels[0]
    where = {"SENTINEL": f"-h 127.0.0.1 -p {sentinel.port}", "NAME": "games", "REPLICAS": "2"}
    nodes = start_nodes(2, "--redis-url", group.url)
    counts = []

    def count_until_refused():
        """A writer that knows nothing of sentinels."""
        client = redis.Redis.from_url(old.url, socket_timeout=PATIENCE)
        with client, suppress(redis.ReadOnlyError, redis.ConnectionError):
            while True:
                counts.append(client.incr("count"))
                time.sleep(0.005)

    def pauses():
        return old.client.info("commandstats").get("cmdstat_client|pause", {"calls": 0})["calls"]

    async with losing_nothing(nodes, players, lambda: group.master):
        lagging.freeze()
        counting = asyncio.create_task(asyncio.to_thread(count_until_refused))
        await eventually(lambda: counts)
        switch = await asyncio.create_subprocess_exec("sh", "-c", script, env=os.environ | where)
        try:
            await eventually(lambda: pauses() > 3)
            assert "+try-failover" not in sentinel.output
            lagging.thaw()
            assert await asyncio.wait_for(switch.wait(), PATIENCE) == 0
        finally:
            if switch.returncode is None:
                switch.kill()
        await counting
    assert old.client.role()[:3] == ["slave", "127.0.0.1", group.master.port]
    assert int(group.master.client.get("count")) == counts[-1]


@pytest.mark.parametrize("wait_replicas", [0, 1])
async def test_a_cluster_failover(start_nodes, tmp_path, running, players, wait_replicas):
    master, replica = cluster_shard(tmp_path, running)
    nodes = start_nodes(2, "--redis-url", master.url, "--wait-replicas", wait_replicas)
    async with losing_nothing(nodes, players, lambda: replica):
        Cluster.ask(replica, "FAILOVER")
        await eventually(lambda: master.client.role()[0] == "slave")


async def test_a_plain_url_whose_server_becomes_a_replica(start_nodes, tmp_path, running, players):
    with TemporaryDirectory() as short_path:  # A socket's path has about 100 characters at most.
        name, first, second = (Path(short_path) / each for each in ("name", "first", "second"))
        master = running(RedisServer(tmp_path, *AT_ONCE, "--unixsocket", first))
        replica = running(replica_of(master, tmp_path, "--unixsocket", second))
        wait_for_replication(replica)
        name.symlink_to(first)  # It stands for a host name that is moved.
        nodes = start_nodes(2, "--redis-url", f"unix://{name}")
        async with losing_nothing(nodes, players, lambda: replica):
            master.client.execute_command("FAILOVER")
            await eventually(lambda: all("READONLY" in node.output for node in nodes))
            await eventually(lambda: all(node.get("/readyz")[0] == 503 for node in nodes))
            name.unlink()
            name.symlink_to(second)


async def test_an_unconfirmed_move_that_vanishes_is_no_loss(
    start_nodes, tmp_path, running, players
):
    master = running(RedisServer(tmp_path, *AT_ONCE))
    replica = running(replica_of(master, tmp_path))
    wait_for_replication(replica)
    (node,) = start_nodes(1, "--redis-url", master.url, "--wait-replicas", 1)
    (ada,) = await players.game(node, **ENDLESS)
    epoch = master.client.hget(room_key(ada.room), "epoch")
    master.client.save()
    replica.freeze()
    click = ada.move()
    await ada.send("selectCards", **click)
    # The node has read the unconfirmed version, and its claim will not be confirmed either.
    await eventually(lambda: master.client.hget(room_key(ada.room), "epoch") != epoch)
    master.kill()
    replica.thaw()
    master.start()
    assert (await ada.insist("selectCards", **click))["type"] != "error"
    await everyone_plays(ada)
    assert LOSS not in node.output
