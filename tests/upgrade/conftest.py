"""The first release and today's, side by side."""

import sys

import pytest

from bench import first_release
from tests.upgrade.releases import Release


@pytest.fixture(scope="session")
def old(tmp_path_factory):
    return Release("old", first_release.install(tmp_path_factory.mktemp("first-release")))


@pytest.fixture(scope="session")
def new():
    return Release("new", sys.executable)


@pytest.fixture(params=["old-first", "new-first"])
def releases(request, old, new):
    return (old, new) if request.param == "old-first" else (new, old)


@pytest.fixture
def start(tmp_path):
    """Starts a node of each of these releases."""
    started = []

    def start(flags, *releases):
        nodes = [release.node(tmp_path, *flags).spawn() for release in releases]
        started.extend(nodes)
        return [node.wait_until_ready() for node in nodes]

    yield start
    for node in started:
        node.kill()
    for node in started:
        node.assert_no_bugs_logged()


@pytest.fixture
def stored(shared_redis, redis_flags):
    """Reads a field of a room in Redis."""
    return lambda code, name: shared_redis.client.hget(f"{redis_flags[-1]}room:{{{code}}}", name)
