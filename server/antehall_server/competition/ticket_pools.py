"""Reads the tickets that concern one node's round of matching, and writes back what it changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Protocol

import msgspec

from antehall_server.competition.pairing import NEIGHBOURS, Ticket, Tickets, free_abandoned
from antehall_server.store.tickets import TICKET_TTL, TicketStore, TicketSwap
from antehall_server.store.values import KeyValueStore

_FIRST_RELEASE_KEY = "tickets"


class TicketPool(Protocol):
    """Serves one round."""

    async def read(self, players: Collection[str], positions: Sequence[float]) -> Tickets:
        """At least the players' tickets, their partners', and free ones near the positions."""

    async def write(self, tickets: Tickets) -> Collection[str]:
        """Deletes those that are left out. Returns the players for whom another was quicker."""


class SeparateTickets:
    def __init__(self, store: TicketStore) -> None:
        self._store = store
        self._near: set[str] = set()
        self._stored: dict[str, bytes | None] = {}
        self._read: Tickets = {}

    async def read(self, players: Collection[str], positions: Sequence[float]) -> Tickets:
        near = await self._store.near(positions, NEIGHBOURS + 1)  # One may be the seeker's own.
        self._near = set(near)
        await self._load([*players, *near])
        await self._load([ticket.partner for ticket in self._read.values() if ticket.partner])
        return dict(self._read)

    async def _load(self, players: Sequence[str]) -> None:
        missing = [player for player in dict.fromkeys(players) if player not in self._stored]
        for player, stored in zip(missing, await self._store.get(missing), strict=True):
            self._stored[player] = stored
            if stored:
                self._read[player] = msgspec.json.decode(stored, type=Ticket)

    async def write(self, tickets: Tickets) -> Collection[str]:
        groups: dict[str, list[TicketSwap]] = defaultdict(list)  # A pair changes as one.
        for player, stored in self._stored.items():
            ticket = tickets.get(player)
            if ticket is None and (stored or player in self._near):
                groups[player].append(TicketSwap(player, stored, None, None))
            elif ticket and ticket != self._read.get(player):
                position = None if ticket.room else ticket.position
                swap = TicketSwap(player, stored, msgspec.json.encode(ticket), position)
                groups[ticket.room or player].append(swap)
        outcomes = zip(groups.values(), await self._store.swap([*groups.values()]), strict=True)
        return {swap.player_id for group, done in outcomes if not done for swap in group}


class FirstReleaseTickets:
    """All tickets in one value, which is the only place where nodes of the first release look."""

    def __init__(self, values: KeyValueStore) -> None:
        self._values = values
        self._stored: bytes | None = None
        self._players: Collection[str] = ()

    async def read(self, players: Collection[str], positions: Sequence[float]) -> Tickets:
        self._stored, self._players = await self._values.get(_FIRST_RELEASE_KEY), players
        return msgspec.json.decode(self._stored or b"{}", type=Tickets)

    async def write(self, tickets: Tickets) -> Collection[str]:
        free_abandoned(tickets, [*tickets])  # Those nodes count on every partner being there.
        value = msgspec.json.encode(tickets)
        done = await self._values.swap(_FIRST_RELEASE_KEY, self._stored, value, TICKET_TTL)
        return () if done else self._players
