"""Results go to standard output as Markdown, and progress to standard error."""

import platform
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from bench.processes import OTHER_CORES, SERVER_CORES
from bench.testbed import Figures

Samples = Sequence[Figures]

MOVE_COLUMNS = {
    "moves_per_second": "Moves/s",
    "server_us": "Server µs/move",
    "redis_us": "Redis µs/move",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "server_busy": "Server % of core",
    "driver_busy": "Driver % of core",
}
PACED_COLUMNS = MOVE_COLUMNS | {"lag_ms": "Driver lag p99 ms"}
MEMORY_COLUMNS = {"kb": "Server KB", "redis_kb": "Redis KB"}

_WITH_SPREAD = ("server_us", "p99_ms", "kb", "spectator_us")
_BUSIEST_DRIVER = 90
_LONGEST_LAG_MS = 10

_console = Console(width=200, markup=False, highlight=False)


class Target(NamedTuple):
    name: str
    measured: float
    at_most: float


def middle(samples: Samples, key: str) -> float:
    return median(figures[key] for figures in samples)


def ratio(ours: Samples, theirs: Samples, key: str) -> float:
    base = middle(theirs, key)
    return middle(ours, key) / base if base > 0 else inf


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_machine() -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{model[1] if model else platform.machine()}, Python {platform.python_version()}. "
        f"Servers on core {SERVER_CORES[0]}; Redis and players on {OTHER_CORES}."
    )
    if OTHER_CORES == SERVER_CORES:
        print("Warning: with one core, the players take time from the server.")


def print_figures(title: str, rows: Mapping[str, Samples], columns: Mapping[str, str]) -> None:
    """Medians, with the range of those figures that decide a target."""
    cells = ([name, *(_cell(samples, key) for key in columns)] for name, samples in rows.items())
    print_table(title, ["", *columns.values()], cells)
    for name, samples in rows.items():
        if "lag_ms" in columns and middle(samples, "lag_ms") > _LONGEST_LAG_MS:
            print(f"Warning: the driver ran late for {name}, so its latency is not the server's.")
        if "driver_busy" in columns and middle(samples, "driver_busy") > _BUSIEST_DRIVER:
            print(f"Warning: the driver was the limit for {name}; only CPU per move is sound.")


def print_targets(targets: Iterable[Target]) -> None:
    rows = [
        [name, f"{measured:.2f}", f"{at_most:g}", "met" if measured <= at_most else "MISSED"]
        for name, measured, at_most in targets
    ]
    if rows:
        print_table("Targets", ["", "Measured", "At most", ""], rows)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*header, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    _console.print(f"\n{title}", table)


def _cell(samples: Samples, key: str) -> str:
    values = [figures[key] for figures in samples]
    text = _number(median(values))
    if key in _WITH_SPREAD and len(values) > 1:
        text += f" ({_number(min(values))} to {_number(max(values))})"
    return text


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"
