from collections import defaultdict
from typing import Annotated

from typer import Option

from antehall_client import AntehallError
from antehall_client.loadtest import Plan, run
from antehall_client.loadtest.stats import Stats
from bench import output
from bench.flags import Players, Rate, Repeats, Seconds
from bench.processes import BenchError, ProcessGroup, stored_bytes
from bench.testbed import Clocks, Figures, cpu_figures

# Long enough for every player to be some way into a game.
_RAMP_SECONDS = 3


def modes(
    repeats: Repeats = 3,
    seconds: Seconds = 15,
    players: Players = 200,
    rate: Rate = 500,
    mode: Annotated[
        list[str] | None, Option(help="Repeatable. By default classic and run.")
    ] = None,
) -> None:
    """Game modes side by side, as `antehall loadtest` plays them."""
    results: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        for name in mode or ("classic", "run"):
            output.progress(f"{name}, run {repeat + 1} of {repeats}")
            results[name].append(_measure(name, players, rate, seconds))
    columns = output.PACED_COLUMNS | {"games": "Games", "stored": "Bytes kept in Redis/move"}
    output.print_figures(f"{players:,} players, seating included", results, columns)


def _measure(mode: str, players: int, rate: int, seconds: int) -> Figures:
    with ProcessGroup() as processes:
        redis = processes.redis()
        server = processes.antehall(redis)
        readings, stored = [], []

        def read_clocks(second: int, stats: Stats) -> None:
            readings.append(Clocks(second, server.cpu_seconds(), redis.cpu_seconds(), 0))
            stored.append(stored_bytes(redis))

        plan = Plan(
            urls=[f"ws://{server.address}/ws"],
            mode=mode,
            players=players,
            rate=rate,
            seconds=seconds,
            ramp_up=_RAMP_SECONDS,
        )
        try:
            report = run(plan, read_clocks)
        except (AntehallError, ValueError) as error:
            raise BenchError(str(error)) from None
    if faults := {key: report[key] for key in ("errorsByCode", "lost", "doubled") if report[key]}:
        raise BenchError(f"Moves failed, so there is no figure: {faults}")
    for warning in report["warnings"]:
        print(f"Warning, for {mode}: {warning}")
    spent = readings[-1].since(readings[_RAMP_SECONDS - 1])
    moves = report["movesPerSecond"] * seconds
    return cpu_figures(moves, spent) | {
        "stored": (stored[-1] - stored[_RAMP_SECONDS - 1]) / moves,
        "p50_ms": report["latencyMs"]["p50"],
        "p99_ms": report["latencyMs"]["p99"],
        "driver_busy": 100 * report["generator"]["cpuShare"],
        "lag_ms": report["generator"]["lagMs"]["p99"],
        "games": report["games"],
    }
