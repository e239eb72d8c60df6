"""Changes that an operator makes to a running service."""

import asyncio
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress

from antehall_engine.rejection import quote
from antehall_server.cluster.reports import closed_key, drain_key
from antehall_server.operations.errors import OperationError
from antehall_server.players.tokens import SECRET_KEY, split_secrets
from antehall_server.store.admin import AdminStore
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.nodes import node_of

OPERATOR = "(operator)"  # In place of a node's name.

_ORDER_TTL = 60
_POLL_SECONDS = 0.1


async def close_room(admin: AdminStore, code: str) -> None:
    """A commit never recreates a missing room, so its owner can neither write nor answer again."""
    with suppress(StoreUnavailable):  # A store that is full still deletes.
        await admin.values.put(closed_key(code), b"1", _ORDER_TTL)
    await admin.delete(code)
    await admin.public_rooms.remove([code])


async def mark_as_orphans(admin: AdminStore, codes: Collection[str]) -> None:
    """Leaves rooms to the nodes the way a dead process does, so that one of them takes each."""
    if codes:
        process = f"{OPERATOR}/{secrets.token_hex(6)}"
        for code in codes:
            await admin.nodes.track(process, code)
        await admin.nodes.beat(process, 0)


async def live_processes(admin: AdminStore) -> dict[str, str]:
    """The process of each node that is alive."""
    processes = await admin.nodes.processes()
    return {node_of(process): process for process, alive in processes.items() if alive}


def process_named(node: str, alive: dict[str, str]) -> str:
    if node not in alive:
        others = f"These are: {', '.join(sorted(alive))}." if alive else "None is."
        raise OperationError(f"No node {quote(node)} is running. {others}")
    return alive[node]


async def drain(admin: AdminStore, process: str, seconds: float) -> bool:
    """Whether it left within that time."""
    await admin.values.put(drain_key(process), b"1", _ORDER_TTL)
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while (await admin.nodes.processes()).get(process):
        if clock() >= deadline:
            return False
        await asyncio.sleep(_POLL_SECONDS)
    return True


async def change_secrets(admin: AdminStore, change: Callable[[list[bytes]], list[bytes]]) -> int:
    """Rewrites the stored token secrets, and returns how many there then are."""
    while True:
        held = await admin.values.get(SECRET_KEY)
        changed = list(dict.fromkeys(change(split_secrets(held or b""))))
        if await admin.values.swap(SECRET_KEY, held, b",".join(changed), None):
            return len(changed)


async def rotate_secret(admin: AdminStore, *, retire: bool) -> int:
    def change(held: list[bytes]) -> list[bytes]:
        if not held:
            raise OperationError(
                f"There is no token secret in {admin.description}. "
                "If the nodes are given one, rotate it with --token-secret NEW,OLD."
            )
        return held[:1] if retire else [secrets.token_hex(32).encode(), *held]

    return await change_secrets(admin, change)
