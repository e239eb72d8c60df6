"""How a node's metrics reach the exporter, which may be in another process.

Each node has a listening socket on loopback: it sends each caller its metrics and hangs up. It
keeps nothing between calls, so a worker can die at any moment, and its successor takes the socket.
"""

import asyncio
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Self

import msgspec
from msgspec import Struct
from prometheus_client import Metric

from antehall_server.meters import Histogram
from antehall_server.metrics.families import node_families, process_families, readiness
from antehall_server.sessions.gateway import Gateway

_LAG_PROBE_SECONDS = 0.1
_TIMEOUT_SECONDS = 2


class Family(Struct, array_like=True):
    name: str
    help: str
    type: str
    samples: list[tuple[str, dict[str, str], float]]

    @classmethod
    def of(cls, metric: Metric) -> Self:
        samples = [(sample.name, sample.labels, float(sample.value)) for sample in metric.samples]
        return cls(metric.name, metric.documentation, metric.type, samples)


def open_node_socket() -> socket.socket:
    return socket.create_server(("127.0.0.1", 0))


def read_node_socket(listener: socket.socket) -> list[Family]:
    """Blocks. Of a node that is stuck or starting, it says only that it is not ready."""
    try:
        with socket.create_connection(listener.getsockname(), _TIMEOUT_SECONDS) as call:
            data = b"".join(iter(partial(call.recv, 1 << 16), b""))
        return msgspec.msgpack.decode(data, type=list[Family])
    except (OSError, msgspec.DecodeError):
        return [Family.of(readiness(False))]


@asynccontextmanager
async def serving_metrics(listener: socket.socket, gateway: Gateway) -> AsyncIterator[None]:
    started_at = time.time()

    def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        metrics = (*node_families(gateway), *process_families(started_at))
        writer.write(msgspec.msgpack.encode([Family.of(metric) for metric in metrics]))
        writer.close()

    gateway.services.tasks.spawn(_measure_lag(gateway.services.meters.loop_lag_seconds))
    # A copy, as closing the server closes its socket, and the exporter may still need it.
    async with await asyncio.start_server(answer, sock=listener.dup()):
        yield


async def _measure_lag(lag: Histogram) -> None:
    while True:
        due = time.perf_counter() + _LAG_PROBE_SECONDS
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        lag.observe(max(0, time.perf_counter() - due))
