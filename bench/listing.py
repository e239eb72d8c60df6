"""How long the inspection commands take in a large store: `python -m bench.listing`."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import redis
import typer
from msgspec.structs import replace

from antehall_engine.rejection import Rejected
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.protocol.text import room_code
from antehall_server.rooms import lobby, seating
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.state import Change, WaitingRoom
from antehall_server.rooms.storage import make_commit
from antehall_server.settings import Settings
from antehall_server.store.opening import open_store
from antehall_server.store.rooms import Commit, Outcome, owner_fields
from bench import output
from bench.flags import Repeats
from bench.processes import BenchError, ProcessGroup

_COMMANDS = ("rooms", "rooms --stuck", "rooms --player nobody", "stats", "doctor")
_OWNED_ONE_IN = 40  # 2,500 of 100,000: the tables of 10,000 players.
_OWNER = "bench/0"


def listing(
    rooms: Annotated[int, typer.Option(min=1, help="Rooms in the store.")] = 100_000,
    repeats: Repeats = 3,
) -> None:
    """Times each command from start to exit, on four-player classic games in play."""
    with ProcessGroup() as processes, TemporaryDirectory() as directory:
        server = processes.redis()
        url, client = f"redis://{server.address}", redis.Redis("127.0.0.1", server.port)
        for settings in (Settings(redis_url=url), Settings(data_dir=Path(directory))):
            asyncio.run(_fill(settings, rooms))
        rows = []
        for command in _COMMANDS:
            output.progress(command)
            client.config_resetstat()
            on_redis = median(_time(command, "--redis-url", url) for _ in range(repeats))
            on_sqlite = median(_time(command, "--data-dir", directory) for _ in range(repeats))
            rows.append([command, f"{on_redis:.1f}", f"{on_sqlite:.1f}", _slowest(client)])
    header = ["Command", "Redis, s", "SQLite, s", "Slowest kind of Redis call, mean ms"]
    output.print_table(f"{rooms:,} rooms", header, rows)


async def _fill(settings: Settings, rooms: int) -> None:
    store, game = await open_store(settings, ClockAndRandom().now), _game_in_play(settings)
    asleep, owned = ({**game.fields, **owner_fields(process)} for process in ("", _OWNER))
    commits = [
        replace(game, code=code, fields=asleep if n % _OWNED_ONE_IN else owned)
        for n, code in enumerate(sorted(map(room_code, range(rooms))))
    ]
    for start in range(0, rooms, 500):
        if set(await store.rooms.commit(commits[start : start + 500])) != {Outcome.STORED}:
            raise BenchError("The store did not take every room.")
    await store.close()


def _game_in_play(settings: Settings) -> Commit:
    """A room's creation and its deal, as one commit."""
    setup, now = parse_setup("classic", {}), ClockAndRandom().now()
    assert not isinstance(setup, Rejected)
    seats = tuple(
        PersonSeat(
            player_id=f"p_{n:016}",
            name=f"Player {n}",
            holder=SubscriptionId(_OWNER, n),
            held_since=now,
        )
        for n in range(4)
    )
    created = seating.create("", setup, "0" * 64, seats[0], now)
    full = replace(created.room, seats=seats, version=1, updated_at=now)
    assert isinstance(full, WaitingRoom)
    started = lobby.start(full)
    assert not isinstance(started, Rejected)
    first = make_commit(Change(created.room, full, created), "1-bench", settings)
    deal = make_commit(Change(full, started.room, started), "1-bench", settings)
    return replace(deal, fields={**first.fields, **deal.fields})


def _time(command: str, *store: str) -> float:
    words = [sys.executable, "-m", "antehall_server", *command.split(), *store]
    started = time.perf_counter()
    done = subprocess.run(words, capture_output=True, text=True)
    if done.stderr:
        raise BenchError(done.stderr)
    return time.perf_counter() - started


def _slowest(client: Any) -> str:
    calls = client.info("commandstats")
    means = {name: stats["usec_per_call"] for name, stats in calls.items() if stats["calls"] > 10}
    name = max(means, key=means.__getitem__)
    return f"{name.removeprefix('cmdstat_').upper()} {means[name] / 1000:.1f}"


if __name__ == "__main__":
    typer.run(listing)
