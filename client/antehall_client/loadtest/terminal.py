"""The live progress display, and the report as text."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from rich.table import Column, Table

from antehall_client.loadtest import summary
from antehall_client.loadtest.plan import Plan
from antehall_client.loadtest.report import Report
from antehall_client.loadtest.runner import OnSecond
from antehall_client.loadtest.stats import Stats

_SECONDS_PER_LOG_LINE = 5


@contextmanager
def live_progress(plan: Plan) -> Iterator[OnSecond]:
    """A bar on a terminal; in a log, a line now and then."""
    console, length, errors = Console(stderr=True), plan.ramp_seconds + plan.seconds, 0
    columns = BarColumn(20), TextColumn("{task.description}")
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        bar = progress.add_task("starting", total=length)

        def show(second: int, stats: Stats) -> None:
            nonlocal errors
            errors += stats.errors.total()
            line = (
                f"{second + 1}/{length} s{' (ramp-up)' if second < plan.ramp_seconds else ''}  "
                f"{stats.counts['moves']:,} moves/s  p99 {stats.reply.percentile(99):,.1f} ms  "
                f"{errors:,} errors"
            )
            progress.update(bar, completed=second + 1, description=line)
            if not console.is_terminal and (second + 1) % _SECONDS_PER_LOG_LINE == 0:
                console.print(line)

        yield show


def print_report(report: Report, *, stderr: bool = False) -> None:
    console = Console(stderr=stderr, markup=False, highlight=False)
    counts = Table(show_header=False, box=None)
    for count in summary.count_rows(report):
        counts.add_row(*count)
    levels = (Column(level, justify="right") for level in summary.LEVELS)
    latencies = Table("Milliseconds", *levels, box=None)
    for latency in summary.latency_rows(report):
        latencies.add_row(*latency)
    console.print(summary.headline(report), style="bold" if report["valid"] else "bold red")
    console.print("", counts, "", latencies)
    for warning in report["warnings"]:
        console.print(f"\n{warning}", style="yellow", soft_wrap=True)
