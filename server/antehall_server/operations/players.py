"""Players as an operator sees them, and what an operator can do about them.

Reports are the commands' JSON output, so their keys are a promise.
"""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from msgspec.structs import replace

from antehall_engine.rejection import quote
from antehall_server.accounts.access_control import AccessControl
from antehall_server.operations.actions import OPERATOR, live_processes
from antehall_server.operations.errors import OperationError
from antehall_server.operations.overview import now
from antehall_server.operations.rooms import Report, find_room, try_load_room
from antehall_server.players.access import Access, Sanction
from antehall_server.players.notices import (
    Announcement,
    Notices,
    OnlinePlayer,
    OnlineReport,
    Resignation,
    change_notices,
    online_key,
)
from antehall_server.players.profiles import PLAYER_PREFIX, Profile, guest_name
from antehall_server.players.tokens import PLAYER_ID
from antehall_server.players.usernames import username_key
from antehall_server.records.accounts import account_named, account_of
from antehall_server.records.database import Records
from antehall_server.records.player_lookup import latest_games
from antehall_server.rooms.state import Room
from antehall_server.store.admin import AdminStore

_ANSWER_SECONDS = 3
_RESIGN_SECONDS = 10
_POLL_SECONDS = 0.1
_NAMED_IN_AN_ERROR = 5


async def find_player(admin: AdminStore, records: Records | None, typed: str) -> str:
    """The id for an id, a username, or the name of the only guest who has it, in that order."""
    key = username_key(typed)
    if PLAYER_ID.fullmatch(key):
        return key
    if records and (account := await records.read(account_named, typed)):
        return account.player_id
    guests = set()
    async for page in admin.scan_values(PLAYER_PREFIX):
        for stored in page:
            if username_key(msgspec.json.decode(stored.value, type=Profile).name) == key:
                guests.add(stored.name.removeprefix(PLAYER_PREFIX))
    if not guests:  # One who has given no name and taken no seat is stored nowhere.
        online = (await list_online(admin))["players"]
        guests = {each["playerId"] for each in online if username_key(each["name"]) == key}
    if not guests:
        raise OperationError(f"No account or recent guest is called {quote(typed)}.")
    if len(guests) > 1:
        some = ", ".join(sorted(guests)[:_NAMED_IN_AN_ERROR])
        message = f"{len(guests):,} guests are called {quote(typed)}. Give an id, such as: {some}."
        raise OperationError(message)
    return guests.pop()


async def is_known(admin: AdminStore, records: Records | None, player_id: str) -> bool:
    return bool(
        await admin.values.get(PLAYER_PREFIX + player_id)
        or (await AccessControl(now, admin.values, records).load(player_id)).revision
        or (records and await records.read(latest_games, player_id, 1))
        or any(each["playerId"] == player_id for each in (await list_online(admin))["players"])
    )


async def describe_player(
    admin: AdminStore, records: Records | None, player_id: str, access: Access, last: int
) -> Report:
    if not await is_known(admin, records, player_id):
        raise OperationError(f"Nothing is known of a player {player_id}.")
    saved = await admin.values.get(PLAYER_PREFIX + player_id)
    profile = msgspec.json.decode(saved, type=Profile) if saved else None
    account = await records.read(account_of, player_id) if records else None
    games = await records.read(latest_games, player_id, last) if records else []
    sockets = [one for one in (await list_online(admin))["players"] if one["playerId"] == player_id]
    seats = [
        {"room": room.code, "mode": room.mode.name, "status": room.status.value}
        for stored in await admin.rooms.load(profile.rooms if profile else ())
        if stored
        and isinstance(room := try_load_room(stored), Room)
        and room.seat_of(player_id) is not None
    ]
    names = [access.username, profile and profile.name, *(game["name"] for game in games)]
    return {
        "playerId": player_id,
        "name": next(filter(None, names), guest_name(player_id)),
        "username": access.username,
        "signedUpAt": account and account.created_at,
        "ban": _in_force(access.ban),
        "mute": _in_force(access.mute),
        "sockets": sockets,
        "rooms": seats,
        "games": games,
    }


async def list_online(admin: AdminStore) -> Report:
    """Asks every node for its sockets. Those that do not answer are `silentNodes`."""

    def ask(notices: Notices) -> Notices:
        return replace(notices, online_asked_at=max(now(), notices.online_asked_at + 1))

    silent = await live_processes(admin)
    silent.pop(OPERATOR, None)
    asked_at = (await change_notices(admin.values, ask)).online_asked_at
    players: list[OnlinePlayer] = []
    async for _ in _polling(_ANSWER_SECONDS):
        for node, process in list(silent.items()):
            held = await admin.values.get(online_key(process))
            report = msgspec.json.decode(held, type=OnlineReport) if held else None
            if report and report.asked_at >= asked_at:
                players += report.players
                del silent[node]
        if not silent:
            break
    players.sort(key=lambda player: (player.name.casefold(), player.player_id))
    return {"players": msgspec.to_builtins(players), "silentNodes": sorted(silent)}


async def announce(admin: AdminStore, text: str, minutes: float) -> None:
    announcement = Announcement(text, now() + round(minutes * 60_000))
    await change_notices(admin.values, lambda notices: replace(notices, announcement=announcement))


async def find_seat(admin: AdminStore, code: str, typed: str) -> tuple[str, str]:
    """The room's code, and the id of whoever has that id or name there and is still playing."""
    room = try_load_room(stored := await find_room(admin, code))
    if not isinstance(room, Room):
        raise OperationError(f"This release cannot read room {stored.code} ({room}).")
    key = username_key(typed)
    found = [n for n, seat in enumerate(room.seats) if seat.player_id == key]
    found = found or [n for n, seat in enumerate(room.seats) if username_key(seat.name) == key]
    if len(found) != 1:
        seats = ", ".join(f"{seat.player_id} {quote(seat.name)}" for seat in room.seats)
        count = "Several players are" if found else "Nobody is"
        raise OperationError(f"{count} called {quote(typed)} in room {room.code}. It has: {seats}.")
    if room.settlement(found[0]):
        raise OperationError(f"The game of {quote(typed)} in room {room.code} is already over.")
    return room.code, room.seats[found[0]].player_id


async def resign_seat(admin: AdminStore, code: str, player_id: str) -> bool:
    """Whether the room's node did it in time."""
    order = Resignation(code, player_id, now() + _RESIGN_SECONDS * 1000)

    def with_order(notices: Notices) -> Notices:
        pending = (other for other in notices.resignations if other.until > now())
        return replace(notices, resignations=(*pending, order))

    await change_notices(admin.values, with_order)
    async for _ in _polling(_RESIGN_SECONDS + 1):
        room = try_load_room(await find_room(admin, code))
        if isinstance(room, Room):
            index = room.seat_of(player_id)
            if index is None or room.settlement(index):
                return True
    return False


def _in_force(sanction: Sanction | None) -> Report | None:
    if sanction and sanction.holds(now()):
        return {"until": sanction.until, "reason": sanction.reason}
    return None


async def _polling(seconds: float) -> AsyncIterator[None]:
    for _ in range(round(seconds / _POLL_SECONDS)):
        yield
        await asyncio.sleep(_POLL_SECONDS)
