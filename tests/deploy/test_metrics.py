"""`--metrics-port` tells what happened, on one node and under `--workers`."""

import psutil
import pytest

from tests.support.players import ENDLESS, eventually
from tests.support.processes import antehall, free_port


def listening_on(node):
    sockets = psutil.Process(node.process.pid).net_connections()
    return {tuple(socket.laddr) for socket in sockets if socket.status == "LISTEN"}


async def test_a_game_is_counted(start_server, metrics, players):
    node = start_server(*metrics.flags, "--node-id", "a")
    assert f"Metrics are at {metrics.url}" in node.output
    ada, bo = await players.game(node, node, **ENDLESS)
    for _ in range(3):
        await ada.play()
    await bo.refusal("selectCards", action="play", selectedCards=[])
    await bo.refusal("abracadabra")

    assert metrics.by_node("antehall_ready") == {"a": 1}
    assert (metrics.total("antehall_sockets"), metrics.total("antehall_rooms")) == (2, 1)
    assert {
        (sample.labels["type"], sample.labels["outcome"]): sample.value
        for sample in metrics.samples()
        if sample.name == "antehall_commands_total" and sample.value
    } == {
        ("hello", "ok"): 2,
        ("createRoom", "ok"): 1,
        ("joinRoom", "ok"): 1,
        ("startGame", "ok"): 1,
        ("selectCards", "ok"): 3,
        ("selectCards", "EMPTY_SELECTED_CARDS"): 1,
        ("unknown", "UNKNOWN_COMMAND"): 1,
    }
    assert metrics.total("antehall_move_seconds_count") == 4  # The start and the three plays.
    assert metrics.total("antehall_move_seconds_bucket", le="+Inf") == 4
    assert metrics.total("antehall_move_seconds_sum") > 0
    # One command at a time, so every batch holds one commit.
    batches = metrics.total("antehall_commit_seconds_count")
    assert metrics.total("antehall_commit_batch_size_bucket", le="1.0") == batches >= ada.version
    assert metrics.total("process_cpu_seconds_total") > 0
    await eventually(lambda: metrics.total("antehall_loop_lag_seconds_count"))

    await bo.close()
    await eventually(lambda: metrics.total("antehall_sockets") == 1)


def test_metrics_stay_on_loopback_and_off_the_players_port(start_server, metrics):
    node = start_server(*metrics.flags, "--host", "0.0.0.0")
    exposed = {address for address in listening_on(node) if address[0] != "127.0.0.1"}
    assert exposed == {("0.0.0.0", node.port)}
    assert node.get("/metrics")[0] == 404


def test_a_taken_metrics_port_is_one_line(server, tmp_path):
    result = antehall("serve", "--port", free_port(), "--metrics-port", server.port, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        2,
        f"antehall: Cannot listen on 127.0.0.1:{server.port}: Address already in use. "
        "Choose another --metrics-port or --metrics-host.\n",
    )


async def test_a_draining_node_is_not_ready(start_server, metrics):
    node = start_server(*metrics.flags, "--drain-delay", 600, "--metrics-host", "0.0.0.0")
    assert ("0.0.0.0", metrics.port) in listening_on(node)
    node.process.terminate()
    await eventually(lambda: metrics.total("antehall_ready") == 0)
    assert metrics.total("antehall_live_nodes") == 1


@pytest.mark.slow
async def test_each_worker_keeps_its_own_series(start_server, redis_flags, metrics, players):
    node = start_server(*redis_flags, *metrics.flags, "--workers", 2, "--node-id", "w")
    await eventually(lambda: metrics.by_node("antehall_ready") == {"w-1": 1, "w-2": 1})
    children = psutil.Process(node.process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    # A stopped worker accepts nothing, so the other gets the guest.
    for worker in workers:
        worker.suspend()
        try:
            await players.guest(node)
            ready = metrics.by_node("antehall_ready")
        finally:
            worker.resume()
        assert len(ready) == 2
        assert 0 in ready.values()

    def hellos():
        return metrics.by_node("antehall_commands_total", type="hello")

    await eventually(lambda: hellos() == {"w-1": 1, "w-2": 1})
    started = metrics.by_node("process_start_time_seconds")
    workers[0].kill()
    await eventually(lambda: sorted(hellos().values()) == [0, 1])
    for name, count in hellos().items():
        restarted = metrics.total("process_start_time_seconds", node=name) != started[name]
        assert restarted == (count == 0)
    await players.guest(node)
    assert sum(hellos().values()) == 2
    assert node.terminate() == 0
