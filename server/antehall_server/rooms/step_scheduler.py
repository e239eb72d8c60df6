"""Lets all the rooms that have requests take each step together.

A request runs through more code than the processor's fastest caches hold. So at the end of each
turn of the loop, every room first decides, then every room encodes its commit, and so on. Each step
is then loaded once and not once for each request, and work of one kind goes in a row for the same
reason. With one request, nothing waits.
"""

import asyncio
from collections.abc import Hashable
from itertools import chain

from antehall_engine.bots.work import Work

_DONE = True


class StepScheduler:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, list[Work[None]]] = {}

    def add(self, work: Work[None], kind: Hashable) -> None:
        """`work` yields between its steps, and must not raise. Nothing else runs until it ends."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._run)
        self._waiting.setdefault(kind, []).append(work)

    def _run(self) -> None:
        running, self._waiting = [*chain(*self._waiting.values())], {}
        while running:
            running = [work for work in running if not next(work, _DONE)]
