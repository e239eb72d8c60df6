"""What a load test is to do, and who sits where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, isfinite
from typing import Any, NamedTuple

from antehall_client.connection import Encoding, check_url

_ARRIVALS_PER_SECOND = 200
_DEFAULT_THINK_SECONDS = 0.5
_LONGEST_SECONDS = 24 * 3600
_LARGEST_TOURNAMENT = 256


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    urls: Sequence[str]
    players: int = 40
    mode: str = "classic"
    options: Mapping[str, Any] = field(default_factory=dict)
    seconds: int = 30
    ramp_up: int | None = None
    think: float | None = None
    rate: float | None = None
    encoding: Encoding = "json"
    processes: int = 1
    drop_share: float = 0
    watch_share: float = 0
    slow_share: float = 0
    timeout: float = 15
    ping_seconds: float = 10
    max_lag_ms: float = 50
    tournament: str | None = None  # Its system.

    def __post_init__(self) -> None:
        for url in self.urls:
            check_url(url)
        _require(bool(self.urls), "Name a server with --url.")
        _require(self.think is None or self.rate is None, "Give --think or --rate, not both.")
        for name in ("players", "seconds", "rate", "processes", "timeout", "ping_seconds"):
            value = getattr(self, name)
            is_fit = value is None or (isfinite(value) and value > 0)
            _require(is_fit, f"{_flag(name)} must be above 0, not {value}.")
        for name in ("seconds", "ramp_up", "think", "timeout", "max_lag_ms"):
            value = getattr(self, name) or 0
            _require(
                0 <= value <= _LONGEST_SECONDS,
                f"{_flag(name)} must be from 0 to {_LONGEST_SECONDS}, not {value}.",
            )
        for name in ("drop_share", "watch_share", "slow_share"):
            value = getattr(self, name)
            _require(0 <= value <= 1, f"{_flag(name)} must be from 0 to 1, not {value}.")
        _require(self.seated > 0, "--watch-share and --slow-share leave nobody to play.")

    @property
    def seated(self) -> int:
        return self.players - self.share(self.watch_share) - self.share(self.slow_share)

    @property
    def ramp_seconds(self) -> int:
        return ceil(self.players / _ARRIVALS_PER_SECOND) if self.ramp_up is None else self.ramp_up

    @property
    def think_seconds(self) -> float:
        return _DEFAULT_THINK_SECONDS if self.think is None else self.think

    @property
    def room_options(self) -> dict[str, Any]:
        # Without a clock the server makes no move for a player, so the audit can be exact.
        return {"moveSeconds": 0, **self.options}

    @property
    def tournament_settings(self) -> dict[str, Any]:
        size = self.options.get("seats")
        return {"system": self.tournament, "options": self.room_options, "tableSize": size}

    def share(self, fraction: float) -> int:
        return round(self.players * fraction)


class GroupPlan(NamedTuple):
    """The players and spectators who go from game to game together."""

    number: int
    arrives_after: float
    moves_per_second: float | None
    players: int
    droppers: int
    watchers: int
    slow_readers: int


def form_groups(plan: Plan, seats: int, can_play_alone: bool) -> list[GroupPlan]:
    if plan.tournament:
        tournaments = max(ceil(plan.seated / _LARGEST_TOURNAMENT), plan.processes)
        seats, can_play_alone = max(2, ceil(plan.seated / tournaments)), False
    full, rest = divmod(plan.seated, seats)
    spare = int(rest == 1 and not can_play_alone)
    sizes = [seats] * full + ([rest] if rest > spare else [])
    _require(bool(sizes), f"{plan.mode} needs at least two seated players. Raise --players.")
    seated = sum(sizes)

    def portion(total: int, number: int) -> int:
        return total // len(sizes) + (number < total % len(sizes))

    return [
        GroupPlan(
            number,
            arrives_after=plan.ramp_seconds * number / len(sizes),
            moves_per_second=plan.rate * size / seated if plan.rate else None,
            players=size,
            droppers=portion(plan.share(plan.drop_share), number),
            watchers=portion(plan.share(plan.watch_share) + spare, number),
            slow_readers=portion(plan.share(plan.slow_share), number),
        )
        for number, size in enumerate(sizes)
    ]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise ValueError(message)
