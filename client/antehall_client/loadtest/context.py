"""What the simulated players of one process share: the plan, the clock and the stats."""

import asyncio
from collections.abc import Callable
from time import monotonic

from antehall_client.client import Client
from antehall_client.connection import Frame
from antehall_client.errors import Refused, RolledBack, Unanswered, Unreachable
from antehall_client.loadtest.plan import Plan
from antehall_client.loadtest.stats import Stats
from antehall_client.session import RETRYABLE_CODES

PAUSE_AFTER_ERROR = 0.25
TOO_MANY_SOCKETS = "HTTP_429"

_CODES: dict[type, str] = {
    Unanswered: "TIMEOUT",
    RolledBack: "ROLLED_BACK",
    Unreachable: "UNREACHABLE",
}


class LoadContext:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stats = Stats()
        self.starts_at = monotonic()
        self.ends_at = self.starts_at + plan.ramp_seconds + plan.seconds

    @property
    def is_over(self) -> bool:
        return monotonic() >= self.ends_at

    async def sleep_until(self, moment: float) -> None:
        moment = min(moment, self.ends_at)
        while (seconds := moment - monotonic()) > 0:
            await asyncio.sleep(max(seconds, 0.001))

    def urls_from(self, first: int) -> list[str]:
        urls = self.plan.urls
        return [urls[(first + step) % len(urls)] for step in range(len(urls))]

    def new_client(
        self,
        first_url: int,
        on_frame: Callable[[Frame], None],
        on_disconnect: Callable[[int], None] | None = None,
    ) -> Client:
        return Client(
            self.urls_from(first_url),
            encoding=self.plan.encoding,
            timeout=self.plan.timeout,
            ping_seconds=self.plan.ping_seconds,
            on_frame=on_frame,
            on_disconnect=on_disconnect or self.count_disconnect,
        )

    def count_disconnect(self, code: int) -> None:
        self.stats.disconnects[str(code)] += 1

    def count_retry(self, frame: Frame) -> None:
        """A refusal after which the client tries again may never be raised."""
        if frame.get("code") in RETRYABLE_CODES:
            self.stats.errors[frame["code"]] += 1

    def count_error(self, error: BaseException) -> None:
        if isinstance(error, Refused):
            if error.code not in RETRYABLE_CODES:
                self.stats.errors[error.code] += 1
        elif "HTTP 429" in str(error):
            self.stats.errors[TOO_MANY_SOCKETS] += 1
        else:
            self.stats.errors[_CODES.get(type(error), "CLOSED")] += 1
