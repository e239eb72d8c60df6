"""Who plays whom in a quick match: near ratings first, and wider ones with waiting. It is pure."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from antehall_server.records.rating_rules import UNRATED, Standing

MATCH_MODES = ("classic", "versus")
NEIGHBOURS = 4  # How many tickets on either side, by rating, are weighed as opponents.

_TICKET_MS = 3000
_FIRST_GAP = 150
_GAP_PER_SECOND = 100
_UNRATED_GAP = 200  # Added for an account whose game would not be rated.
_MODE_SPAN = 1_000_000


class Ticket(Struct, frozen=True):
    holder: str  # The request that it stands for. A newer one, from any tab, takes it over.
    mode: str
    seen_at: int
    room: str = ""
    partner: str = ""
    accepted: bool = False
    settled: bool = False  # Both have accepted. Kept until it expires, for older tabs to see.
    # A node of the first release drops the rest.
    since: int | None = None
    standing: Standing = UNRATED
    rated: bool = False

    @property
    def position(self) -> float:
        """Sorts by mode and rating. Equal ratings are shuffled, or all would ask the same one."""
        shuffle = float.fromhex(f"0.{self.holder}")
        return MATCH_MODES.index(self.mode) * _MODE_SPAN + self.standing.rating + shuffle


Tickets = dict[str, Ticket]  # By player.


def unexpired(tickets: Mapping[str, Ticket], now: int) -> Tickets:
    return {player: each for player, each in tickets.items() if now - each.seen_at <= _TICKET_MS}


def free_abandoned(tickets: Tickets, players: Collection[str]) -> None:
    """Frees those of the players whose partner has gone, or has another ticket by now."""
    for player in players:
        ticket = tickets[player]
        partner = tickets.get(ticket.partner)
        if ticket.room and not ticket.settled and not (partner and partner.room == ticket.room):
            tickets[player] = replace(ticket, room="", partner="", accepted=False, rated=False)


def pair(tickets: Tickets, own: Collection[str], now: int, new_code: Callable[[], str]) -> None:
    """Gives a room to each pair that may play, of those with one of this node's players in them."""
    free = [player for player, ticket in tickets.items() if not ticket.room]
    free.sort(key=lambda player: tickets[player].position)
    choices = [
        (gap, one, other)
        for index, one in enumerate(free, 1)
        for other in free[index : index + NEIGHBOURS]
        if (one in own or other in own) and (gap := _gap(tickets, one, other, now)) is not None
    ]
    for _, one, other in sorted(choices):
        if not (tickets[one].room or tickets[other].room):
            room, rated = new_code(), _would_be_rated(tickets, one, other)
            tickets[one] = replace(tickets[one], room=room, partner=other, rated=rated)
            tickets[other] = replace(tickets[other], room=room, partner=one, rated=rated)


def accept(tickets: Tickets, player: str) -> None:
    ticket = tickets[player]
    if ticket.room and not ticket.settled:
        partner = tickets[ticket.partner]
        tickets[player] = replace(ticket, accepted=True, settled=partner.accepted)
        tickets[ticket.partner] = replace(partner, settled=partner.accepted)


def _gap(tickets: Tickets, one: str, other: str, now: int) -> float | None:
    """How far apart two players are. None if that is too far, for as long as they have waited."""
    a, b = tickets[one], tickets[other]
    gap = abs(a.standing.rating - b.standing.rating)
    if (a.standing.account or b.standing.account) and not _would_be_rated(tickets, one, other):
        gap += _UNRATED_GAP
    waited = now - min(a.since or now, b.since or now)
    allowed = _FIRST_GAP + _GAP_PER_SECOND * waited / 1000
    return gap if a.mode == b.mode and gap <= allowed else None


def _would_be_rated(tickets: Tickets, one: str, other: str) -> bool:
    a, b = tickets[one].standing, tickets[other].standing
    return a.account and b.account and other not in a.capped and one not in b.capped
