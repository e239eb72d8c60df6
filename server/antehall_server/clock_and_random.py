"""Where a node gets the time and its randomness, so that a simulation can supply both."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass


def _wall_clock() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True, slots=True)
class ClockAndRandom:
    now: Callable[[], int] = _wall_clock  # Milliseconds since the epoch.
    random_hex: Callable[[int], str] = secrets.token_hex  # That many bytes, as hex.
