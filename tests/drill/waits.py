"""How long players waited for their replies, and which fault caused it."""

from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from tests.support.players import eventually


@dataclass
class FaultTiming:
    """One fault, until the last command that it held up is answered. Times are in seconds."""

    kind: str
    frozen_port: int | None = None
    lasted: float = 0
    longest_wait: float = 0
    longest_wait_on_frozen_node: float = 0


class Waits:
    def __init__(self):
        self.between_faults = self.fault = FaultTiming("no fault")
        self.faults = []
        self._unanswered = set()

    @contextmanager
    def timing(self, port):
        """Around one command, resends included, that first goes to the node on this port."""
        command, sent_at = object(), monotonic()
        self._unanswered.add(command)
        try:
            yield
        finally:
            self._unanswered.remove(command)
            self._note(port, monotonic() - sent_at)

    def _note(self, port, waited):
        fault = self.fault
        if port == fault.frozen_port:
            fault.longest_wait_on_frozen_node = max(fault.longest_wait_on_frozen_node, waited)
        else:
            fault.longest_wait = max(fault.longest_wait, waited)

    @contextmanager
    def during(self, kind):
        self.fault = FaultTiming(kind)
        self.faults.append(self.fault)
        yield self.fault
        self.fault = self.between_faults

    async def all_answered(self):
        """Waits for the commands that are under way now."""
        under_way = set(self._unanswered)
        await eventually(lambda: under_way.isdisjoint(self._unanswered), "every player's reply")
