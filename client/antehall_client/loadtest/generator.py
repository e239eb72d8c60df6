"""One generator process: runs its groups, watches its own lag, and reports every second."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic, process_time

from antehall_client.loadtest.context import LoadContext
from antehall_client.loadtest.group import Group
from antehall_client.loadtest.plan import GroupPlan, Plan
from antehall_client.loadtest.stats import Stats

# On top of the command timeout, for the last audits.
CLOSING_SECONDS = 2

_TICKS_PER_SECOND = 50


def main(plan: Plan, groups: Sequence[GroupPlan], pipe: Connection) -> None:
    """Sends None when ready and waits for the start; then each second's stats, and the last."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _allow_many_sockets()
    # Few, since a collection pauses every player here and would pass for the server's latency.
    gc.set_threshold(50_000)
    with suppress(EOFError, BrokenPipeError), asyncio.Runner(loop_factory=_new_loop) as runner:
        pipe.send(None)
        pipe.recv()
        runner.run(_generate(LoadContext(plan), groups, pipe.send))


async def _generate(
    context: LoadContext, groups: Sequence[GroupPlan], send: Callable[[Stats], None]
) -> None:
    tasks = [asyncio.create_task(Group(context, group).run()) for group in groups]
    await _report_each_second(context, send)
    finished, stuck = await asyncio.wait(tasks, timeout=context.plan.timeout + CLOSING_SECONDS)
    for task in finished:
        task.result()
    if stuck:
        context.stats.errors["UNAUDITED"] += len(stuck)
    send(context.stats)


async def _report_each_second(context: LoadContext, send: Callable[[Stats], None]) -> None:
    cpu_before = process_time()
    for second in range(context.plan.ramp_seconds + context.plan.seconds):
        for tick in range(1, _TICKS_PER_SECOND + 1):
            due = context.starts_at + second + tick / _TICKS_PER_SECOND
            await context.sleep_until(due)
            context.stats.lag.record(monotonic() - due)
        stats, context.stats, cpu = context.stats, Stats(), process_time()
        stats.cpu_seconds, cpu_before = cpu - cpu_before, cpu
        send(stats)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _allow_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2**20 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
