"""The log of refused connections. A browser tells its page nothing about why a socket failed."""

from collections import Counter
from time import monotonic

import structlog

_QUIET_SECONDS = 60
_MAX_REASON_LENGTH = 300

log = structlog.get_logger()

_quiet_until: dict[int, float] = {}
_skipped: Counter[int] = Counter()


def log_refusal(status: int, reason: str, address: str) -> None:
    """Writes at most one line a minute for each status, and counts the rest in the next line."""
    now = monotonic()
    if now < _quiet_until.get(status, now):
        _skipped[status] += 1
        return
    _quiet_until[status] = now + _QUIET_SECONDS
    log.warning(
        "refused a connection",
        status=int(status),
        reason=reason[:_MAX_REASON_LENGTH],
        address=address,
        skipped=_skipped.pop(status, 0),
    )
