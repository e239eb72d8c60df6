"""The list of public rooms. Its index may hold strays, so each room is read before it is shown."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from antehall_engine.room_options import options_view
from antehall_server.rooms.seating import kept_seats
from antehall_server.rooms.state import FinishedRoom, Room, Status
from antehall_server.rooms.storage import UnreadableRoom, load_room, load_seats
from antehall_server.store.public_rooms import PublicRoomIndex
from antehall_server.store.rooms import RoomStore, StoredRoom
from antehall_server.throttle import Throttle

Summary = dict[str, Any]

_CLOCKS = ("moveSeconds", "catchUpSeconds", "graceSeconds")
_SHOWN = 100
_SEARCHED = 1000
# Few, since a move's commit may have to wait for a read of the store.
_READ_AT_ONCE = 20
# A room is indexed just before it is stored, or made public.
_SETTLING_MS = 10_000
_ABANDONED_MS = 300_000


def room_summary(room: Room, now: int) -> Summary:
    seats, kept = room.meta.options.seats, kept_seats(room, now)
    options = options_view(room.meta.options, room.mode_options)
    summary = {
        "room": room.code,
        "mode": room.mode.name,
        "variant": options.get("variant"),
        "gameStatus": room.status,
        "hostName": next((s.name for s in room.seats if s.player_id == room.meta.host), None),
        "players": len(room.seats),
        "seats": seats,
        "freeSeats": seats - len(room.seats) - kept if room.status is Status.WAITING else 0,
        "keptSeats": kept,
        "connected": sum(seat.connected for seat in room.seats),
        # `moveSeconds` is absent while the start is to settle it.
        "clocks": {name: options[name] for name in _CLOCKS if name in options},
        "sharedSeed": room.meta.shared_seed or None,
        "rematch": room.rematch if isinstance(room, FinishedRoom) else None,
    }
    return {name: value for name, value in summary.items() if value is not None}


class Listing:
    def __init__(
        self, now: Callable[[], int], index: PublicRoomIndex, rooms: RoomStore, throttle: Throttle
    ) -> None:
        self._now, self._index, self._rooms, self._throttle = now, index, rooms, throttle

    async def rooms(self) -> list[Summary]:
        """The newest unfinished public rooms that somebody is in."""
        shown: list[Summary] = []
        strays: list[str] = []
        indexed = await self._index.newest(0, _SEARCHED)
        for start in range(0, len(indexed), _READ_AT_ONCE):
            page = indexed[start : start + _READ_AT_ONCE]
            stored_rooms = await self._rooms.load_available([code for code, _ in page])
            await self._throttle.run(self._sort, page, stored_rooms, shown, strays)
            if len(shown) >= _SHOWN:
                break
        if strays:
            await self._index.remove(strays)
        return shown[:_SHOWN]

    def _sort(
        self,
        page: list[tuple[str, int]],
        stored_rooms: list[StoredRoom | None],
        shown: list[Summary],
        strays: list[str],
    ) -> None:
        now = self._now()
        for (code, created_at), stored in zip(page, stored_rooms, strict=True):
            if stored is None:
                strays += [code] if now - created_at > _SETTLING_MS else []
                continue
            with suppress(UnreadableRoom):
                if any(seat.connected for seat in load_seats(stored)):
                    room = load_room(stored)
                    if room.status is not Status.FINISHED and room.meta.options.public:
                        shown += [] if room.meta.secret else [room_summary(room, now)]
                    elif room.status is Status.FINISHED or now - created_at > _SETTLING_MS:
                        strays.append(code)
                elif _is_abandoned(stored, now):
                    strays.append(code)


def _is_abandoned(stored: StoredRoom, now: int) -> bool:
    status, quiet = stored.fields["status"].decode(), now - int(stored.fields["updatedAt"])
    # A lobby stays until it expires, since its host may come back to it.
    return status == Status.FINISHED or (status == Status.PLAYING and quiet > _ABANDONED_MS)
