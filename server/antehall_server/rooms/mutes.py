"""Whom a room's host has muted. A mute outlasts the seat, so leaving and returning keeps it."""

from msgspec.structs import replace

from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_server.protocol.commands import MutePlayer
from antehall_server.protocol.errors import Code
from antehall_server.rooms.options import Matched
from antehall_server.rooms.state import Room, Transition

MUTED_BY_HOST = Rejected(Code.MUTED, Message("The host has muted you in this room."))
_REMEMBERED = 32


def apply(room: Room, sender: str, command: MutePlayer) -> Transition | Rejected:
    player, meta = command.player_id, room.meta
    if sender != meta.host:
        return Rejected(Code.NOT_HOST, Message("Only the host can do that."))
    if isinstance(meta.origin, Matched):
        return Rejected(
            Reason.NOT_ALLOWED, Message("In a quick match, neither player can mute the other.")
        )
    if room.seat_of(player) is None and player not in meta.muted:
        return Rejected(
            Reason.NOT_ALLOWED, Message("No player {player} sits here.", player=quote(player))
        )
    muted = tuple(other for other in meta.muted if other != player)
    if command.muted is not False:
        muted = (*muted, player)[-_REMEMBERED:]
    return Transition(replace(room, meta=replace(meta, muted=muted)), command, sender)
