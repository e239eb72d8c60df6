from collections import defaultdict

from bench import output
from bench.driver import Driver
from bench.flags import Rate, Repeats, Seconds, Tables
from bench.processes import ProcessGroup
from bench.testbed import Figures, Testbed


def cluster(
    repeats: Repeats = 3, seconds: Seconds = 2, tables: Tables = 200, rate: Rate = 1500
) -> None:
    """A move on a Redis Cluster of three masters, against one on a single Redis."""
    paces = {"saturated": None, f"{rate:,} moves/s": rate}
    results: dict[str, list[Figures]] = defaultdict(list)
    for repeat in range(repeats):
        for store in ("one Redis", "cluster"):
            output.progress(f"{store}, run {repeat + 1} of {repeats}")
            with ProcessGroup() as processes:
                masters = processes.cluster(3) if store == "cluster" else [processes.redis()]
                server = processes.antehall(masters[0])
                testbed = Testbed([server], masters, Driver(processes, "antehall", server))
                for pace, per_second in paces.items():
                    results[f"{store}, {pace}"] += testbed.play_for(seconds, tables, per_second)
    output.print_figures("Redis's CPU is that of all masters", results, output.PACED_COLUMNS)
    rows = []
    for pace in paces:
        many, one = results[f"cluster, {pace}"], results[f"one Redis, {pace}"]
        rows.append(
            [pace, *(f"{output.ratio(many, one, k):.2f}" for k in ("server_us", "redis_us"))]
        )
    output.print_table("CPU per move: cluster / one Redis", ["", "Server", "Redis"], rows)
