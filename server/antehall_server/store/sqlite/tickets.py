"""Only one process serves from a SQLite file, and tickets end with it, so they stay in memory."""

from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Callable, Sequence
from operator import itemgetter

from antehall_server.store.tickets import TICKET_TTL, TicketStore, TicketSwap


class LocalTickets(TicketStore):
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._written = OrderedDict[str, tuple[int, TicketSwap]]()  # With the time, oldest first.

    async def get(self, player_ids: Sequence[str]) -> list[bytes | None]:
        return [self._value(player) for player in player_ids]

    async def near(self, positions: Sequence[float], count: int) -> list[str]:
        swaps = (swap for _, swap in self._written.values())
        index = sorted(
            (each.position, each.player_id) for each in swaps if each.position is not None
        )
        found = []
        for position in positions:
            above = bisect_left(index, position, key=itemgetter(0))
            below = bisect_right(index, position, key=itemgetter(0))
            found += index[above : above + count] + index[max(0, below - count) : below]
        return list(dict.fromkeys(player for _, player in found))

    async def swap(self, groups: Sequence[Sequence[TicketSwap]]) -> list[bool]:
        written, expired = self._written, self._now() - TICKET_TTL * 1000
        while written and next(iter(written.values()))[0] < expired:
            written.popitem(last=False)
        return [self._swap(group) for group in groups]

    def _swap(self, group: Sequence[TicketSwap]) -> bool:
        if any(self._value(swap.player_id) != swap.expected for swap in group):
            return False
        for swap in group:
            self._written[swap.player_id] = self._now(), swap
            self._written.move_to_end(swap.player_id)
        return True

    def _value(self, player_id: str) -> bytes | None:
        return self._written[player_id][1].value if player_id in self._written else None
