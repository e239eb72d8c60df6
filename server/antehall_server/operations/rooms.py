"""One room as an operator sees it. Unless asked to reveal, it shows no more than a spectator sees.

Reports are the commands' JSON output, so their keys are a promise.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from antehall_engine.rejection import quote
from antehall_engine.rulesets import UnknownRuleset, load_ruleset
from antehall_server.operations.errors import OperationError
from antehall_server.protocol.errors import Code
from antehall_server.protocol.text import parse_room_code
from antehall_server.rooms.deadlines import next_deadline
from antehall_server.rooms.state import FinishedRoom, PlayingRoom, Room, WaitingRoom
from antehall_server.rooms.storage import LogEntry, UnreadableRoom, load_room
from antehall_server.rooms.views import render
from antehall_server.store.admin import AdminStore
from antehall_server.store.rooms import StoredRoom

Report = dict[str, Any]

_OVERDUE_MS = 10_000
_STALLED_MS = 120_000  # Twice the longest pause that a bot can be given.
# An allow-list, so that a new command's fields are hidden until somebody says otherwise.
_OPEN_FIELDS = ("type", "action", "mode", "name", "text", "level", "playerId", "players", "room")
_SECRET_OPTIONS = ("seed", "dealCode")  # Either gives away every deal.


def text(stored: StoredRoom, name: str) -> str:
    return stored.fields.get(name, b"").decode(errors="replace")


def number(stored: StoredRoom, name: str) -> int:
    value = stored.fields.get(name, b"")
    return int(value) if value.isdigit() else 0


async def find_room(admin: AdminStore, typed: str) -> StoredRoom:
    code = parse_room_code(typed)
    if code and (stored := (await admin.rooms.load([code]))[0]):
        return stored
    raise OperationError(f"There is no room {quote(typed)} in {admin.description}.")


def missing_ruleset(stored: StoredRoom) -> str | None:
    """The room's ruleset, if this release does not have it."""
    if name := text(stored, "ruleset"):
        try:
            load_ruleset(name)
        except UnknownRuleset:
            return name
    return None


def try_load_room(stored: StoredRoom) -> Room | str:
    """The room, or in a word why it cannot be read."""
    try:
        return load_room(stored)
    except UnreadableRoom as error:
        if error.refusal.code == Code.INTERNAL:
            return "damaged"
        return "ruleset" if missing_ruleset(stored) else "newer"


def summary(stored: StoredRoom, processes: Mapping[str, bool], now: int) -> Report:
    return _summary(stored, try_load_room(stored), processes, now)


async def describe(
    admin: AdminStore, stored: StoredRoom, now: int, *, last: int, reveal: bool
) -> Report:
    room, code, version = try_load_room(stored), stored.code, stored.version
    try:
        views = render(room) if isinstance(room, Room) else None
    except Exception:  # No node can run this room either, and its log is worth seeing.
        room, views = "damaged", None
    report = _summary(stored, room, await admin.nodes.processes(), now)
    ttl = await admin.room_ttl(code)
    report["expiresAt"] = ttl and now + ttl * 1000
    if views:
        room = views.room
        options = views.public["options"]
        report |= {
            "createdAt": room.meta.created_at,
            "pausedAt": room.paused_at if isinstance(room, PlayingRoom) else None,
            "host": room.meta.host,
            "options": {k: v for k, v in options.items() if reveal or k not in _SECRET_OPTIONS},
            "seedHash": room.meta.seed_hash,
            "waitingFor": _awaited(room),
        }
        for player, seat in zip(report["players"], room.seats, strict=True):
            player |= views.public["players"][seat.player_id] | {"seq": seat.seq}
            if reveal:
                player["private"] = views.own[seat.player_id]
        if reveal:
            report["seed"] = room.meta.seed
    after = max(0, version - last)
    report["commands"] = await commands(admin, code, after, version, reveal=reveal)
    return report


async def log_between(
    admin: AdminStore, code: str, after: int, until: int
) -> list[tuple[int, bytes]]:
    entries: list[tuple[int, bytes]] = []
    for start in range(after, until, 500):
        entries += await admin.upkeep.log_page(code, start, min(start + 500, until))
    if len(entries) < until - after and len(whole := await admin.rooms.read_log(code)) >= until:
        return list(enumerate(whole, start=1))[after:until]  # Its start was archived.
    return entries


async def commands(
    admin: AdminStore, code: str, after: int, until: int, *, reveal: bool
) -> list[Report]:
    entries = await log_between(admin, code, after, until)
    return [{"version": version, **_command(entry, reveal)} for version, entry in entries]


def _command(logged: bytes, reveal: bool) -> Report:
    try:
        entry = msgspec.json.decode(logged, type=LogEntry)
    except ValueError:
        return {"at": 0, "playerId": None, "forced": False, "command": {"type": "unreadable"}}
    report: Report = {"at": entry.at, "playerId": entry.player, "forced": entry.forced}
    if reveal:
        return report | {"command": entry.command, "shown": entry.shown}
    command = {name: value for name, value in entry.command.items() if name in _OPEN_FIELDS}
    if cards := entry.command.get("selectedCards"):
        command["cardCount"] = len(cards)
    return report | {"command": command}


def _summary(
    stored: StoredRoom, room: Room | str, processes: Mapping[str, bool], now: int
) -> Report:
    process = text(stored, "process")
    seats = room.seats if isinstance(room, Room) else ()
    return {
        "room": stored.code,
        "mode": text(stored, "mode"),
        **({"missingRuleset": missing_ruleset(stored)} if room == "ruleset" else {}),
        "status": text(stored, "status"),
        "version": stored.version,
        "owner": text(stored, "owner") or None,
        "ownerAlive": processes.get(process, False),
        "updatedAt": number(stored, "updatedAt"),
        "stuck": room if isinstance(room, str) else _why_stuck(room, process, processes, now),
        "players": [
            {
                "playerId": s.player_id,
                "name": s.name,
                "connected": s.connected,
                "bot": bool(s.bot_level),
            }
            for s in seats
        ],
    }


def _why_stuck(room: Room, process: str, processes: Mapping[str, bool], now: int) -> str | None:
    # A room without an owner is not in memory, and its clocks stand still.
    if not process or isinstance(room, FinishedRoom):
        return None
    if not processes.get(process):
        return "orphaned"
    if due := next_deadline(room):
        return "overdue" if now - due.at > _OVERDUE_MS else None
    if isinstance(room, WaitingRoom) or room.paused_at or now - room.updated_at < _STALLED_MS:
        return None
    has_person_to_move = any(not room.seats[index].bot_level for index in _to_move(room))
    # Bots pause when nobody is there.
    return "stalled" if room.has_someone_connected() and not has_person_to_move else None


def _to_move(room: PlayingRoom) -> list[int]:
    return [index for index in range(len(room.seats)) if room.awaits(index)]


def _awaited(room: Room) -> list[Report]:
    if isinstance(room, FinishedRoom):
        return []
    if isinstance(room, WaitingRoom):
        due, host = next_deadline(room), room.meta.host
        return [{"playerId": host, "to": "start", "until": due and due.at}] if host else []
    awaited = []
    for index in _to_move(room):
        running, away = room.deadlines[index], room.away_deadline(index)
        until = min(filter(None, (running.move, running.catch_up, away)), default=None)
        awaited.append(
            {
                "playerId": room.seats[index].player_id,
                "to": "return" if away else "move",
                "until": None if room.paused_at else until,
            }
        )
    return awaited
