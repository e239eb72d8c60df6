"""Stores a node's report for the operator's commands, and looks for an order to drain."""

import time
from collections.abc import Callable
from importlib.metadata import version

import msgspec
import structlog

from antehall_server.cluster.reports import NodeReport, drain_key, report_key
from antehall_server.sessions.gateway import Gateway

_REPORT_TTL = 30

log = structlog.get_logger()


class Reporter:
    def __init__(self, gateway: Gateway, drain: Callable[[], None]) -> None:
        self._gateway, self._drain = gateway, drain
        self._release, self._started_at = version("antehall"), gateway.services.now()
        self._ordered = False
        self._last = self._meters()

    async def report(self) -> None:
        store, process = self._gateway.services.store, self._gateway.services.membership.process
        if not self._ordered and await store.values.get(drain_key(process)):
            log.info("draining on an operator's order")
            self._ordered = True
            self._drain()
        await store.values.put(
            report_key(process), msgspec.json.encode(self._measure()), _REPORT_TTL
        )

    def _meters(self) -> tuple[float, float, float]:
        return time.monotonic(), time.process_time(), self._gateway.services.meters.batch_size.total

    def _measure(self) -> NodeReport:
        last, self._last = self._last, self._meters()
        seconds, cpu, commits = (new - old for new, old in zip(self._last, last, strict=True))
        seconds, local_rooms = max(seconds, 1), self._gateway.services.local_rooms
        return NodeReport(
            self._release,
            self._started_at,
            self._gateway.unready_reason,
            len(self._gateway.sessions),
            len(local_rooms.actors),
            round(commits / seconds, 1),
            round(100 * cpu / seconds, 1),
            local_rooms.rewinds,
        )
