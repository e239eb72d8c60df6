"""The views that keep running: `room --follow` and `top`. Both outlast an outage of the store."""

import asyncio
from collections.abc import AsyncIterator

from rich.live import Live

from antehall_server.cli import tables
from antehall_server.cli.output import print_json
from antehall_server.operations.overview import collect_stats, count_rooms, now
from antehall_server.operations.rooms import Report, commands, text
from antehall_server.rooms.state import Status
from antehall_server.store.admin import AdminStore
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import StoredRoom

_FOLLOW_SECONDS = 0.25
_TOP_SECONDS = 1
# Counting reads every room, so `top` pauses this many times as long as a count took.
_PAUSE_PER_COUNT = 20


async def follow(admin: AdminStore, room: StoredRoom, *, reveal: bool, as_json: bool) -> None:
    async for change in _changes(admin, room, reveal):
        if as_json:
            print_json(change, one_line=True)
        else:
            tables.show(
                tables.command(change) if "command" in change else tables.cell(change["note"])
            )


async def _changes(admin: AdminStore, room: StoredRoom, reveal: bool) -> AsyncIterator[Report]:
    is_away = False
    while text(room, "status") != Status.FINISHED:
        await asyncio.sleep(_FOLLOW_SECONDS)
        try:
            (latest,) = await admin.rooms.load([room.code])
            until = latest.version if latest else 0
            logged = await commands(admin, room.code, room.version, until, reveal=reveal)
        except StoreUnavailable as error:
            if not is_away:
                yield {"note": f"The store is away: {error}"}
            is_away = True
            continue
        if latest is None:
            yield {"note": "The room is gone."}
            return
        if latest.version < room.version:
            yield {"note": f"The room went back to version {latest.version}."}
        if text(latest, "process") != text(room, "process"):
            yield {"note": f"The owner is now {text(latest, 'owner') or 'nobody'}."}
        for command in logged:
            yield command
        room, is_away = latest, False
    yield {"note": "The game is over."}


async def top(admin: AdminStore, *, as_json: bool) -> None:
    if as_json:
        async for stats in _stats_each_second(admin):
            print_json(stats, one_line=True)
    elif tables.console.is_terminal:
        with Live(console=tables.console, screen=True, auto_refresh=False) as screen:
            async for stats in _stats_each_second(admin):
                screen.update(tables.top(stats), refresh=True)
    else:
        async for stats in _stats_each_second(admin):
            tables.show(tables.top(stats))


async def _stats_each_second(admin: AdminStore) -> AsyncIterator[Report]:
    rooms: Report = {}
    count_at = 0
    while True:
        try:
            if (started := now()) >= count_at:
                rooms = await count_rooms(admin)
                count_at = now() + (now() - started) * _PAUSE_PER_COUNT
            stats = await collect_stats(admin, rooms)
        except StoreUnavailable as error:
            stats = {"note": f"{admin.description} is away: {error}"}
        yield {"at": now()} | stats
        await asyncio.sleep(_TOP_SECONDS)
