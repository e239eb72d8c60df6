"""Runs one node on uvicorn, from opening the store to the end of the drain."""

import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager, suppress

import structlog
import uvicorn

from antehall_engine.installed import installed
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.reports import REPORT_SECONDS
from antehall_server.garbage_collector import PASS_SECONDS, Collector
from antehall_server.http.app import create_app
from antehall_server.node import Node
from antehall_server.operations.reporter import Reporter
from antehall_server.records.database import Records
from antehall_server.records.opening import open_records
from antehall_server.sessions.gateway import Gateway
from antehall_server.settings import BACKLOG, Settings
from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable, StoreUnusable
from antehall_server.store.opening import open_store
from antehall_server.transport.http_protocol import HttpProtocol
from antehall_server.transport.uvicorn_handover import HandoverProtocol

log = structlog.get_logger()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, node: Node) -> None:
        super().__init__(config)
        self._node = node

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        with super().capture_signals():
            yield
            self._captured_signals.clear()  # A finished drain is a clean exit.

    def begin_shutdown(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        node = self._node
        log.info(
            "draining",
            sockets=len(node.gateway.sessions),
            rooms=len(node.services.local_rooms.actors),
        )
        # Uvicorn would close the sockets first, with commands still under way.
        await node.drain(self._stop_listening)
        await super().shutdown(sockets)
        log.info("drained")

    def _stop_listening(self) -> None:
        for server in self.servers:
            server.close()


async def run_node(
    node_id: str,
    settings: Settings,
    listener: socket.socket,
    announce: Callable[[list[str]], None],
    metrics: Callable[[Gateway], AbstractAsyncContextManager[object]],
) -> None:
    """Serves inside `metrics` until a signal. Raises `StoreUnusable` if it cannot start."""
    for broken in installed().broken:  # Now, so that no room waits while mods are imported.
        log.warning("a mod failed to load", mod=broken.name, cause=broken.error)
    system = ClockAndRandom()
    async with AsyncExitStack() as cleanup:
        store = await open_store(settings, system.now)
        cleanup.push_async_callback(store.close)
        try:
            if records := await open_records(settings, store.values):
                cleanup.push_async_callback(records.close)
            node = Node(node_id, settings, system, store, records)
            cleanup.push_async_callback(node.stop)
            await node.start()
        except StoreUnavailable as error:
            raise StoreUnusable(f"Cannot use {store.description}: {error}") from None
        await cleanup.enter_async_context(metrics(node.gateway))
        config = uvicorn.Config(
            create_app(node.gateway),
            http=HttpProtocol,
            ws=HandoverProtocol,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            backlog=BACKLOG,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config, node)
        reporter = Reporter(node.gateway, server.begin_shutdown)
        with suppress(StoreUnavailable):
            await reporter.report()
        node.services.tasks.every(REPORT_SECONDS, reporter.report)
        lines = await _describe(store, records)
        sessions, actors = node.gateway.sessions, node.services.local_rooms.actors
        collector = Collector(load=lambda: len(sessions) + len(actors))
        node.services.tasks.every(PASS_SECONDS, collector.collect)
        with server.capture_signals():
            announce(lines)
            await server._serve([listener])


async def _describe(store: Store, records: Records | None) -> list[str]:
    warnings = [*await store.durability_warnings(), *(records.warnings if records else ())]
    if records and records.failure:
        warnings.append(f"The database is away, so games wait to be recorded: {records.failure}")
    kept = records.description if records else "none are kept. Give --database-url to keep them."
    return [
        f"Store: {store.description}",
        *(f"Warning: {warning}" for warning in warnings),
        f"Records: {kept}",
    ]
