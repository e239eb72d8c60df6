from collections import defaultdict
from typing import Annotated

from typer import Option

from bench import output
from bench.driver import Driver
from bench.flags import Rate, Repeats, Seconds, Tables
from bench.output import Target
from bench.processes import ProcessGroup
from bench.testbed import Figures, Testbed, move_figures

# Brisk, so that what the node does when idle is a small part of what is measured.
_RATE_FOR_COST = 25


def spectators(
    repeats: Repeats = 3,
    few: Annotated[int, Option(min=1, help="The smaller audience.")] = 100,
    many: Annotated[int, Option(min=1, max=1000, help="The larger audience.")] = 1000,
    watched_rate: Annotated[int, Option(min=1, help="Moves a second in the watched room.")] = 4,
    seconds: Seconds = 10,
    tables: Tables = 100,
    rate: Rate = 500,
) -> None:
    """What one room's audience costs, and what it does to the other rooms."""
    alone: dict[str, list[Figures]] = defaultdict(list)
    others: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        with ProcessGroup() as processes:
            redis = processes.redis()
            server = processes.antehall(redis)
            # Two drivers, so that reading the audience's frames does not hold up the timing.
            watched, rest = (
                Testbed([server], [redis], Driver(processes, "antehall", server)) for _ in "12"
            )
            rest.play_games(tables)
            unwatched_us = 0.0
            for audience in (0, few, many):
                output.progress(f"{_name(audience)}, run {repeat + 1} of {repeats}")
                figures = watched.play_games(1, _RATE_FOR_COST, audience)
                unwatched_us = unwatched_us if audience else figures["server_us"]
                figures["spectator_us"] = (figures["server_us"] - unwatched_us) / max(1, audience)
                alone[_name(audience)].append(figures)

                watched.driver.do("seat", count=1)
                watched.driver.do("watch", count=audience)
                rest.driver.do("seat", count=tables)
                rest.settle()
                start = rest.clocks()
                watched.driver.begin("play", seconds=seconds, rate=watched_rate)
                played = rest.driver.do("play", seconds=seconds, rate=rate)
                others[_name(audience)].append(move_figures(played, rest.clocks().since(start)))
                watched.driver.result()
                watched.driver.do("leave")
                rest.driver.do("leave")

    costs = {"server_us": "Server µs/move", "spectator_us": "µs per spectator and move"}
    output.print_figures("The watched room alone", alone, costs)
    shown = ("moves_per_second", "p50_ms", "p99_ms", "server_busy", "lag_ms")
    title = f"{tables} other rooms, while the watched one makes {watched_rate} moves/s"
    output.print_figures(title, others, {key: output.PACED_COLUMNS[key] for key in shown})
    cost = output.ratio(alone[_name(many)], alone[_name(few)], "spectator_us")
    delay = output.ratio(others[_name(many)], others[_name(0)], "p99_ms")
    output.print_targets(
        [
            Target(f"Cost per spectator: {many:,} / {few:,}", cost, 1),
            Target(f"Other rooms' p99: {_name(many)} / none", delay, 2),
        ]
    )


def _name(audience: int) -> str:
    return f"{audience:,} spectators"
