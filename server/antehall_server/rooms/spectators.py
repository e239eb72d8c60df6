from collections.abc import Iterator

from antehall_server.rooms.seat import SubscriptionId


class Spectators:
    """Who watches a room. Kept in memory only: after a take-over they announce themselves again."""

    __slots__ = ("by_process",)

    def __init__(self) -> None:
        self.by_process: dict[str, dict[SubscriptionId, None]] = {}

    def __len__(self) -> int:
        return sum(map(len, self.by_process.values()))

    def __contains__(self, subscription: SubscriptionId) -> bool:
        return subscription in self.by_process.get(subscription.process, ())

    def __iter__(self) -> Iterator[SubscriptionId]:
        for subscriptions in self.by_process.values():
            yield from subscriptions

    def add(self, subscription: SubscriptionId) -> None:
        self.by_process.setdefault(subscription.process, {})[subscription] = None

    def discard(self, subscription: SubscriptionId) -> None:
        if subscription in self:
            del self.by_process[subscription.process][subscription]
            if not self.by_process[subscription.process]:
                del self.by_process[subscription.process]
