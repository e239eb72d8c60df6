import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from redis import Redis
from typer import Option

from antehall_client import AntehallError
from antehall_client.loadtest import Plan, run
from antehall_client.loadtest.stats import Stats
from bench import output
from bench.flags import Players, Rate, Repeats, Seconds
from bench.processes import BenchError, ProcessGroup, ServerProcess
from bench.testbed import Clocks, Figures, cpu_figures

# Rooms are archived almost at once, so that from the end of the ramp the node archives as many
# rooms as it records, as it does after a minute with the default.
_ARCHIVE_SECONDS = 1
_RAMP_SECONDS = 5
_BYTES_PER_MOVE_BEFORE = 940
_PATIENCE_SECONDS = 30


def records(
    repeats: Repeats = 3,
    seconds: Seconds = 15,
    players: Players = 200,
    rate: Rate = 500,
    mode: Annotated[str, Option(help="The game that is played.")] = "classic",
    database_url: Annotated[
        str | None, Option(help="A scratch database. By default, a new SQLite file for each run.")
    ] = None,
) -> None:
    """What recording costs a node under `antehall loadtest`, and what stays in Redis."""
    results: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        for name in ("without records", "with records"):
            output.progress(f"{name}, run {repeat + 1} of {repeats}")
            with TemporaryDirectory(prefix="antehall-bench-") as directory:
                url = database_url or f"sqlite:///{Path(directory, 'records.sqlite3')}"
                given = url if name == "with records" else None
                results[name].append(_measure(given, mode, players, rate, seconds))
    columns = output.PACED_COLUMNS | {"games": "Games", "stored": "Bytes left in Redis/move"}
    output.print_figures(f"{players:,} players of {mode}, seating included", results, columns)
    ours, base = results["with records"], results["without records"]
    cpu, stored = output.ratio(ours, base, "server_us"), output.middle(ours, "stored")
    output.print_targets(
        [
            output.Target("The node's CPU, with records / without", cpu, 1.1),
            output.Target("Bytes left in Redis per move", stored, _BYTES_PER_MOVE_BEFORE / 10),
        ]
    )


def _measure(database_url: str | None, mode: str, players: int, rate: int, seconds: int) -> Figures:
    with ProcessGroup() as processes:
        redis = processes.redis()
        flags = ["--database-url", database_url, "--archive-seconds", _ARCHIVE_SECONDS]
        server = processes.antehall(redis, more_flags=flags if database_url else ())
        readings = []

        def read_clocks(second: int, stats: Stats) -> None:
            readings.append(Clocks(second, server.cpu_seconds(), redis.cpu_seconds(), 0))

        urls = [f"ws://{server.address}/ws"]
        plan = Plan(
            urls=urls, mode=mode, players=players, rate=rate, seconds=seconds, ramp_up=_RAMP_SECONDS
        )
        try:
            report = run(plan, read_clocks)
        except (AntehallError, ValueError) as error:
            raise BenchError(str(error)) from None
        if database_url:
            _wait_until_archived(redis)
        server.stop()
        stored = _bytes_of_all_keys(redis)
    if faults := {key: report[key] for key in ("errorsByCode", "lost", "doubled") if report[key]}:
        raise BenchError(f"Moves failed, so there is no figure: {faults}")
    spent = readings[-1].since(readings[_RAMP_SECONDS - 1])
    return cpu_figures(report["movesPerSecond"] * seconds, spent) | {
        "stored": stored / report["moves"],
        "p50_ms": report["latencyMs"]["p50"],
        "p99_ms": report["latencyMs"]["p99"],
        "driver_busy": 100 * report["generator"]["cpuShare"],
        "lag_ms": report["generator"]["lagMs"]["p99"],
        "games": report["games"],
    }


def _bytes_of_all_keys(redis: ServerProcess) -> int:
    """What deleting them frees. That leaves out Redis's buffers, scripts and statistics."""
    with Redis("127.0.0.1", redis.port, protocol=2) as client:
        client.info("memory")  # A command's first use costs memory.
        for words in ("SELECT 1", "FLUSHDB", "SELECT 0"):
            client.execute_command(*words.split())
        before = client.info("memory")["used_memory"]
        client.flushdb()
        return int(before - client.info("memory")["used_memory"])


def _wait_until_archived(redis: ServerProcess) -> None:
    """From then on, Redis holds the same until the rooms expire."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with Redis("127.0.0.1", redis.port, protocol=2) as client:
        for key in list(client.scan_iter("antehall:room:*}", count=1000)):
            while client.hmget(key, ["status", "archived"]) == [b"finished", None]:
                if time.monotonic() > deadline:
                    raise BenchError(f"{key.decode()} was not archived.")
                time.sleep(0.1)
