"""All rooms and all nodes. A few fields of each room decide whether it is read in full."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence

import msgspec
from msgspec import Struct

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.reports import NodeReport, report_key
from antehall_server.operations.rooms import Report, missing_ruleset, number, summary, text
from antehall_server.rooms.options import current_modes
from antehall_server.rooms.state import Status
from antehall_server.store.admin import AdminStore
from antehall_server.store.nodes import node_of
from antehall_server.store.rooms import StoredRoom

_SEATS = [f"seat:{n}" for n in range(max(mode.seat_range[-1] for mode in current_modes().values()))]
_LOADED_AT_ONCE = 100

now = ClockAndRandom().now


class _SeatedPlayer(Struct, rename="camel"):
    player_id: str
    name: str


class RoomFilter(Struct, frozen=True, kw_only=True):
    status: str | None = None
    mode: str | None = None
    node: str | None = None
    player: str | None = None  # An id, or part of a name.
    idle_seconds: int = 0
    stuck: bool = False

    def fields(self) -> list[str]:
        needs = {
            "status": self.status or self.stuck,
            "mode": self.mode,
            "owner": self.node or self.stuck,
            "ruleset": self.stuck,
        }
        seats = _SEATS if self.player else []
        return ["updatedAt", *(name for name, needed in needs.items() if needed), *seats]

    def may_be(self, room: StoredRoom) -> bool:
        for name, wanted in (("status", self.status), ("mode", self.mode), ("owner", self.node)):
            if wanted and text(room, name) != wanted:
                return False
        if self.idle_seconds and number(room, "updatedAt") > now() - self.idle_seconds * 1000:
            return False
        if self.stuck and not _may_be_stuck(room):
            return False
        return not self.player or _is_seated(self.player, room)


def _may_be_stuck(room: StoredRoom) -> bool:
    # A room without an owner is loaded on demand, unless its ruleset is missing.
    is_unfinished = text(room, "status") != Status.FINISHED
    return is_unfinished and bool(text(room, "owner") or missing_ruleset(room))


def _is_seated(player: str, room: StoredRoom) -> bool:
    try:
        seats = [
            msgspec.json.decode(room.fields[n], type=_SeatedPlayer) for n in _SEATS if text(room, n)
        ]
    except ValueError:
        return False
    return any(s.player_id == player or player.casefold() in s.name.casefold() for s in seats)


async def list_rooms(admin: AdminStore, wanted: RoomFilter, limit: int | None = None) -> Report:
    """The rooms that changed last come first."""
    total, found = 0, []
    async for page in admin.upkeep.scan(wanted.fields()):
        total += len(page)
        found += [(number(room, "updatedAt"), room.code) for room in page if wanted.may_be(room)]
    codes = [code for _, code in sorted(found, reverse=True)]
    if not wanted.stuck:
        rooms = [room async for room in _summaries(admin, codes[:limit])]
        return {"rooms": rooms, "matching": len(codes), "total": total}
    stuck = [room async for room in _summaries(admin, codes) if room["stuck"]]
    return {"rooms": stuck[:limit], "matching": len(stuck), "total": total}


async def _summaries(admin: AdminStore, codes: Sequence[str]) -> AsyncIterator[Report]:
    for start in range(0, len(codes), _LOADED_AT_ONCE):
        read_at = now()
        page = await admin.rooms.load(codes[start : start + _LOADED_AT_ONCE])
        processes = await admin.nodes.processes()
        for stored in filter(None, page):
            yield summary(stored, processes, read_at)


async def count_rooms(admin: AdminStore) -> Report:
    kinds: Counter[tuple[str, str]] = Counter()
    async for page in admin.upkeep.scan(["mode", "status"]):
        kinds.update((text(room, "mode"), text(room, "status")) for room in page)

    def by_status(modes: Sequence[str]) -> Mapping[str, int]:
        return {status: sum(kinds[mode, status] for mode in modes) for status in Status}

    modes = sorted({mode for mode, _ in kinds})
    return {
        "total": kinds.total(),
        "byStatus": by_status(modes),
        "byMode": {mode: by_status([mode]) for mode in modes},
    }


async def list_nodes(admin: AdminStore) -> list[Report]:
    nodes = []
    processes, leaseholders = await admin.nodes.processes(), await admin.leaseholders()
    for process, alive in sorted(processes.items()):
        if process not in leaseholders:  # It left, and only its rooms keep it registered.
            continue
        stored = await admin.values.get(report_key(process)) if alive else None
        report = msgspec.json.decode(stored or b"{}", type=NodeReport)
        nodes.append(
            {"node": node_of(process), "process": process, "alive": alive}
            | msgspec.to_builtins(report)
        )
    return nodes


async def collect_stats(admin: AdminStore, rooms: Report) -> Report:
    """`rooms` is from `count_rooms`, which is slow enough for a live view to run it less often."""
    nodes = await list_nodes(admin)
    return {
        "store": {"description": admin.description} | msgspec.to_builtins(await admin.usage()),
        "rooms": rooms,
        "nodes": nodes,
        "sockets": sum(node["sockets"] for node in nodes),
        "commitsPerSecond": round(sum(node["commitsPerSecond"] for node in nodes), 1),
    }
