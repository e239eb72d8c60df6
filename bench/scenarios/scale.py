import resource
import time
from typing import Annotated

from typer import Option

from bench import output
from bench.driver import SEATS
from bench.flags import Period, Players, Seconds
from bench.output import Target
from bench.processes import BenchError
from bench.testbed import Contender, Figures, move_figures, start_testbed

_COLUMNS = output.PACED_COLUMNS | {
    "pause_ms": "Longest collector pause ms",
    "mb": "MB at the end",
    "games": "Games",
    "errors": "Errors",
}
_SPARE_FILES = 200


def scale(
    players: Players = 10_000,
    baseline: Annotated[int, Option(min=4, help="The players to compare them with.")] = 1000,
    seconds: Seconds = 120,
    period: Period = 5,
) -> None:
    """Many players on one node, game after game, today and in the first release."""
    few, many = ([_hold(Contender.ANTEHALL, n, seconds, period)] for n in (baseline, players))
    first = [_hold(Contender.FIRST_RELEASE, players, seconds, period)]
    rows = {
        f"{baseline:,} players": few,
        f"{players:,} players": many,
        f"{players:,} players, first release": first,
    }
    output.print_figures("Making rooms included", rows, _COLUMNS)
    pause = output.ratio(many, first, "pause_ms")
    output.print_targets(
        [
            Target("Errors", few[0]["errors"] + many[0]["errors"], 0),
            Target(
                f"p99: {players:,} players / {baseline:,}", output.ratio(many, few, "p99_ms"), 4
            ),
            Target("Longest collector pause: today / first release", pause, 0.1),
        ]
    )


def capacity(
    most: Annotated[int, Option(min=4, help="The players to try first.")] = 40_000,
    tries: Annotated[int, Option(min=1, help="Each halves the range that is left.")] = 5,
    p99: Annotated[float, Option(min=1, help="The longest p99 that counts, in ms.")] = 50,
    seconds: Seconds = 60,
    period: Period = 5,
) -> None:
    """Searches for the most playing players that one core holds."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most > files - _SPARE_FILES:
        most = files - _SPARE_FILES
        print(f"Warning: a process may open {files:,} files here, so the search ends at {most:,}.")
    held, too_many, players, rows = 0, most, most, {}
    for _ in range(tries):
        figures = _hold(Contender.ANTEHALL, players, seconds, period)
        rows[f"{players:,} players"] = [figures]
        if figures["p99_ms"] < p99 and not figures["errors"]:
            held = players
        else:
            too_many = players
        if too_many - held < 2 * SEATS:
            break
        players = (held + too_many) // 2 // SEATS * SEATS
    output.print_figures(f"A move each per {period:g} s, making rooms included", rows, _COLUMNS)
    at_least = "at least " if held == most else ""
    print(f"One core holds {at_least}{held:,} playing players with p99 under {p99:g} ms.")


def _hold(release: Contender, players: int, seconds: int, period: float) -> Figures:
    output.progress(f"{release}, {players:,} players for {seconds} s")
    with start_testbed(release, time_collector=True) as testbed:
        [server], tables = testbed.servers, players // SEATS
        ready_at = time.monotonic()
        testbed.driver.do("seat", count=tables, staggered=True)
        start = testbed.clocks()
        testbed.driver.begin("keepPlaying", seconds=seconds, rate=tables * SEATS / period)
        played = testbed.driver.result(errors_allowed=True)
        if not played["moves"]:
            raise BenchError(f"No move was made: {played['errors']}")
        figures = move_figures(played, testbed.clocks().since(start)) | {
            "pause_ms": 1e3 * server.longest_pause(since=ready_at),
            "mb": server.resident_bytes() / 1e6,
        }
    if played["errors"]:
        print(f"Errors with {players:,} players, each of which stopped a table: {played['errors']}")
    return figures | {"games": played["games"], "errors": sum(played["errors"].values())}
