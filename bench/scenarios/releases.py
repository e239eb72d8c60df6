from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from bench import output
from bench.flags import Repeats
from bench.output import Target
from bench.recorded_games import recorded_games
from bench.testbed import Contender, Figures, cpu_figures, start_testbed

_MODES = ("run", "versus")
_RELEASES = (Contender.ANTEHALL, Contender.FIRST_RELEASE)
# The releases take short turns, so that a change in the machine's speed falls on both.
_MOVES_PER_TURN = 10


def releases(
    repeats: Repeats = 3,
    games: Annotated[int, Option(min=1, help="Games of each mode, all in play at once.")] = 48,
) -> None:
    """Saturated `run` and `versus`, today and in the first release."""
    files = {mode: recorded_games(mode, games) for mode in _MODES}
    results: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        for mode in _MODES:
            output.progress(f"{mode}, run {repeat + 1} of {repeats}")
            for release, figures in _measure(files[mode], games).items():
                results[f"{mode}, {release}"].append(figures)
    columns = {"moves": "Moves", "server_us": "Server µs/move", "redis_us": "Redis µs/move"}
    output.print_figures(f"{games} games at once, saturated", results, columns)
    today, first = _RELEASES
    output.print_targets(
        Target(
            f"{name} CPU per move, {mode}: today / first release",
            output.ratio(results[f"{mode}, {today}"], results[f"{mode}, {first}"], key),
            0.7,
        )
        for name, key in (("Server", "server_us"), ("Redis", "redis_us"))
        for mode in _MODES
    )


def _measure(file: Path, games: int) -> dict[Contender, Figures]:
    """On fresh nodes, so that no cache has seen these games."""
    with ExitStack() as running:
        testbeds = {each: running.enter_context(start_testbed(each)) for each in _RELEASES}
        for testbed in testbeds.values():
            testbed.driver.do("seatRecorded", file=str(file))
            testbed.settle()
        start = {release: testbed.clocks() for release, testbed in testbeds.items()}
        moves = 0
        while games:
            played, _ = (
                testbed.driver.do("playRecorded", count=_MOVES_PER_TURN)
                for testbed in testbeds.values()
            )
            moves, games = moves + played["moves"], games - played["games"]
        return {
            release: cpu_figures(moves, testbed.clocks().since(start[release]))
            for release, testbed in testbeds.items()
        }
