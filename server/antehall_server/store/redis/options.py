"""The options after the `?` of `--redis-url`, as keyword arguments of redis-py's clients."""

import math
import re
import ssl
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from redis.asyncio.connection import parse_ssl_verify_flags

from antehall_server.store.errors import StoreUnusable

_YES, _NO = ("1", "t", "true", "y", "yes", "on"), ("0", "f", "false", "n", "no", "off")


class _Kind(NamedTuple):
    wanted: str
    read: Callable[[str], Any]  # Raises ValueError.


def _kind(wanted: str, read: Callable[[str], Any], is_valid: Callable[[Any], bool]) -> _Kind:
    def read_valid(text: str) -> Any:
        if not is_valid(value := read(text)):
            raise ValueError
        return value

    return _Kind(wanted, read_valid)


_TEXT = _Kind("text", str)
_SWITCH = _Kind("true or false", lambda text: (*_YES, *_NO).index(text.lower()) < len(_YES))
_SECONDS = _kind("seconds, above 0", float, lambda seconds: 0 < seconds < math.inf)
_NUMBER = _kind("a whole number", int, lambda number: number >= 0)
_SIZE = _kind("a whole number above 0", int, lambda number: number > 0)
_PATH = _kind("a path that exists", str, lambda path: Path(path).exists())
_FLAGS = _Kind("names of ssl.VerifyFlags", parse_ssl_verify_flags)

_OPTIONS = {
    "db": _NUMBER,
    "username": _TEXT,
    "password": _TEXT,
    "sentinel_username": _TEXT,
    "sentinel_password": _TEXT,
    "client_name": _TEXT,
    "socket_timeout": _SECONDS,
    "socket_connect_timeout": _SECONDS,
    "socket_keepalive": _SWITCH,
    "socket_read_size": _SIZE,
    "health_check_interval": _NUMBER,
    "max_connections": _NUMBER,
    "ssl": _SWITCH,
    "ssl_ca_certs": _PATH,
    "ssl_ca_path": _PATH,
    "ssl_ca_data": _TEXT,
    "ssl_certfile": _PATH,
    "ssl_keyfile": _PATH,
    "ssl_password": _TEXT,
    "ssl_ciphers": _TEXT,
    "ssl_check_hostname": _SWITCH,
    "ssl_cert_reqs": _kind(
        "none, optional or required",
        lambda text: text.lower().removeprefix("cert_"),
        ("none", "optional", "required").__contains__,
    ),
    "ssl_min_version": _Kind("771 (TLS 1.2) or 772 (1.3)", lambda text: ssl.TLSVersion(int(text))),
    "ssl_include_verify_flags": _FLAGS,
    "ssl_exclude_verify_flags": _FLAGS,
}
# How another program that shares the URL talks to Redis. Antehall settles these for itself.
_WITHOUT_EFFECT = {
    *("decode_responses", "encoding", "encoding_errors", "protocol", "legacy_responses"),
    *("retry_on_timeout", "retry_on_error", "single_connection_client", "lib_name", "lib_version"),
}


def read_options(query: str, *, tls: bool) -> dict[str, Any]:
    """No message shows a value, or anything else that could be part of a password."""
    options: dict[str, Any] = {}
    for name, text in parse_qsl(query.strip("&"), strict_parsing=True):
        if name in _WITHOUT_EFFECT:
            continue
        if name not in _OPTIONS:
            if "@" in query or "password=" in query or not re.fullmatch(r"\w+", name):
                name = "(not shown, as it could be part of a password)"
            known = ", ".join(_OPTIONS)
            raise StoreUnusable(f"--redis-url has an unknown option: {name}. It takes {known}.")
        try:
            value = _OPTIONS[name].read(text)
        except (ValueError, OSError):
            raise StoreUnusable(f"--redis-url: {name} must be {_OPTIONS[name].wanted}.") from None
        if options.setdefault(name, value) != value:
            raise StoreUnusable(f"--redis-url gives {name} two values.")
    _check_tls(options, tls)
    return options


def _check_tls(options: dict[str, Any], tls: bool) -> None:
    if tls and options.get("ssl") is False:
        raise StoreUnusable("--redis-url asks for TLS with rediss, and for none with ssl=false.")
    if not tls and "ssl" not in options:
        for name, value in options.items():
            if name.startswith("ssl_") and value not in (False, "none"):
                raise StoreUnusable(f"--redis-url has {name}, but no TLS. Begin it with rediss.")
