"""A room's part in the daily run: it starts only once it knows whether this attempt counts.

Its actor asks, and not the player's session, so that no way of starting gets around the question.
"""

from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Rejected
from antehall_engine.room_options import options_view
from antehall_server.protocol.errors import Code
from antehall_server.rooms.options import Daily
from antehall_server.rooms.state import Room, Transition, WaitingRoom

# What `startGame` gets until then. A player sees it only if the records do not answer.
ATTEMPT_NOT_CLAIMED = Rejected(
    Code.UNAVAILABLE,
    Message("The database did not answer, so the daily run has not started. Try again."),
)


class Attempt(Struct, frozen=True):
    date: str
    player_id: str
    game_id: str
    room: str


# Answers whether it is the player's first of that day. Asking again gives the same answer.
ClaimAttempt = Callable[[Attempt], Awaitable[bool]]


class AttemptClaimed(Command, frozen=True):
    counts: bool


def end_of(day: date) -> int:
    return int(datetime.combine(day + timedelta(days=1), time(), UTC).timestamp()) * 1000


def options_shown(room: Room) -> dict[str, Any]:
    """In a view and a record. A replay lacks `daily`, which no rule knows."""
    options = options_view(room.meta.options, room.mode_options)
    return options | {"daily": True} if isinstance(room.meta.origin, Daily) else options


def unclaimed_attempt(room: Room, player_id: str) -> Attempt | None:
    origin = room.meta.origin
    # By player, since a lobby's seat can pass to somebody else.
    if isinstance(origin, Daily) and room.meta.secret and origin.player_id != player_id:
        return Attempt(origin.date, player_id, room.meta.game_id, room.code)
    return None


def note_claim(attempt: Attempt, is_first: bool, room: Room, now: int) -> Transition | None:
    if not (isinstance(room, WaitingRoom) and unclaimed_attempt(room, attempt.player_id)):
        return None
    meta = replace(room.meta, origin=Daily(attempt.date, attempt.player_id, is_first))
    return Transition(replace(room, meta=meta), AttemptClaimed(is_first), attempt.player_id)
