"""`seq`: what makes a command safe to send again."""

from typing import TypeVar
from zlib import crc32

import msgspec
from msgspec.structs import replace

from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.errors import Code
from antehall_server.rooms.seat import Seat
from antehall_server.rooms.state import Transition

SeatT = TypeVar("SeatT", bound=Seat)

_REMEMBERED = 8

_encode = msgspec.json.Encoder().encode


def counted(seat: SeatT, command: Command, **changes: int) -> SeatT:
    """The seat once this command has been accepted from it."""
    recent = (*seat.recent[1 - _REMEMBERED :], crc32(_encode(command)))
    logged = seat.logged + command.repeatable
    return replace(seat, seq=seat.seq + 1, recent=recent, logged=logged, **changes)


def misnumbered(seat: Seat, command: Command, seq: int) -> Rejected | None:
    """For a `seq` that is not the next one. None means that the command is a plain repeat."""
    if seq > seat.seq:
        return Rejected(
            Code.SEQ_GAP,
            Message(
                "seq {seq} skips ahead. Your next seq is {next}.",
                seq=seq,
                next=seat.seq + 1,
            ),
        )
    age = seat.seq - seq
    if age < len(seat.recent) and seat.recent[-1 - age] != crc32(_encode(command)):
        return Rejected(
            Code.SEQ_CONFLICT,
            Message(
                "seq {seq} was used by a different command. Your next seq is {next}.",
                seq=seq,
                next=seat.seq + 1,
            ),
        )
    return None


def made_by_server(transition: Transition, index: int) -> Transition:
    """A move that the server makes for a seat raises its `seq` like any other."""
    room = transition.room
    room = room.with_seat(index, counted(room.seats[index], transition.command))
    return replace(transition, room=room, forced=True)
