"""Every setting of a node. Each is a flag of `antehall serve` and an `ANTEHALL_*` variable."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

HOUR = 3600
DAY = 24 * HOUR
BACKLOG = 4096  # Connections that may wait to be accepted.


@dataclass(frozen=True, slots=True)
class Meta:
    """What a setting is for, and which values it takes."""

    group: str
    help: str
    min: float | None = None
    max: float | None = None
    is_list: bool = False  # Separated by commas, and so free to span lines.


def _limit(help: str, min: int = 1, max: int | None = None) -> Meta:
    return Meta("Limits", help, min, max)


def _expiry(kind: str) -> Meta:
    return Meta("Store", f"Seconds that {kind} is kept after its last change.", min=1, max=10**9)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    host: Annotated[str, Meta("Network", "Address to listen on.")] = "127.0.0.1"
    port: Annotated[int, Meta("Network", "0 picks a free port.", min=0, max=65535)] = 8000
    base_path: Annotated[
        str, Meta("Network", "Serve everything under this path, as in /games/antehall.")
    ] = ""
    allowed_origins: Annotated[
        str,
        Meta(
            "Network", "Other sites whose pages may connect, comma-separated, or *.", is_list=True
        ),
    ] = ""
    trusted_proxies: Annotated[
        str,
        Meta("Network", "Addresses or networks whose X-Forwarded-For is believed.", is_list=True),
    ] = ""
    ping_seconds: Annotated[
        float, Meta("Network", "Seconds between pings. Keep it under a proxy's timeout.", min=0.1)
    ] = 20
    metrics_port: Annotated[
        int | None, Meta("Network", "Serve Prometheus's /metrics here.", min=0, max=65535)
    ] = None
    metrics_host: Annotated[
        str, Meta("Network", "Address for --metrics-port, which has no password.")
    ] = "127.0.0.1"

    redis_url: Annotated[
        str | None, Meta("Store", "Keep rooms in Redis. Without it, SQLite under --data-dir.")
    ] = None
    data_dir: Annotated[Path, Meta("Store", "Where SQLite keeps its files.")] = Path(
        "antehall-data"
    )
    key_prefix: Annotated[str, Meta("Store", "Start of every Redis key.")] = "antehall:"
    wait_replicas: Annotated[
        int, Meta("Store", "Redis replicas that must have a move before it counts.", min=0)
    ] = 0
    waiting_ttl: Annotated[int, _expiry("a room that never started")] = HOUR
    playing_ttl: Annotated[int, _expiry("a game in play")] = 30 * DAY
    finished_ttl: Annotated[int, _expiry("a finished game")] = DAY
    tournament_ttl: Annotated[int, _expiry("a tournament")] = 30 * DAY

    database_url: Annotated[
        str | None,
        Meta("Records", "sqlite:///PATH or postgresql://... By default, SQLite under --data-dir."),
    ] = None
    records_ttl: Annotated[
        int, Meta("Records", "Seconds that a recorded game is kept; 0 for ever.", min=0, max=10**10)
    ] = 0
    archive_seconds: Annotated[
        int, Meta("Records", "Seconds before a quiet, recorded room leaves Redis.", min=1)
    ] = 60

    node_id: Annotated[
        str | None, Meta("Node", "This node's name. By default, host name and port.")
    ] = None
    workers: Annotated[
        int, Meta("Node", "Nodes to run behind the port. More than 1 needs Redis.", min=1)
    ] = 1
    token_secret: Annotated[
        str | None,
        Meta(
            "Node",
            "Signs guest tokens; NEW,OLD accepts both. By default, kept in the store.",
            is_list=True,
        ),
    ] = None
    drain_delay: Annotated[
        float, Meta("Node", "Seconds that /readyz fails on SIGTERM before sockets close.", min=0)
    ] = 0
    idle_seconds: Annotated[
        int, Meta("Node", "Seconds before a room with nobody in it leaves memory.", min=0)
    ] = 30
    bot_seconds: Annotated[
        float, Meta("Node", "Seconds that a bot waits before each move.", min=0, max=60)
    ] = 0.25

    no_rate_limits: Annotated[
        bool, Meta("Limits", "Lift the rate limits and the caps per address.")
    ] = False
    max_frame_bytes: Annotated[int, _limit("Largest frame a client may send.", 256)] = 16 * 1024
    max_frame_depth: Annotated[int, _limit("Deepest nesting in a frame.", 2, 200)] = 16
    max_send_buffer: Annotated[int, _limit("Unread bytes that drop a client.", 16384)] = 256 * 1024
    hello_seconds: Annotated[int, _limit("Seconds a socket has to say hello.")] = 10
    commands_per_second: Annotated[int, _limit("Per socket; bursts may be twice this.")] = 50
    chats_per_minute: Annotated[int, _limit("Per socket, in bursts of up to 8.")] = 30
    sockets_per_address: Annotated[int, _limit("Open sockets per address, on one node.")] = 200
    rooms_per_minute: Annotated[int, _limit("New rooms per address, on one node.")] = 120
    tournaments_per_hour: Annotated[int, _limit("New tournaments per address, on one node.")] = 10
    spectators_per_room: Annotated[int, _limit("Spectators in one room.", 0)] = 1000
    log_entries_per_seat: Annotated[int, _limit("A seat's share of its room's log.")] = 10_000
