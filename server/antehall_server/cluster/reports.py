"""The stored values through which nodes and an operator's commands tell each other things."""

from msgspec import Struct, field

REPORT_SECONDS = 1


class NodeReport(Struct, frozen=True, rename="camel"):
    """Nodes of two releases overlap in a deploy, so every field has a default."""

    release: str = ""
    started_at: int = 0
    unready_reason: str | None = field(default=None, name="trouble")
    sockets: int = 0
    rooms: int = 0  # In memory.
    commits_per_second: float = 0
    cpu_percent: float = 0  # Of one core.
    rewinds: int = 0


def report_key(process: str) -> str:
    return f"node:{process}"


def drain_key(process: str) -> str:
    # By process, not by node: the node's next run must not obey it.
    return f"drain:{process}"


def closed_key(code: str) -> str:
    """Tells a room that was closed from one that expired or was lost."""
    return f"closed:{code}"
