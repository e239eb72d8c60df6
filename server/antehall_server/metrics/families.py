"""Every metric, by name. The names and labels are a promise to dashboards and alerts."""

import mmap
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import HistogramMetricFamily, Metric

from antehall_engine.rejection import Rejected
from antehall_server.meters import Histogram, Meters
from antehall_server.protocol.codec import COMMAND_TYPES
from antehall_server.records.database import Records
from antehall_server.records.recorder import Recorder
from antehall_server.sessions.gateway import Gateway

_TYPE_LABELS: dict[type, str] = {kind: name for name, kind in COMMAND_TYPES.items()}
_TYPE_LABELS[Rejected] = "unknown"  # Malformed, or refused for its speed.


def readiness(ready: bool) -> Metric:
    return Gauge("antehall_ready", "1 while the node answers and /readyz passes.", ready)


def node_families(gateway: Gateway) -> Iterator[Metric]:
    services = gateway.services
    local_rooms, membership, meters = services.local_rooms, services.membership, services.meters
    yield readiness(gateway.unready_reason is None)
    yield Gauge("antehall_sockets", "Open WebSockets.", len(gateway.sessions))
    yield Gauge("antehall_rooms", "Rooms that the node runs.", len(local_rooms.actors))
    yield Gauge("antehall_live_nodes", "Nodes that this one sees alive.", len(membership.alive))
    yield Gauge(
        "antehall_store_nearly_full",
        "1 while new rooms are refused for want of memory in the store.",
        membership.store_nearly_full,
    )
    yield _commands(meters)
    yield _histogram(
        "antehall_move_seconds",
        "From reading a command that changes its room to sending its update.",
        meters.move_seconds,
    )
    yield _histogram("antehall_commit_seconds", "Time to store a batch.", meters.commit_seconds)
    yield _histogram("antehall_commit_batch_size", "Commits in a batch.", meters.batch_size)
    yield _histogram(
        "antehall_loop_lag_seconds", "How late the event loop runs timers.", meters.loop_lag_seconds
    )
    yield Counter("antehall_takeovers", "Rooms taken from a node that is gone.", meters.takeovers)
    yield Counter("antehall_resyncs", "Snapshots sent to mend a client's view.", meters.resyncs)
    yield Counter(
        "antehall_dropped_readers", "Sockets closed for reading too slowly.", meters.dropped_readers
    )
    yield Counter(
        "antehall_rewinds", "Times a room lost acknowledged changes.", local_rooms.rewinds
    )
    yield from _records_families(services.records, services.recorder)


def _records_families(records: Records | None, recorder: Recorder | None) -> Iterator[Metric]:
    if not (records and recorder):
        return
    yield Gauge("antehall_database_up", "0 while the records are away.", not records.failure)
    yield Counter("antehall_database_failures", "Failed transactions.", records.failure_count)
    yield Gauge("antehall_games_due", "Finished rooms that wait for the node.", recorder.due_count)
    yield Counter("antehall_games_recorded", "Games that the node wrote.", recorder.recorded_count)
    yield Counter("antehall_rooms_archived", "Rooms moved out of Redis.", recorder.archived_count)


def process_families(started_at: float) -> Iterator[Metric]:
    # Not prometheus-client's ProcessCollector: it would stall the loop to list every socket.
    yield Gauge("process_start_time_seconds", "When the node started, in Unix time.", started_at)
    yield Counter("process_cpu_seconds", "User and system CPU time.", time.process_time())
    with suppress(FileNotFoundError):  # Only Linux has it.
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        yield Gauge("process_resident_memory_bytes", "Resident memory.", pages * mmap.PAGESIZE)


def _commands(meters: Meters) -> Metric:
    family = Counter("antehall_commands", "Commands answered.", labels=["type", "outcome"])
    # Starting at zero lets Prometheus see the first of each as an increase.
    counts = {(kind, None): 0 for kind in COMMAND_TYPES.values()} | meters.commands
    for (kind, code), count in counts.items():
        if kind in _TYPE_LABELS:
            family.add_metric([_TYPE_LABELS[kind], str(code or "ok")], count)
    return family


def _histogram(name: str, help: str, histogram: Histogram) -> Metric:
    bounds = [*(str(float(bound)) for bound in histogram.bounds), "+Inf"]
    buckets = list(zip(bounds, accumulate(histogram.counts), strict=True))
    return HistogramMetricFamily(name, help, buckets, histogram.total)
