"""Tells the nodes that keep records from those that do not, by the names of their processes.

A node of the first release would accept a revoked token, and would take an archived room for a
damaged one. So would a later node that was started before the store had a database.
"""

from antehall_server.store.base import Store

_KEEPS_RECORDS, _KEEPS_NONE = "+records", "+norecords"


def process_name(node_id: str, random_part: str, *, keeps_records: bool) -> str:
    return f"{node_id}/{random_part}{_KEEPS_RECORDS if keeps_records else _KEEPS_NONE}"


def is_first_release(process: str) -> bool:
    return not process.endswith((_KEEPS_RECORDS, _KEEPS_NONE))


async def first_release_alive(store: Store) -> bool:
    """Whether a living node knows nothing of the records."""
    processes = await store.nodes.processes()
    return any(alive and not name.endswith(_KEEPS_RECORDS) for name, alive in processes.items())
