"""Serves `/metrics` for all the nodes of one `antehall serve`, from threads of its own.

Each node keeps its own series, told apart by the label `node`. A sum would fall when one worker
restarts, and Prometheus would take what is left of it for new counts.
"""

import socket
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.registry import Collector

from antehall_server.metrics.node_socket import read_node_socket


class _Nodes(Collector):
    def __init__(self, node_sockets: Mapping[str, socket.socket]) -> None:
        self._node_sockets = node_sockets

    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        # Side by side, so that stuck workers do not add up to Prometheus's timeout.
        with ThreadPoolExecutor(len(self._node_sockets)) as threads:
            readings = threads.map(read_node_socket, self._node_sockets.values())
        for node_id, families in zip(self._node_sockets, readings, strict=True):
            for family in families:
                if family.name not in merged:
                    merged[family.name] = Metric(family.name, family.help, family.type)
                for name, labels, value in family.samples:
                    merged[family.name].add_sample(name, {"node": node_id, **labels}, value)
        return merged.values()


def export(host: str, port: int, node_sockets: Mapping[str, socket.socket]) -> socket.socket:
    """Serves until the process ends, and returns its socket. `node_sockets` is by node id."""
    registry = CollectorRegistry()
    registry.register(_Nodes(node_sockets))
    server, _ = start_http_server(port, host, registry)
    return server.socket
