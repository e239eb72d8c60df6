from typing import Annotated

from typer import Option

from antehall_client.loadtest import Plan, run
from bench import output
from bench.flags import Seconds
from bench.output import Target
from bench.processes import BenchError, ProcessGroup


def tournament(
    players: Annotated[int, Option(min=4, max=256)] = 256, seconds: Seconds = 60
) -> None:
    """How soon after a round's last result the next round's rooms are ready, on two nodes."""
    with ProcessGroup() as processes:
        redis = processes.redis()
        urls = [f"ws://{processes.antehall(redis).address}/ws" for _ in range(2)]
        report = run(Plan(urls=urls, players=players, seconds=seconds, tournament="swiss"))
    waits = report["nextRoundMs"]
    if report["errors"] or report["lost"] or report["doubled"] or not waits["count"]:
        raise BenchError(f"The tournament did not go through: {report['errorsByCode']}.")
    cells = [
        report["games"],
        waits["count"],
        waits["p50"],
        waits["max"],
        report["latencyMs"]["p99"],
    ]
    output.print_table(
        f"A Swiss of {players} players. Both nodes are on one core",
        ["Games", "Changes of round", "Median ms", "Longest ms", "Moves' p99 ms"],
        [[f"{cell:,.0f}" for cell in cells]],
    )
    output.print_targets(
        [Target("Seconds from the last result to the rooms", waits["max"] / 1000, 2)]
    )
