"""Whether an account may join the queue for a rated game, and with what standing."""

import asyncio
from math import ceil

from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.errors import Code
from antehall_server.records.database import Records
from antehall_server.records.errors import RecordsUnavailable
from antehall_server.records.rating_rules import Standing
from antehall_server.records.ratings import note_early_leave, standing_of
from antehall_server.rooms.state import WaitingRoom
from antehall_server.rooms.storage import load_room
from antehall_server.store.rooms import RoomStore

_LOOKUP_SECONDS = 1


async def admit_account(
    records: Records, player_id: str, mode: str, now: int
) -> Standing | Rejected:
    try:
        async with asyncio.timeout(_LOOKUP_SECONDS):
            standing = await records.read(standing_of, player_id, mode, now)
    except (RecordsUnavailable, TimeoutError):
        return Standing(account=True)  # Games go on without the database, and are rated later.
    if standing.wait_until <= now:
        return standing
    return Rejected(
        Code.LEFT_TOO_OFTEN,
        Message(
            "You have left several rated games before your first move. You can look for "
            "another in {seconds} seconds.",
            seconds=ceil((standing.wait_until - now) / 1000),
        ),
    )


async def note_leaver(records: Records, rooms: RoomStore, player_id: str, code: str) -> None:
    """Leaving an opponent before the start makes no game to record, but it counts the same."""
    (stored,) = await rooms.load([code])
    room = load_room(stored) if stored else None
    if isinstance(room, WaitingRoom) and room.rated and room.seats and player_id in room.former:
        await records.write(note_early_leave, player_id, room.updated_at)
