"""The result of a load test as plain data, and the verdicts on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from antehall_client.loadtest.context import TOO_MANY_SOCKETS
from antehall_client.loadtest.plan import Plan
from antehall_client.loadtest.stats import Stats

Report = dict[str, Any]

_BUSIEST_CPU_SHARE = 0.9
_COUNTS = (
    *("moves", "games", "tournaments", "lost", "doubled", "overtaken"),
    *("spectatorUpdates", "slowReaderFrames", "slowReadersDropped"),
)


def build_report(plan: Plan, by_process: Sequence[Sequence[Stats]], notes: list[str]) -> Report:
    """Counts cover the whole test; rates and latencies, the seconds after the ramp-up."""
    first, end = plan.ramp_seconds, plan.ramp_seconds + plan.seconds
    whole = Stats.total(stats for history in by_process for stats in history)
    measured = [Stats.total(history[first:end]) for history in by_process]
    steady = Stats.total(measured)
    reached = min(end, max(map(len, by_process)))
    seconds = max(1, reached - first)
    lag_ms = max(stats.lag.percentile(99) for stats in measured)
    cpu_share = max(stats.cpu_seconds for stats in measured) / seconds
    starved = lag_ms > plan.max_lag_ms or cpu_share > _BUSIEST_CPU_SHARE
    rate_limited = bool(whole.errors["RATE_LIMITED"] or whole.errors[TOO_MANY_SOCKETS])
    complete = all(len(history) > end for history in by_process)
    warnings = {
        f"The generator was starved: it ran {lag_ms:.0f} ms late (p99) and used {cpu_share:.0%} of "
        "a core, so these figures are its limits, not the server's. Give it more cores and "
        "--processes, or less load.": starved,
        "This measured the server's rate limits. Serve with --no-rate-limits.": rate_limited,
        "A generator stopped early, so these figures are incomplete.": not complete,
        "No move was accepted after the ramp-up.": not steady.counts["moves"],
    }
    faults = [warning for warning, applies in warnings.items() if applies]
    return {
        "plan": _describe(plan, len(by_process)),
        "valid": not faults,
        "warnings": notes + faults,
        "rateLimited": rate_limited,
        **{name: whole.counts[name] for name in _COUNTS},
        "movesPerSecond": round(steady.counts["moves"] / seconds, 2),
        "gamesPerSecond": round(steady.counts["games"] / seconds, 2),
        "errors": whole.errors.total(),
        "errorsByCode": dict(whole.errors.most_common()),
        "disconnectsByCode": dict(whole.disconnects.most_common()),
        # The closing stats have the moves that a stall held up past the end.
        **_latencies(Stats.total(stats for history in by_process for stats in history[first:])),
        "generator": {
            "starved": starved,
            "cpuShare": round(cpu_share, 3),
            "lagMs": steady.lag.summary(),
        },
        "timeline": [
            _timeline_entry(second, Stats.total(t[second] for t in by_process if second < len(t)))
            for second in range(reached)
        ],
    }


def _describe(plan: Plan, processes: int) -> dict[str, Any]:
    return {
        "urls": list(plan.urls),
        "mode": plan.mode,
        "options": plan.room_options,
        **({"tournament": plan.tournament} if plan.tournament else {}),
        "players": plan.players,
        "seconds": plan.seconds,
        "rampUp": plan.ramp_seconds,
        **({"rate": plan.rate} if plan.rate else {"think": plan.think_seconds}),
        "encoding": plan.encoding,
        "processes": processes,
        "dropShare": plan.drop_share,
        "watchShare": plan.watch_share,
        "slowShare": plan.slow_share,
    }


def _latencies(stats: Stats) -> dict[str, dict[str, float]]:
    return {
        "latencyMs": stats.reply.summary(),
        "lastUpdateMs": stats.last_update.summary(),
        "resumeMs": stats.resume.summary(),
        "nextRoundMs": stats.next_round.summary(),
    }


def _timeline_entry(second: int, stats: Stats) -> dict[str, float]:
    return {
        "second": second + 1,
        "moves": stats.counts["moves"],
        "games": stats.counts["games"],
        "errors": stats.errors.total(),
        "p50Ms": stats.reply.percentile(50),
        "p99Ms": stats.reply.percentile(99),
        "lastUpdateP99Ms": stats.last_update.percentile(99),
        "lagP99Ms": stats.lag.percentile(99),
    }


@dataclass(frozen=True, slots=True, kw_only=True)
class Thresholds:
    max_p99_ms: float | None = None
    min_moves_per_second: float | None = None
    max_errors: int | None = None
    max_lost: int | None = None
    max_doubled: int | None = None
    require_valid: bool = False

    def failures(self, report: Report) -> Iterator[str]:
        ceilings = [
            ("--max-p99-ms", self.max_p99_ms, report["latencyMs"]["p99"]),
            ("--max-errors", self.max_errors, report["errors"]),
            ("--max-lost", self.max_lost, report["lost"]),
            ("--max-doubled", self.max_doubled, report["doubled"]),
        ]
        for flag, limit, measured in ceilings:
            if limit is not None and not measured <= limit:
                yield f"{flag} is {limit:g}, and the test measured {measured:g}."
        if self.max_p99_ms is not None and not report["latencyMs"]["count"]:
            yield "--max-p99-ms is set, and no move was timed."
        floor, measured = self.min_moves_per_second, report["movesPerSecond"]
        if floor is not None and not measured >= floor:
            yield f"--min-moves-per-second is {floor:g}, and the test measured {measured:g}."
        if self.require_valid and not report["valid"]:
            yield "--require-valid is set, and the run is invalid."
