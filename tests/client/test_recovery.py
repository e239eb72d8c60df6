"""Both clients pass the scenarios of recovery.toml."""

import asyncio

import pytest

from tests.client.proxy import Proxy
from tests.client.runners import JavaScriptRunner, PythonRunner
from tests.client.scenario import DATA, Scenario
from tests.support.processes import RedisServer, Server

# Each client has a queue to itself, so that the two are not matched with each other.
MATCH_MODES = {PythonRunner: "classic", JavaScriptRunner: "versus"}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """A node with rate limits, and its Redis. A scenario that stops either starts it again."""
    directory = tmp_path_factory.mktemp("recovery")
    with RedisServer(directory) as redis:
        with Server(directory, "--redis-url", redis.url, "--commands-per-second", 10) as node:
            yield node, redis
        node.assert_no_bugs_logged()


@pytest.fixture
def node_and_store(request, scenario):
    if scenario.get("own_server"):
        return request.getfixturevalue("own_server")
    return request.getfixturevalue("server"), request.getfixturevalue("shared_redis")


def lanes_of(scenario):
    """The lanes run side by side, since a scenario mostly waits. Each plays its cases in turn."""
    variants = scenario.get("each", [{}])
    by_client = [[(runner, values) for values in variants] for runner in MATCH_MODES]
    cases = [case for lane in by_client for case in lane]
    if scenario.get("own_server"):
        return [cases]
    return by_client if scenario.get("queues") else [[case] for case in cases]


@pytest.mark.parametrize("scenario", DATA["scenario"], ids=lambda scenario: scenario["name"])
async def test_recovery(scenario, node_and_store, players):
    node, store = node_and_store

    async def play(lane):
        for runner, values in lane:
            async with Proxy(node.port) as proxy, runner() as client:
                values = values | {"mode": MATCH_MODES[runner]}
                await Scenario(client, proxy, node, store, players).play(scenario, values)

    async with asyncio.TaskGroup() as group:
        for lane in lanes_of(scenario):
            group.create_task(play(lane))
