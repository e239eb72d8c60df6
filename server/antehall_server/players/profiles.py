"""What the store remembers of a player: their name, and the rooms that they last sat in."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_server.rooms.seat import LEFT, PersonSeat
from antehall_server.rooms.storage import UnreadableRoom, load_seats
from antehall_server.settings import Settings
from antehall_server.store.rooms import RoomStore, StoredRoom
from antehall_server.store.values import KeyValueStore

PLAYER_PREFIX = "player:"
_REMEMBERED_ROOMS = 16


class Profile(Struct, frozen=True):
    name: str
    rooms: tuple[str, ...] = ()  # Where they asked for a seat, latest first.
    format: int = 1
    noted_at: int = 0

    def with_latest(self, room: str) -> "Profile":
        others = [other for other in self.rooms if other != room]
        return Profile(self.name, (room, *others)[:_REMEMBERED_ROOMS])


def guest_name(player_id: str) -> str:
    return f"Guest {player_id[-4:].upper()}"


class Profiles:
    def __init__(
        self, settings: Settings, now: Callable[[], int], values: KeyValueStore, rooms: RoomStore
    ) -> None:
        self._settings, self._now, self._values, self._rooms = settings, now, values, rooms

    async def load(self, player_id: str) -> Profile | None:
        saved = await self._values.get(PLAYER_PREFIX + player_id)
        return msgspec.json.decode(saved, type=Profile) if saved else None

    async def save(self, player_id: str, profile: Profile) -> None:
        ttl = self._settings.playing_ttl if profile.rooms else self._settings.finished_ttl
        await self._values.put(PLAYER_PREFIX + player_id, msgspec.json.encode(profile), ttl)

    async def forget(self, player_id: str) -> None:
        await self._values.put(PLAYER_PREFIX + player_id, msgspec.json.encode(Profile("")), 1)

    async def note_room(self, player_id: str, name: str, room: str) -> None:
        """Comes before the seat is taken, so a noted room may turn out not to be theirs."""
        profile, now = await self.load(player_id) or Profile(name), self._now()
        # Rewritten now and then even so, to outlast a game that goes on for weeks.
        is_fresh = now - profile.noted_at < self._settings.playing_ttl * 1000 // 100
        if profile.rooms[:1] == (room,) and is_fresh:
            return
        if len(profile.rooms) == _REMEMBERED_ROOMS:
            theirs = await self._with_seat(player_id, profile.rooms)
            profile = replace(profile, rooms=tuple(theirs[: _REMEMBERED_ROOMS // 4]))
        await self.save(player_id, replace(profile.with_latest(room), noted_at=now))

    async def last_room(self, player_id: str, profile: Profile) -> str | None:
        """The last room that they sat in and have not left."""
        for code in profile.rooms:
            if await self.has_seat(player_id, code):
                return code
        return None

    async def seats_of(self, player_id: str) -> list[str]:
        """The rooms that they lately sat in and have not left, latest first."""
        profile = await self.load(player_id)
        return await self._with_seat(player_id, profile.rooms) if profile else []

    async def has_seat(self, player_id: str, code: str) -> bool:
        return bool(await self._with_seat(player_id, [code]))

    async def _with_seat(self, player_id: str, codes: Sequence[str]) -> list[str]:
        """Those of the rooms that they sit in and have not left."""
        rooms = filter(None, await self._rooms.load_available(codes))
        return [stored.code for stored in rooms if _may_seat(stored, player_id)]


def _may_seat(stored: StoredRoom, player_id: str) -> bool:
    try:
        people = [seat for seat in load_seats(stored) if isinstance(seat, PersonSeat)]
    except UnreadableRoom:
        return True  # Joining it will tell them what is wrong.
    return any(seat.player_id == player_id and seat.presence is not LEFT for seat in people)
