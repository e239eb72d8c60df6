"""`antehall serve`. It imports the server late, so that other commands start without it."""

import asyncio
import os
import socket
import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_network
from typing import Any, NoReturn

from antehall_server.cli.errors import fail
from antehall_server.cli.flags import SETTINGS, set_signature, setting_parameter
from antehall_server.cli.workers import supervise
from antehall_server.logs import configure_logs
from antehall_server.settings import BACKLOG, Settings
from antehall_server.store.errors import StoreUnusable


def serve(**flags: Any) -> None:
    """Run the game server."""
    from antehall_server.metrics.node_socket import open_node_socket

    settings = Settings(**flags)
    if not settings.redis_url and (settings.workers > 1 or settings.wait_replicas):
        fail("--workers and --wait-replicas need --redis-url: SQLite serves one node.")
    settings = replace(
        settings,
        base_path=_base_path(settings.base_path),
        trusted_proxies=_proxy_networks(settings.trusted_proxies),
    )
    _allow_many_sockets()
    listener = _listen(settings.host, settings.port)
    node_id = settings.node_id or f"{socket.gethostname()}:{listener.getsockname()[1]}"
    numbered = [f"{node_id}-{number}" for number in range(1, settings.workers + 1)]
    node_ids = numbered if settings.workers > 1 else [node_id]
    front_page = _address(listener, settings.base_path and f"{settings.base_path}/")
    banner, node_sockets = [f"Antehall is at {front_page}"], {}
    if settings.metrics_port is not None:
        node_sockets = {name: open_node_socket() for name in node_ids}
        exporter = _export(settings.metrics_host, settings.metrics_port, node_sockets)
        banner.append(f"Metrics are at {_address(exporter, '/metrics')}")
    jobs = [
        partial(_run, settings, listener, name, node_sockets.get(name), [] if index else banner)
        for index, name in enumerate(node_ids)
    ]
    if settings.workers == 1:
        jobs[0]()
    else:
        supervise(node_id, jobs, on_stopping=listener.close)


set_signature(serve, [setting_parameter(name) for name in SETTINGS])


def _run(
    settings: Settings,
    listener: socket.socket,
    node_id: str,
    node_socket: socket.socket | None,
    banner: list[str],
) -> None:
    from antehall_server.metrics.node_socket import serving_metrics
    from antehall_server.server import run_node

    def announce(lines: list[str]) -> None:
        if banner:
            print(*banner, *lines, sep="\n", flush=True)

    configure_logs(node_id)
    metrics = partial(serving_metrics, node_socket) if node_socket else nullcontext
    try:
        with asyncio.Runner(loop_factory=_new_event_loop) as runner:
            runner.run(run_node(node_id, settings, listener, announce, metrics))
    except StoreUnusable as error:
        fail(str(error))


def _base_path(typed: str) -> str:
    from antehall_server.http.base_path import parse_base_path

    try:
        return parse_base_path(typed)
    except ValueError as error:
        fail(f"--base-path takes a path, as in /games/antehall: {error}")


def _proxy_networks(listed: str) -> str:
    if listed == "*":
        return listed
    try:
        # Uvicorn would take a mistyped one for a name, and never match it.
        networks = [ip_network(part.strip()) for part in listed.split(",") if part.strip()]
    except ValueError as error:
        fail(f"--trusted-proxies takes addresses or networks, as in 10.0.0.0/8, or *: {error}.")
    # A socket that serves both versions reports an IPv4 peer as ::ffff:10.0.0.1.
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return ",".join([*map(str, networks), *mapped])


def _new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host.strip("[]"), port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=BACKLOG,
            dualstack_ipv6=":" in host and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        _cannot_listen(host, port, error, "--port or --host")


def _export(host: str, port: int, node_sockets: dict[str, socket.socket]) -> socket.socket:
    from antehall_server.metrics.exporter import export

    try:
        return export(host.strip("[]"), port, node_sockets)
    except OSError as error:
        _cannot_listen(host, port, error, "--metrics-port or --metrics-host")


def _cannot_listen(host: str, port: int, error: OSError, flags: str) -> NoReturn:
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
    fail(f"Cannot listen on {host}:{port}: {cause}. Choose another {flags}.")


def _address(listener: socket.socket, path: str = "") -> str:
    host, port = listener.getsockname()[:2]
    if host == "0.0.0.0":
        return f"http://localhost:{port}{path} (and at this machine's other IPv4 addresses)"
    if host == "::":
        only_ipv6 = listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
        versions = "IPv6" if only_ipv6 else "IPv4 and IPv6"
        return f"http://localhost:{port}{path} (and at this machine's other {versions} addresses)"
    return f"http://[{host}]:{port}{path}" if ":" in host else f"http://{host}:{port}{path}"


def _allow_many_sockets() -> None:
    # The usual soft limit of 1,024 open files would cap the players.
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2**20 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
