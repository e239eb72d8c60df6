"""A room's chat. It keeps the last few lines, for those who reload or come late."""

from msgspec.structs import replace

from antehall_engine.rejection import Rejected
from antehall_server.protocol.commands import Chat
from antehall_server.protocol.events import ChatSent
from antehall_server.protocol.replies import ChatLine
from antehall_server.rooms.mutes import MUTED_BY_HOST
from antehall_server.rooms.state import CHAT_LINES_KEPT, Room, Said, Transition


def say(room: Room, index: int, command: Chat) -> Transition | Rejected:
    seat = room.seats[index]
    if _is_muted(room, seat.player_id):
        return MUTED_BY_HOST
    said = Said(
        room.chat[-1].number + 1 if room.chat else 0, seat.player_id, seat.name, command.text
    )
    room = replace(room, chat=(*room.chat, said)[-CHAT_LINES_KEPT:])
    event: ChatSent = {"type": "chat", "playerId": seat.player_id, "text": command.text}
    return Transition(room, command, seat.player_id, room_events=[event], only_game=True)


def recent(room: Room) -> list[ChatLine]:
    """Oldest first, without the lines of those who are muted now."""
    return [
        {"playerId": said.player_id, "name": said.name, "text": said.text}
        for said in room.chat
        if not _is_muted(room, said.player_id)
    ]


def _is_muted(room: Room, player_id: str) -> bool:
    return player_id in room.meta.muted and player_id != room.meta.host
