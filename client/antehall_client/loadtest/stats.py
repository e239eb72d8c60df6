"""What was counted and timed. Stats add up across seconds and processes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, log
from typing import Self

_STEP = 1.01
_PER_STEP = 1 / log(_STEP)
_SHORTEST_MS = 0.001


@dataclass(slots=True)
class Histogram:
    """Durations, rounded up by at most 1%, in bounded memory."""

    buckets: Counter[int] = field(default_factory=Counter)
    max_ms: float = 0

    def record(self, seconds: float, times: int = 1) -> None:
        ms = max(seconds * 1000, _SHORTEST_MS)
        self.buckets[ceil(log(ms) * _PER_STEP)] += times
        self.max_ms = max(ms, self.max_ms)

    def add(self, other: "Histogram") -> None:
        self.buckets.update(other.buckets)
        self.max_ms = max(self.max_ms, other.max_ms)

    def percentile(self, percent: float) -> float:
        """In milliseconds; 0 if nothing was recorded."""
        wanted, seen = self.buckets.total() * percent / 100, 0
        for bucket in sorted(self.buckets):
            seen += self.buckets[bucket]
            if seen >= wanted:
                return round(min(_STEP**bucket, self.max_ms), 3)
        return 0

    def summary(self) -> dict[str, float]:
        levels = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
        return {name: self.percentile(level) for name, level in levels.items()} | {
            "count": self.buckets.total()
        }


@dataclass(slots=True)
class Stats:
    counts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    disconnects: Counter[str] = field(default_factory=Counter)
    reply: Histogram = field(default_factory=Histogram)
    last_update: Histogram = field(default_factory=Histogram)
    resume: Histogram = field(default_factory=Histogram)
    next_round: Histogram = field(default_factory=Histogram)
    lag: Histogram = field(default_factory=Histogram)
    cpu_seconds: float = 0

    @classmethod
    def total(cls, history: Iterable["Stats"]) -> Self:
        total = cls()
        for stats in history:
            total.add(stats)
        return total

    def add(self, other: "Stats") -> None:
        self.counts.update(other.counts)
        self.errors.update(other.errors)
        self.disconnects.update(other.disconnects)
        self.reply.add(other.reply)
        self.last_update.add(other.last_update)
        self.resume.add(other.resume)
        self.next_round.add(other.next_round)
        self.lag.add(other.lag)
        self.cpu_seconds += other.cpu_seconds
