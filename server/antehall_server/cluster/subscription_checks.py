"""Asks whether each local room's subscriptions still exist, and unloads rooms with none."""

import asyncio
from collections import defaultdict

from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.relay import Relay
from antehall_server.rooms.messages import SubscriptionCheck

_ROOMS_PER_TURN = 100


async def check_subscriptions(rooms: LocalRooms, membership: Membership, relay: Relay) -> None:
    actors = list(rooms.actors.values())
    for start in range(0, len(actors), _ROOMS_PER_TURN):
        by_process: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for actor in actors[start : start + _ROOMS_PER_TURN]:
            for subscription in actor.subscriptions():
                by_process[subscription.process].append((actor.room.code, subscription.number))
            rooms.unload_if_idle(actor)
        for process in await membership.dead_among(by_process):
            rooms.on_process_died(process)
        for process, expected in by_process.items():
            relay.send(process, SubscriptionCheck(membership.process, expected))
        await asyncio.sleep(0)
