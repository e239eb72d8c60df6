"""Runs a plan: checks it against the server, starts the generators and gathers their stats."""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from time import monotonic

from antehall_client.client import Client
from antehall_client.errors import Unreachable
from antehall_client.loadtest import generator
from antehall_client.loadtest.plan import GroupPlan, Plan, form_groups
from antehall_client.loadtest.report import Report, build_report
from antehall_client.loadtest.stats import Stats

# How long a generator may take to start, or to close beyond its own deadline.
_GRACE_SECONDS = 30

OnSecond = Callable[[int, Stats], None]


def run(plan: Plan, on_second: OnSecond | None = None) -> Report:
    """Blocks until the test is over. Raises if the server cannot host the plan at all."""
    groups, warnings = asyncio.run(_check_plan(plan))
    processes = min(plan.processes, len(groups))
    history: list[list[Stats]] = [[] for _ in range(processes)]
    with _generators(plan, [groups[n::processes] for n in range(processes)]) as pipes:
        try:
            _gather(plan, dict(zip(pipes, history, strict=True)), on_second)
        except KeyboardInterrupt:
            warnings.append("The test was interrupted.")
    return build_report(plan, history, warnings)


async def _check_plan(plan: Plan) -> tuple[list[GroupPlan], list[str]]:
    """Makes one room, so that the server itself judges the mode and its options."""
    failures = []
    for url in plan.urls:
        try:
            await (await Client(url, timeout=plan.timeout).connect()).close()
        except Unreachable as error:
            failures.append(str(error))
    if len(failures) == len(plan.urls):
        raise Unreachable(" ".join(failures))
    async with Client(plan.urls, timeout=plan.timeout) as probe:
        await probe.command("createRoom", mode=plan.mode, options=plan.room_options)
        seats, can_play_alone = probe.view["options"]["seats"], "startGame" in probe.you["legal"]
        await probe.leave_room()
        if plan.tournament:
            trial = await probe.tournaments.create("Trial", plan.mode, **plan.tournament_settings)
            await probe.tournaments.end(trial)
    return form_groups(plan, seats, can_play_alone), failures


@contextmanager
def _generators(plan: Plan, shares: Sequence[Sequence[GroupPlan]]) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    try:
        for groups in shares:
            ours, theirs = context.Pipe()
            process = context.Process(target=generator.main, args=(plan, groups, theirs))
            process.start()
            theirs.close()
            pipes.append(ours)
            processes.append(process)
        yield pipes
    finally:
        for process in processes:
            process.kill()
            process.join()


def _gather(plan: Plan, history: dict[Connection, list[Stats]], on_second: OnSecond | None) -> None:
    for pipe in history:
        if not pipe.poll(_GRACE_SECONDS):
            return
        pipe.recv()
    for pipe in history:
        pipe.send(None)
    length = plan.ramp_seconds + plan.seconds
    deadline = monotonic() + length + plan.timeout + generator.CLOSING_SECONDS + _GRACE_SECONDS
    running, shown = set(history), 0
    while running and (ready := wait(running, max(0, deadline - monotonic()))):
        for pipe in running.intersection(ready):
            try:
                history[pipe].append(pipe.recv())
            except EOFError:
                running.remove(pipe)
        while on_second and shown < min(length, *map(len, history.values())):
            on_second(shown, Stats.total(seconds[shown] for seconds in history.values()))
            shown += 1
