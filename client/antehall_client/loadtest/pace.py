"""When a group's next move is due."""

import random
from math import ceil

_BACKLOG_GROUPS = 100


class ThinkTime:
    """A pause after each reply, so a slow server gets fewer moves."""

    def __init__(self, mean_seconds: float) -> None:
        self._mean_seconds = mean_seconds

    def next_due(self, now: float) -> float:
        return now + self._mean_seconds * random.uniform(0.5, 1.5)

    def timed_from(self, due: float, sent: float) -> float:
        return sent

    def skip_turns(self, since: float, until: float) -> None:
        pass

    def backlog(self, now: float) -> list[tuple[float, int]]:
        return []


class FixedRate:
    """A timetable that does not wait for the server, so a stall shows in every move it delays.

    Each turn goes to a player who can move, so the rate holds while some wait for the others.
    """

    def __init__(self, period: float, phase: float) -> None:
        self._period, self._phase = period, phase
        self._due: float | None = None

    def next_due(self, now: float) -> float:
        due = now + self._phase * self._period if self._due is None else self._due
        self._due = due + self._period
        return due

    def timed_from(self, due: float, sent: float) -> float:
        return min(due, sent)

    def skip_turns(self, since: float, until: float) -> None:
        """Skips the turns that fell in a wait which was not the server's doing."""
        if self._due is not None and (overdue := until - max(since, self._due)) > 0:
            self._due += ceil(overdue / self._period) * self._period

    def backlog(self, now: float) -> list[tuple[float, int]]:
        """The overdue turns that nobody took, in a few groups: seconds overdue, and how many."""
        if self._due is None or self._due >= now:
            return []
        turns = ceil((now - self._due) / self._period)
        size = ceil(turns / _BACKLOG_GROUPS)
        return [
            (now - self._due - first * self._period, min(size, turns - first))
            for first in range(0, turns, size)
        ]


Pace = ThinkTime | FixedRate
