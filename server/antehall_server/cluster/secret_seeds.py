"""Tells whether a shared seed is still secret, and publishes one before its time.

Rooms and records say only when their seed is published at the latest. An earlier publication is one
stored value, so it opens them all in one step. If that value is lost, they wait for the time.
"""

import asyncio
from collections.abc import Callable, Iterable

from antehall_engine.chance import seed_hash
from antehall_server.rooms.actor import RoomActor
from antehall_server.rooms.lobby import publish_seed
from antehall_server.rooms.secret_seeds import Secret, SharedSeed
from antehall_server.store.values import KeyValueStore

PUBLISHED_PREFIX = "published:"
PUBLICATION_POLL_SECONDS = 0.5


class SecretSeeds:
    def __init__(self, now: Callable[[], int], values: KeyValueStore) -> None:
        self._now, self._values = now, values

    async def publish(self, shared: SharedSeed) -> None:
        """Doing it twice changes nothing."""
        if (left := shared.secret.until - self._now()) > 0:
            key = PUBLISHED_PREFIX + seed_hash(shared.seed)
            await self._values.put(key, b"1", left // 1000 + 60)

    async def in_force(self, hash: str, secret: Secret | None) -> Secret | None:
        """The secret that a room or a record names, unless it has ended since."""
        if secret is None or self._now() >= secret.until:
            return None
        return None if secret.sooner and await self._values.get(PUBLISHED_PREFIX + hash) else secret

    async def open_rooms(self, actors: Iterable[RoomActor]) -> None:
        """Asks once for each seed, however many rooms share it."""
        sharing: dict[tuple[str, Secret], list[RoomActor]] = {}
        for actor in actors:
            if secret := (meta := actor.room.meta).secret:
                sharing.setdefault((meta.seed_hash, secret), []).append(actor)
        for (hash, secret), waiting in sharing.items():
            if not await self.in_force(hash, secret):
                for actor in waiting:
                    actor.run(publish_seed)
                    await asyncio.sleep(0)  # At midnight, every daily run opens at once.
