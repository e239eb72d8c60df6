from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Annotated

from typer import Option

from bench import output
from bench.flags import Rate, Repeats, Tables
from bench.output import Samples, Target
from bench.testbed import Contender, Figures, start_testbed

Results = Mapping[str, Samples]

_LOWER_IS_BETTER = {
    "server_us": "server CPU per move",
    "total_us": "server plus Redis CPU per move",
    "seating_ms": "CPU to seat a game",
    "bytes": "bytes per move",
}


def compare(
    repeats: Repeats = 2,
    rounds: Annotated[int, Option(min=1, help="Rounds at each pace, in each run.")] = 3,
    tables: Tables = 200,
    rate: Rate = 1500,
    memory_players: Annotated[int, Option(min=4, help="Seated to measure memory.")] = 3000,
    only: Annotated[list[Contender] | None, Option(help="Repeatable. By default, all.")] = None,
    appendonly: Annotated[bool, Option(help="Have Redis keep its append-only file.")] = False,
) -> None:
    """The same four-player game on Antehall, its first release, Colyseus and boardgame.io."""
    contenders = only or list(Contender)
    saturated: dict[str, list[Figures]] = defaultdict(list)
    paced: dict[str, list[Figures]] = defaultdict(list)
    memory: dict[str, list[Figures]] = {}
    for repeat in range(repeats):
        output.progress(f"run {repeat + 1} of {repeats}")
        with ExitStack() as running:
            testbeds = {
                each: running.enter_context(start_testbed(each, appendonly=appendonly))
                for each in contenders
            }
            for testbed in testbeds.values():
                testbed.play_games(tables)  # Lets the peers' compiler warm up.
            # Round by round in turn, so that a change in the machine's speed falls on all.
            for results, pace in [(saturated, None)] * rounds + [(paced, rate)] * rounds:
                for contender, testbed in testbeds.items():
                    results[contender].append(testbed.play_games(tables, pace))
    for contender in contenders:
        output.progress(f"{contender}, memory")
        with start_testbed(contender) as testbed:
            memory[contender] = [testbed.kb_per_player(memory_players)]

    print(f"{tables} rooms of 4. Redis {'with' if appendonly else 'without'} an append-only file.")
    extras = {"bytes": "Bytes/move", "seating_ms": "Server ms to seat a game"}
    output.print_figures("Saturated", saturated, output.MOVE_COLUMNS | extras)
    output.print_figures(f"At {rate:,} moves/s", paced, output.PACED_COLUMNS)
    output.print_figures("Memory per seated player", memory, output.MEMORY_COLUMNS)
    if Contender.ANTEHALL in contenders:
        output.print_targets(_targets(saturated, paced, memory, rate))
        for peer in contenders:
            if wins := [*_wins(peer, saturated, paced, memory)]:
                print(f"{peer} is ahead of Antehall in: {'; '.join(wins)}.")


def _targets(saturated: Results, paced: Results, memory: Results, rate: int) -> Iterator[Target]:
    at_rate, server, redis = f"{rate:,} moves/s", "Server CPU per move", "Redis CPU per move"
    wanted = [
        (f"{server}, saturated", saturated, "server_us", Contender.COLYSEUS, 1.0),
        (f"{server}, {at_rate}", paced, "server_us", Contender.COLYSEUS, 1.25),
        (f"{redis}, saturated", saturated, "redis_us", Contender.FIRST_RELEASE, 0.7),
        (f"{redis}, {at_rate}", paced, "redis_us", Contender.FIRST_RELEASE, 0.7),
        (f"p99, {at_rate}", paced, "p99_ms", Contender.COLYSEUS, 1.0),
        ("Server memory per player", memory, "kb", Contender.COLYSEUS, 0.43),
    ]
    for name, results, key, peer, at_most in wanted:
        if peer in results:
            measured = output.ratio(results[Contender.ANTEHALL], results[peer], key)
            yield Target(f"{name}: antehall / {peer}", measured, at_most)


def _wins(peer: Contender, saturated: Results, paced: Results, memory: Results) -> Iterator[str]:
    contests = [
        *((saturated, key, name) for key, name in _LOWER_IS_BETTER.items()),
        (paced, "server_us", "server CPU at the fixed rate"),
        (paced, "p50_ms", "p50"),
        (paced, "p99_ms", "p99"),
        (memory, "kb", "server memory"),
    ]
    for results, key, name in contests:
        if output.middle(results[peer], key) < output.middle(results[Contender.ANTEHALL], key):
            yield name
