"""What an operator or a tournament can do to a room without closing it."""

from antehall_server.protocol.commands import LeaveRoom
from antehall_server.protocol.events import Kicked
from antehall_server.rooms import lobby, play, sequence
from antehall_server.rooms.seat import MoveReason
from antehall_server.rooms.state import PlayingRoom, Room, Transition, WaitingRoom


def resign_for(
    player_id: str, room: Room, now: int, reason: MoveReason = MoveReason.RESIGNED
) -> Transition | None:
    """Before the start it takes the seat away. None if there is nothing left to do."""
    index = room.seat_of(player_id)
    if index is None or room.settlement(index):
        return None
    if isinstance(room, WaitingRoom):
        event: Kicked = {"type": "kicked", "playerId": player_id}
        freed = lobby.free_seat(room, index, kicked=True)
        return Transition(freed, LeaveRoom(), player_id, [], [event], True, unseats=player_id)
    assert isinstance(room, PlayingRoom)
    return sequence.made_by_server(play.give_up(room, index, reason), index)
