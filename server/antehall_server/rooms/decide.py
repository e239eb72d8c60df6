"""Decides what a request gets: a change of the room, a reply, or both. It is pure."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message, Rejected, sentences
from antehall_server.protocol import frames
from antehall_server.protocol.commands import (
    JoinRoom,
    LeaveRoom,
    LeaveSeat,
    LobbyCommand,
    MutePlayer,
    PreviewHand,
    PreviewItems,
    SeatCommand,
    Sync,
)
from antehall_server.protocol.errors import Code
from antehall_server.protocol.events import RematchOffered
from antehall_server.rooms import lobby, mutes, play, seating, sequence
from antehall_server.rooms.messages import ProposeRematch, Request
from antehall_server.rooms.options import RematchOf
from antehall_server.rooms.seat import CONNECTED, LEFT, PersonSeat
from antehall_server.rooms.state import FinishedRoom, Room, Transition, WaitingRoom


class ReplyKind(Enum):
    UPDATE = auto()  # The transition's update.
    SNAPSHOT = auto()  # Of the room after the transition.
    REPLACED = auto()  # A newer socket holds the seat.
    DECIDE_AGAIN = auto()  # After the transition.


class Decision(Struct, frozen=True):
    reply: ReplyKind | frames.Frame | Rejected
    transition: Transition | None = None


_DUPLICATE = Decision(frames.ok(duplicate=True))
# Each node only estimates the store's time, so the newer of two joins can look a little older.
_CLOCK_ERROR_MS = 500


def decide(room: Room, index: int | None, request: Request, log_share: int) -> Decision:
    """`index` is the sender's seat, if they have one and are not just watching."""
    command = request.command
    if index is None or not isinstance(seat := room.seats[index], PersonSeat):
        return _without_a_seat(room, request, log_share)
    if seat.holder != request.sender or seat.presence is not CONNECTED:
        return _without_holding_the_seat(room, index, seat, request, log_share)
    if isinstance(command, SeatCommand):
        return _act(room, index, seat, request, command, log_share)
    if isinstance(command, Sync | JoinRoom):
        return Decision(ReplyKind.SNAPSHOT)
    if isinstance(command, LeaveRoom):
        return Decision(frames.ok(), seating.leave(room, index))
    if isinstance(command, ProposeRematch):
        return _rematch(room, seat, command)
    return Decision(_preview(room, index, command))


def _act(
    room: Room, index: int, seat: PersonSeat, request: Request, command: SeatCommand, share: int
) -> Decision:
    if request.number <= seat.last_request:
        return _DUPLICATE
    if request.seq is not None and request.seq != seat.seq + 1:
        refusal = sequence.misnumbered(seat, command, request.seq)
        return Decision(refusal) if refusal else _DUPLICATE
    if request.over_limit:
        return Decision(
            Rejected(Code.RATE_LIMITED, Message("You are chatting too fast. Wait a moment."))
        )
    if command.repeatable and seat.logged >= share:
        return Decision(_log_full(Message("Only commands that bring the game on are still taken.")))
    seat = sequence.counted(seat, command, last_request=request.number)
    result = play.apply(room.with_seat(index, seat), index, command)
    return Decision(result) if isinstance(result, Rejected) else Decision(ReplyKind.UPDATE, result)


def _preview(
    room: Room, index: int, command: PreviewHand | PreviewItems
) -> frames.Frame | Rejected:
    playing = play.in_play(room, index)
    if isinstance(playing, Rejected):
        return playing
    state = playing.game.seats[index]
    if isinstance(command, PreviewItems):
        return frames.obstacles(room.mode.obstacles(state, command.selected_cards))
    preview = room.mode.preview(state, command.selected_cards)
    return preview if isinstance(preview, Rejected) else frames.ok(**preview)


def _without_a_seat(room: Room, request: Request, share: int) -> Decision:
    command = request.command
    if isinstance(command, JoinRoom) and not request.spectating:
        return _join(room, request, share)
    if isinstance(command, Sync | JoinRoom):
        return Decision(ReplyKind.SNAPSHOT)
    is_host = request.player_id == room.meta.host and room.host_watches()
    if isinstance(command, LeaveRoom):
        passed = lobby.pass_host(room) if is_host and isinstance(room, WaitingRoom) else None
        return Decision(frames.ok(), passed)
    if is_host and isinstance(command, LobbyCommand | MutePlayer):
        return _host_without_a_seat(room, request, command, share)
    return Decision(lobby.NOT_A_PLAYER)


def _host_without_a_seat(
    room: Room, request: Request, command: LobbyCommand | MutePlayer, share: int
) -> Decision:
    last, host = room.meta.host_request, request.player_id
    is_repeat = last and last[0] == request.sender and request.number <= last[1]
    if is_repeat or isinstance(command, LeaveSeat):
        return _DUPLICATE
    if command.repeatable and room.version >= 32 * share:
        return Decision(_log_full(Message("Create another room.")))
    room = replace(room, meta=replace(room.meta, host_request=(request.sender, request.number)))
    if isinstance(command, MutePlayer):
        result = mutes.apply(room, host, command)
    else:
        result = lobby.apply(room, host, command)
    return Decision(result) if isinstance(result, Rejected) else Decision(ReplyKind.UPDATE, result)


def _join(room: Room, request: Request, share: int) -> Decision:
    if isinstance(room, WaitingRoom):
        former = room.former.get(request.player_id)
        # Guests cost nothing to make, so a lobby's whole log is bounded too.
        if room.version >= 32 * share or (former and former.logged >= 2 * share):
            return Decision(_log_full(Message("Create another room.")))
    seat = PersonSeat(
        player_id=request.player_id,
        name=request.name,
        username=request.username,
        holder=request.sender,
        held_since=request.since,
    )
    result = seating.take_free_seat(room, seat)
    return (
        Decision(result) if isinstance(result, Rejected) else Decision(ReplyKind.SNAPSHOT, result)
    )


def _without_holding_the_seat(
    room: Room, index: int, seat: PersonSeat, request: Request, share: int
) -> Decision:
    if isinstance(request.command, JoinRoom):
        return _rejoin(room, index, seat, request, share)
    if seat.holder != request.sender and seat.held_since >= request.since:
        return Decision(ReplyKind.REPLACED)
    if isinstance(request.command, LeaveRoom):
        return Decision(frames.ok(), None if seat.presence is LEFT else seating.leave(room, index))
    # The socket is alive after all: its node was taken for dead, or the store lost its join.
    return Decision(ReplyKind.DECIDE_AGAIN, _take_seat_again(room, index, seat, request))


def _rejoin(room: Room, index: int, seat: PersonSeat, request: Request, share: int) -> Decision:
    # A retry gets no margin: its first attempt may have taken the seat, and lost it since.
    margin = _CLOCK_ERROR_MS if request.attempt == 1 else 0
    if seat.connected and seat.held_since > request.since + margin:
        # While this join was held up, the player gave up on it and came in another way.
        return Decision(ReplyKind.REPLACED)
    # Twice the share, so that a player who has spent it on chat can still reconnect.
    if seat.logged >= 2 * share:
        return Decision(_log_full(Message("You can still watch as a spectator.")))
    return Decision(ReplyKind.SNAPSHOT, _take_seat_again(room, index, seat, request))


def _rematch(room: Room, seat: PersonSeat, command: ProposeRematch) -> Decision:
    if not isinstance(room, FinishedRoom):
        if isinstance(room.meta.origin, RematchOf):  # They asked twice, and are already there.
            return Decision(_go_to(room.code))
        return Decision(
            Rejected(Code.GAME_NOT_FINISHED, Message("A rematch has to wait for the end."))
        )
    if room.meta.secret:
        return Decision(room.meta.secret.refusal())
    if room.rematch:
        return Decision(_go_to(room.rematch))
    event: RematchOffered = {"type": "rematch", "playerId": seat.player_id, "room": command.room}
    proposed = replace(room, rematch=command.room)
    transition = Transition(proposed, command, seat.player_id, room_events=[event])
    return Decision(_go_to(command.room), transition)


def _go_to(code: str) -> frames.Frame:
    """The answer to `ProposeRematch`. The session enters that room, and no client sees this."""
    return {"type": "ok", "room": code}


def _take_seat_again(room: Room, index: int, seat: PersonSeat, request: Request) -> Transition:
    seat = replace(seat, name=request.name, username=request.username)
    return seating.take_seat_again(room, index, seat, request.sender, request.since)


def _log_full(advice: Message) -> Rejected:
    return Rejected(
        Code.LOG_FULL, sentences(Message("You have used up your share of this room's log."), advice)
    )
