"""Who is subscribed to a room, and what each of their processes is told of a change."""

from collections.abc import Iterator

from antehall_engine.patch import Patch
from antehall_server.rooms import chat
from antehall_server.rooms.messages import Message, Replaced, Request, Snapshot, Update
from antehall_server.rooms.patches import patches
from antehall_server.rooms.seat import CONNECTED, PersonSeat
from antehall_server.rooms.spectators import Spectators
from antehall_server.rooms.state import Change, Room
from antehall_server.rooms.views import player_view, spectator_view

Outbox = list[tuple[str, Message]]  # Each message with the process that it is for.
# By process, the subscriptions that hold a seat, each with an empty patch.
Seated = dict[str, dict[int, Patch]]

_UNCHANGED: Patch = {}


def seated_in(room: Room) -> Seated:
    seated: Seated = {}
    for seat in room.connected_seats():
        seated.setdefault(seat.holder.process, {})[seat.holder.number] = _UNCHANGED
    return seated


def updates(
    change: Change, epoch: str, seated: Seated, spectators: Spectators
) -> dict[str, Update]:
    """By process. The public patch is made once for all."""
    room, events, room_events = change.room, change.transition.events, change.transition.room_events
    patch, own = patches(change)
    told = room.mode.events_for(None, events)
    public = [*told, *room_events] if room_events else told
    by_process: dict[str, Update] = {}
    for process in spectators.by_process:
        by_process[process] = Update(room.code, epoch, room.version, patch, public)
    for process, unchanged in seated.items():
        by_process[process] = Update(room.code, epoch, room.version, patch, public, {**unchanged})
    for index, yours in own.items():
        seat = room.seats[index]
        if isinstance(seat, PersonSeat) and seat.presence is CONNECTED:
            by_process[seat.holder.process].own[seat.holder.number] = yours
    if told is not events:
        for seat in room.connected_seats():
            if (own_events := room.mode.events_for(seat.player_id, events)) != told:
                update = by_process[seat.holder.process]
                update.own_events[seat.holder.number] = [*own_events, *room_events]
    return by_process


def snapshot_for(request: Request, room: Room, epoch: str) -> Snapshot:
    index = None if request.spectating else room.seat_of(request.player_id)
    if index is None or not isinstance(seat := room.seats[index], PersonSeat):
        return Snapshot(epoch, room.version, spectator_view(room), 0, chat.recent(room))
    return Snapshot(
        epoch, room.version, player_view(room, index), seat.held_since, chat.recent(room)
    )


def replacements(before: Room, room: Room) -> Iterator[tuple[str, Message]]:
    """For a transition in which somebody joined: tells whoever held their seat until then."""
    holders = {seat.holder for seat in room.connected_seats()}
    for seat in before.connected_seats():
        if seat.holder not in holders:
            yield seat.holder.process, Replaced(room.code, seat.holder.number)
