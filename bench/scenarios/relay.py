from collections import defaultdict

from redis import Redis

from bench import output
from bench.driver import Driver
from bench.flags import Rate, Repeats, Seconds, Tables
from bench.output import Target
from bench.processes import BenchError, ProcessGroup, ServerProcess
from bench.testbed import Figures, Testbed


def relay(
    repeats: Repeats = 3, seconds: Seconds = 3, tables: Tables = 200, rate: Rate = 1500
) -> None:
    """A move relayed through a second node, against one made on the room's own."""
    paces = {"saturated": None, f"{rate:,} moves/s": rate}
    results: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        for route in ("local", "relayed"):
            output.progress(f"{route}, run {repeat + 1} of {repeats}")
            with ProcessGroup() as processes:
                redis = processes.redis()
                owner, gateway = processes.antehall(redis), processes.antehall(redis)
                nodes = (owner,) if route == "local" else (gateway, owner)
                testbed = Testbed([owner, gateway], [redis], Driver(processes, "antehall", *nodes))
                for pace, moves_per_second in paces.items():
                    results[f"{route}, {pace}"] += testbed.play_for(
                        seconds, tables, moves_per_second
                    )
                _check_all_owned_by(owner, redis)
    output.print_figures("Both nodes together, on one core", results, output.PACED_COLUMNS)
    output.print_targets(
        Target(
            f"{name}, {pace}: relayed / local",
            output.ratio(results[f"relayed, {pace}"], results[f"local, {pace}"], key),
            2,
        )
        for name, key in (("Server CPU", "server_us"), ("Server plus Redis CPU", "total_us"))
        for pace in paces
    )


def _check_all_owned_by(node: ServerProcess, redis: ServerProcess) -> None:
    with Redis("127.0.0.1", redis.port, decode_responses=True) as store:
        rooms = store.scan_iter("antehall:room:{*}", count=1000)
        owners = {store.hget(room, "owner") for room in rooms}
    # An idle room has been let go, and has no owner.
    if owners - {None, ""} != {str(node.port)}:
        raise BenchError(f"Every room should belong to node {node.port}, not to {owners}.")
