"""`quickMatch`: pairs players across nodes.

In each round, a node with someone waiting reads its seekers' tickets and those near them, pairs
whom it can, and writes what changed unless another node was quicker. A pair is sent to its room
only when both their nodes have seen the pairing, so nobody is matched with a player who has gone.
"""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.releases import is_first_release
from antehall_server.competition import pairing
from antehall_server.competition.pairing import Ticket, Tickets
from antehall_server.competition.ticket_pools import (
    FirstReleaseTickets,
    SeparateTickets,
    TicketPool,
)
from antehall_server.records.rating_rules import Standing
from antehall_server.store.base import Store

ROUND_SECONDS = 0.1

_RENEW_MS = 1000
_LOOKUPS_PER_ROUND = 32  # Of a bigger crowd, most find an opponent on their own node.


class Seeker(Protocol):
    player_id: str
    standing: Standing

    def on_matched(self, mode: str, room: str, rated: bool) -> None: ...


class _Search(Struct):
    seeker: Seeker
    ticket: Ticket  # As it is first posted.
    posted: bool = False


class Matchmaker:
    def __init__(
        self,
        clock_and_random: ClockAndRandom,
        store: Store,
        membership: Membership,
        new_code: Callable[[], str],
    ) -> None:
        self._now, self._random_hex = clock_and_random.now, clock_and_random.random_hex
        self._store, self._membership, self._new_code = store, membership, new_code
        self._searches: dict[str, _Search] = {}
        self._withdrawn: dict[str, str] = {}  # Players, by the holder of their ticket.

    def seek(self, seeker: Seeker, mode: str) -> None:
        current = self._searches.get(seeker.player_id)
        if not (current and current.seeker is seeker and current.ticket.mode == mode):
            self.withdraw(seeker, in_any_tab=True)
            now = self._now()
            ticket = Ticket(self._random_hex(6), mode, now, since=now, standing=seeker.standing)
            self._searches[seeker.player_id] = _Search(seeker, ticket)

    def withdraw(self, seeker: Seeker, *, in_any_tab: bool = False) -> None:
        search = self._searches.get(seeker.player_id)
        if search and (in_any_tab or search.seeker is seeker):
            del self._searches[seeker.player_id]
            self._withdrawn[search.ticket.holder] = seeker.player_id

    async def match(self) -> None:
        if not self._searches and not self._withdrawn:
            return
        pool = self._pool()
        searches, withdrawn = dict(self._searches), dict(self._withdrawn)
        positions = [search.ticket.position for search in searches.values()]
        stored = await pool.read([*searches, *withdrawn.values()], positions[:_LOOKUPS_PER_ROUND])
        tickets = self._advance(stored, searches)
        outrun = await pool.write(tickets)
        for holder, player in withdrawn.items():
            if player not in outrun:
                del self._withdrawn[holder]
        for player, search in searches.items():
            if player not in outrun and self._searches.get(player) is search:
                self._conclude(search, tickets[player])

    def _pool(self) -> TicketPool:
        if any(map(is_first_release, self._membership.alive)):
            return FirstReleaseTickets(self._store.values)
        return SeparateTickets(self._store.tickets)

    def _advance(self, stored: Tickets, searches: dict[str, _Search]) -> Tickets:
        now, own = self._now(), []
        tickets = {
            player: ticket
            for player, ticket in pairing.unexpired(stored, now).items()
            if ticket.holder not in self._withdrawn
        }
        for player, search in searches.items():
            first, ticket = search.ticket, tickets.get(player)
            if first.holder in self._withdrawn:  # While the tickets were being read.
                continue
            if ticket is None or (ticket.holder != first.holder and not search.posted):
                ticket = replace(first, seen_at=now)
            if ticket.holder == first.holder:
                seen_at = ticket.seen_at if now - ticket.seen_at < _RENEW_MS else now
                tickets[player] = replace(
                    ticket, seen_at=seen_at, since=first.since, standing=first.standing
                )
                own.append(player)
        pairing.free_abandoned(tickets, own)
        pairing.pair(tickets, set(own), now, self._new_code)
        for player in own:
            pairing.accept(tickets, player)
        return tickets

    def _conclude(self, search: _Search, ticket: Ticket) -> None:
        search.posted, is_theirs = True, ticket.holder == search.ticket.holder
        if ticket.settled or not is_theirs:
            del self._searches[search.seeker.player_id]
            if is_theirs:
                search.seeker.on_matched(ticket.mode, ticket.room, ticket.rated)
