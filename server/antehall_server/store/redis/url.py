"""Reads `--redis-url`: one server, a Sentinel group or a cluster."""

from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import SplitResult, unquote, urlsplit

from antehall_server.store.errors import StoreUnusable
from antehall_server.store.redis.options import read_options

_EXAMPLES = (
    "redis://HOST:6379/0, redis+sentinel://HOST:26379,HOST:26379/NAME or "
    "redis+cluster://HOST:6379,HOST:6379 (rediss for TLS)"
)


@dataclass(frozen=True, slots=True)
class RedisUrl:
    topology: Literal["", "sentinel", "cluster"]
    tls: bool
    addresses: list[tuple[str, int]]
    service: str  # The name that the sentinels know the master by.
    shown: str  # Without credentials or options.
    options: dict[str, Any] = field(repr=False)  # Keyword arguments of redis-py's clients.


def parse_redis_url(url: str) -> RedisUrl:
    try:
        return _parse(url.strip())
    except ValueError:
        # Neither the URL nor the parser's complaint is shown: either may hold the password.
        raise StoreUnusable(
            f"--redis-url is not valid. Write {_EXAMPLES}, and percent-encode any password."
        ) from None


def _parse(url: str) -> RedisUrl:
    parts = urlsplit(url)
    if parts.scheme == "unix":
        options = _options(parts, tls=False) | {"unix_socket_path": unquote(parts.path)}
        if options.get("ssl"):
            raise StoreUnusable("--redis-url names a Unix socket, which has no TLS. Remove ssl.")
        return RedisUrl("", False, [("", 0)], "", f"unix://{parts.path}", options)
    scheme, _, topology = parts.scheme.partition("+")
    known = scheme in ("redis", "rediss") and topology in ("", "sentinel", "cluster")
    if not known or "@" in parts.path or parts.fragment:
        raise ValueError
    hosts = parts.netloc.rpartition("@")[2]
    default_port = 26379 if topology == "sentinel" else 6379
    split_hosts = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    addresses = [(host.hostname or "localhost", host.port or default_port) for host in split_hosts]
    service, db = "", parts.path.strip("/")
    if topology == "sentinel":
        service, _, db = db.partition("/")
    if (topology == "sentinel" and not service) or (not topology and len(addresses) > 1):
        raise ValueError
    options = {"db": int(db or 0)} | _options(parts, tls=scheme == "rediss")
    shown = f"{parts.scheme}://{hosts}{parts.path}"
    return RedisUrl(topology, scheme == "rediss", addresses, unquote(service), shown, options)  # type: ignore[arg-type]


def _options(parts: SplitResult, *, tls: bool) -> dict[str, Any]:
    login = {"username": parts.username, "password": parts.password}
    given = {name: unquote(value) for name, value in login.items() if value}
    return read_options(parts.query, tls=tls) | given
