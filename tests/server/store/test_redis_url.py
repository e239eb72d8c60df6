import uuid

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store.errors import StoreUnusable
from antehall_server.store.opening import open_store
from antehall_server.store.redis.url import parse_redis_url


@pytest.mark.parametrize("topology", ["redis", "cluster"])
@pytest.mark.parametrize(
    "query",
    [
        "ssl=false",
        "ssl=0&ssl_cert_reqs=CERT_NONE&ssl_check_hostname=False",
        "decode_responses=True&encoding=utf-16&protocol=3&retry_on_timeout=yes",
        "socket_timeout=7.5&socket_connect_timeout=9&socket_keepalive=on&socket_read_size=4096",
        "db=0&client_name=games&max_connections=20&health_check_interval=30&password=&",
    ],
)
async def test_options_that_are_understood(request, topology, query):
    url = f"{request.getfixturevalue(f'shared_{topology}').url}?{query}"
    store = await open_store(
        Settings(redis_url=url, key_prefix=uuid.uuid4().hex), ClockAndRandom().now
    )
    await store.public_rooms.add("ROOM", 7)
    assert await store.public_rooms.newest(0, 5) == [("ROOM", 7)]
    await store.close()


@pytest.mark.parametrize(
    ("url", "options"),
    [
        (
            "redis://u%40:p%2F@host/3?ssl=TRUE",
            {"username": "u@", "password": "p/", "db": 3, "ssl": True},
        ),
        ("redis://host/3?db=4&password=a%2520", {"db": 4, "password": "a%20"}),
        ("unix://:p@/a%20b?db=2", {"password": "p", "db": 2, "unix_socket_path": "/a b"}),
    ],
)
def test_what_a_url_means(url, options):
    assert parse_redis_url(url).options == options


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("redis://host?ssl=sesame", "ssl must be true or false"),
        ("rediss://host?ssl=false", "for none with ssl=false"),
        ("unix:///socket?ssl=true", "has no TLS"),
        ("redis://host?ssl_cert_reqs=required", "ssl_cert_reqs, but no TLS"),
        ("rediss://host?ssl_cert_reqs=sesame", "none, optional or required"),
        ("rediss://host?ssl_ca_certs=/sesame.pem", "ssl_ca_certs must be a path that exists"),
        ("rediss://host?ssl_min_version=1", "772"),
        ("redis://host?socket_timeout=nan", "socket_timeout must be seconds"),
        ("redis://host?db=1&db=2", "db two values"),
        ("redis://host?retry=3", "unknown option: retry"),
        ("redis+cluster://host?read_from_replicas=true", "unknown option: read_from_replicas"),
        ("redis://host?password=open&sesame=1", "unknown option"),
        ("redis://:12?sesame=1@host", "unknown option"),
        ("redis://host?password=open&sesame", "not valid"),
    ],
)
def test_options_that_are_refused(url, complaint):
    with pytest.raises(StoreUnusable, match=complaint) as refusal:
        parse_redis_url(url)
    assert "sesame" not in str(refusal.value)
