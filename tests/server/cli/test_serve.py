"""What `antehall serve` says when it starts, and when it cannot."""

import socket
import sqlite3

import pytest

from tests.support.processes import antehall, free_port, get


def refusal(*flags, **options):
    result = antehall("serve", "--port", 0, *flags, **options)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
    return result.stderr


def test_start_up_names_the_address_the_store_and_the_dangers(server, shared_redis):
    assert server.output.splitlines()[:3] == [
        f"Antehall is at {server.http}",
        f"Store: Redis at {shared_redis.url}",
        "Warning: Redis will lose recent moves if it crashes. Set appendonly yes.",
    ]


def test_a_taken_port(server):
    assert f"127.0.0.1:{server.port}: Address already in use" in refusal("--port", server.port)


def test_a_second_server_on_one_data_directory(start_server, tmp_path):
    first = start_server("--data-dir", tmp_path / "my data")
    assert "Another Antehall server is using" in refusal("--data-dir", tmp_path / "my data")
    assert first.get("/readyz")[0] == 200


def test_a_newer_database_is_refused_by_its_format(tmp_path):
    with sqlite3.connect(tmp_path / "antehall.sqlite3") as db:
        db.execute("PRAGMA user_version = 7")
    assert "has format 7" in refusal("--data-dir", tmp_path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:sesame@127.0.0.1:{closed}", "Cannot reach Redis at redis://127.0.0.1:"),
        ("redis://nobody:sesame@127.0.0.1:{open}", "invalid username-password pair"),
        ("redis://:open/sesame@127.0.0.1:{open}", "percent-encode"),
        ("redis://127.0.0.1:{open}?sesame_seeds=1", "unknown option"),
        ("redis+sentinel://:sesame@127.0.0.1:{closed}/games", "Cannot reach Redis"),
        ("redis+cluster://:sesame@127.0.0.1:{closed}", "Cannot reach Redis"),
        ("127.0.0.1:{open}", "not valid"),
    ],
)
def test_a_bad_redis_url_is_one_line_without_the_password(shared_redis, url, cause):
    message = refusal("--redis-url", url.format(closed=free_port(), open=shared_redis.port))
    assert cause in message
    assert "sesame" not in message.replace("sesame_seeds", "")


def test_workers_need_redis(tmp_path):
    assert "--redis-url" in refusal("--workers", 2, cwd=tmp_path)


def test_a_mistyped_proxy_is_named(tmp_path):
    assert "'10.0.0.x'" in refusal("--trusted-proxies", "::1, 10.0.0.x", cwd=tmp_path)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return socket.has_dualstack_ipv6()


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6")
async def test_the_ipv6_wildcard_serves_both_versions_and_knows_its_ipv4_proxy(
    start_server, players
):
    node = start_server(
        "--host", "::", "--trusted-proxies", "127.0.0.1", "--sockets-per-address", 1
    )
    for host in ("127.0.0.1", "[::1]"):
        assert get(f"http://{host}:{node.port}/readyz")[0] == 200
    assert "other IPv4 and IPv6 addresses" in node.output
    # Counted as the proxy's own, the second socket would be over the cap.
    for client in ("192.0.2.1", "192.0.2.2"):
        await players.guest(node, additional_headers={"X-Forwarded-For": client})
