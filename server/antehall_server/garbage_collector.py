"""Keeps the cycle collector's pauses short.

A pass stops the node for as long as it takes to walk its objects, which for 10,000 players is half
a second. So a pass walks only what is new, and then freezes it, which hides it from later passes.
Reference counts still free frozen objects, unless they are part of a cycle. Rooms, sockets and
requests leave no cycle behind. In case something else does, a full pass runs once the memory for
each socket and room has doubled.
"""

import gc
import sys
from collections.abc import Callable
from time import perf_counter

import structlog

PASS_SECONDS = 0.1

# Python starts a pass of its own if this many objects pile up between two of ours.
_BURST_IN_OBJECTS = 50_000
# An empty node holds about as much memory as this many sockets and rooms add to it.
_EMPTY_NODE_LOAD = 2000
_GROWTH_FOR_FULL_PASS = 2
_PASSES_PER_MEMORY_CHECK = 100

log = structlog.get_logger()


def configure_collector() -> None:
    """Call it once everything is imported."""
    _collect_and_freeze()
    gc.set_threshold(_BURST_IN_OBJECTS)


class Collector:
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the node's sockets and rooms."""
        configure_collector()
        self._load = load
        self._passes = 0
        self._usual_blocks = self._blocks_per_load()

    async def collect(self) -> None:
        """Call it every `PASS_SECONDS`."""
        _collect_and_freeze()
        self._passes += 1
        if self._passes % _PASSES_PER_MEMORY_CHECK == 0:
            self.collect_all_if_grown()

    def collect_all_if_grown(self) -> None:
        if self._blocks_per_load() > _GROWTH_FOR_FULL_PASS * self._usual_blocks:
            started_at = perf_counter()
            gc.unfreeze()
            freed = _collect_and_freeze()
            self._usual_blocks = self._blocks_per_load()
            seconds = round(perf_counter() - started_at, 3)
            log.info("made a full garbage collection", freed=freed, seconds=seconds)

    def _blocks_per_load(self) -> float:
        return sys.getallocatedblocks() / (_EMPTY_NODE_LOAD + self._load())


def _collect_and_freeze() -> int:
    freed = gc.collect()
    gc.freeze()
    return freed
