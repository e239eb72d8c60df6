import uuid
from contextlib import ExitStack

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.players import Players  # noqa: E402
from tests.support.postgres import PostgresServer  # noqa: E402
from tests.support.processes import RedisServer, Server  # noqa: E402
from tests.support.topologies import Cluster  # noqa: E402

# The same examples on every run, and no verdicts that depend on the machine's speed.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    """For tests that do Redis no harm. Each uses a key prefix of its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def shared_postgres():
    """For tests that do PostgreSQL no harm. Each makes a database of its own."""
    with PostgresServer() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty records database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/records.db"
    return request.getfixturevalue("shared_postgres").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory, shared_redis):
    """A node on Redis with records, without rate limits, for tests that do it no harm."""
    database = f"sqlite:///{tmp_path_factory.mktemp('records')}/records.db"
    flags = ["--redis-url", shared_redis.url, "--database-url", database, "--no-rate-limits"]
    with Server(tmp_path_factory.mktemp("node"), *flags) as node:
        yield node
        node.assert_no_bugs_logged()


@pytest.fixture
def running():
    """Starts a process, and kills it after the test."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def start_server(tmp_path, running):
    started = []

    def start(*flags, **options):
        started.append(running(Server(tmp_path, *flags, **options)))
        return started[-1]

    yield start
    for node in started:
        node.assert_no_bugs_logged()


@pytest.fixture
def redis_flags(shared_redis):
    return ["--redis-url", shared_redis.url, "--key-prefix", f"{uuid.uuid4().hex}:"]


@pytest.fixture(params=["sqlite", "redis"])
def store_flags(request):
    return request.getfixturevalue("redis_flags") if request.param == "redis" else []


@pytest.fixture
async def players():
    made = Players()
    yield made
    await made.close()
