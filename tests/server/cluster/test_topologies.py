"""Sentinel, Cluster, replicas, TLS and passwords, each against real servers."""

import asyncio

import pytest
import trustme

from tests.support.histories import everyone_plays, logged_moves, room_key
from tests.support.players import ENDLESS, eventually
from tests.support.processes import RedisServer, antehall, free_port, wait_for
from tests.support.topologies import (
    AT_ONCE,
    Cluster,
    Sentinel,
    cluster_shard,
    replica_of,
    wait_for_replication,
)

PASSWORD = "hunter2hunter2"


async def test_a_sentinel_failover_in_mid_game(start_nodes, tmp_path, running, players):
    master = running(RedisServer(tmp_path, *AT_ONCE, password=PASSWORD))
    replicas = [running(replica_of(master, tmp_path, *AT_ONCE, password=PASSWORD)) for _ in "12"]
    for replica in replicas:
        wait_for_replication(replica)
    sentinel = running(Sentinel(tmp_path, master, PASSWORD))
    wait_for(lambda: len(sentinel.client.sentinel_slaves("games")) == 2)
    url = f"redis+sentinel://:{PASSWORD}@127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/games"
    nodes = start_nodes(2, "--redis-url", url, "--wait-replicas", 1)
    ada, bo = await players.game(*nodes, **ENDLESS)
    await everyone_plays(ada, bo)
    master.kill()
    await eventually(lambda: nodes[0].get("/readyz")[0] == 503)

    await everyone_plays(ada, bo)
    await eventually(lambda: all(node.get("/readyz")[0] == 200 for node in nodes))
    (promoted,) = (replica for replica in replicas if replica.client.info()["role"] == "master")
    assert len(logged_moves(promoted.client, ada.room)) == 4
    assert PASSWORD not in nodes[0].output + nodes[1].output


async def test_cluster_slots_move_in_mid_game(start_nodes, tmp_path, running, players):
    cluster = running(Cluster(tmp_path))
    # A plain URL of one member is enough.
    nodes = start_nodes(2, "--redis-url", cluster.masters[0].url)
    games = [await players.game(*nodes, **ENDLESS) for _ in range(4)]
    ada, bo = games[0]
    key = room_key(ada.room)
    channel = "antehall:relay:" + cluster.master_of(key).client.hget(key, "process")

    async def all_play():
        await asyncio.gather(*(everyone_plays(*game) for game in games))

    for moved in (key, channel, "antehall:{nodes}"):
        await cluster.move_slot(moved, midway=all_play)
        await all_play()
    assert len(logged_moves(cluster.master_of(key).client, bo.room)) == 12


@pytest.mark.parametrize("clustered", [False, True])
async def test_commits_can_wait_for_a_replica(start_nodes, tmp_path, running, players, clustered):
    if clustered:
        master, replica = cluster_shard(tmp_path, running)
    else:
        master = running(RedisServer(tmp_path, *AT_ONCE))
        replica = running(replica_of(master, tmp_path))
    wait_for_replication(replica)
    (node,) = start_nodes(1, "--redis-url", master.url, "--wait-replicas", 1)
    (ada,) = await players.game(node, **ENDLESS)
    replica.freeze()
    click = ada.move()
    assert await ada.refusal("selectCards", **click) == "UNAVAILABLE"
    assert ada.me["playsLeft"] == 52
    assert "fewer than 1 replicas confirmed" in node.output
    assert clustered or node.get("/readyz")[0] == 503
    replica.thaw()
    assert (await ada.insist("selectCards", **click))["duplicate"] is True
    assert ada.me["playsLeft"] == 51


async def test_tls_with_a_password(start_server, tmp_path, running, players):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        tmp_path / "r.pem"
    )
    tls = ["--tls-port", port, "--tls-auth-clients", "no"]
    tls += ["--tls-cert-file", tmp_path / "r.pem", "--tls-key-file", tmp_path / "r.pem"]
    running(RedisServer(tmp_path, *tls, password=PASSWORD))
    url = f"rediss://:{PASSWORD}@127.0.0.1:{port}/2"
    node = start_server(env={"ANTEHALL_REDIS_URL": f"{url}?ssl_ca_certs={tmp_path / 'ca.pem'}"})
    await everyone_plays(*await players.game(node, node, **ENDLESS))
    assert f"rediss://127.0.0.1:{port}/2" in node.output
    assert PASSWORD not in node.output

    untrusted = antehall("serve", "--port", 0, "--redis-url", url)
    assert (untrusted.returncode, "CERTIFICATE_VERIFY_FAILED" in untrusted.stderr) == (2, True)
