"""Logs each failure of a store where it arises, so that a caller is free to go on without it."""

from time import monotonic

import structlog

_PERIOD_SECONDS = 60
_CAUSES_PER_PERIOD = 10

log = structlog.get_logger()


class FailureLog:
    """Logs a cause once a minute, with the number of failures that were left out before it."""

    def __init__(self, *, enabled: bool = True) -> None:
        self.enabled = enabled
        self._logged: set[str] = set()
        self._left_out = 0
        self._period_ends = 0.0

    def note(self, cause: str) -> None:
        if (now := monotonic()) >= self._period_ends:
            self._period_ends = now + _PERIOD_SECONDS
            self._logged.clear()
        if cause in self._logged or len(self._logged) >= _CAUSES_PER_PERIOD:
            self._left_out += 1
        elif self.enabled:
            log.warning("a call to the store failed", cause=cause, left_out=self._left_out)
            self._logged.add(cause)
            self._left_out = 0
