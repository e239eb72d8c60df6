"""Takes over the rooms that nobody is running although the store says so."""

import asyncio

from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import Membership
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.nodes import NodeRegistry

# Few, so that rooms with players waiting are not held up behind the abandoned ones.
_AT_ONCE = 8


async def take_over_orphans(rooms: LocalRooms, membership: Membership, nodes: NodeRegistry) -> None:
    if rooms.closing or not membership.healthy:
        return
    await _take_over(rooms, list(rooms.in_doubt))
    for process in membership.dead:
        while not rooms.closing and (codes := await nodes.take_orphans(process, _AT_ONCE)):
            await _take_over(rooms, codes)


async def _take_over(rooms: LocalRooms, codes: list[str]) -> None:
    results = await asyncio.gather(*map(rooms.find, codes), return_exceptions=True)
    for code, result in zip(codes, results, strict=True):
        if isinstance(result, StoreUnavailable):
            rooms.in_doubt.setdefault(code, 0)
