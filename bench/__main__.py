import sys

import typer

from bench import output, processes
from bench.first_release import NotInstalled
from bench.scenarios.churn import churn
from bench.scenarios.cluster import cluster
from bench.scenarios.compare import compare
from bench.scenarios.history import history
from bench.scenarios.idle import idle
from bench.scenarios.modes import modes
from bench.scenarios.records import records
from bench.scenarios.relay import relay
from bench.scenarios.releases import releases
from bench.scenarios.scale import capacity, scale
from bench.scenarios.spectators import spectators
from bench.scenarios.tournament import tournament

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for scenario in (
    compare,
    releases,
    scale,
    capacity,
    churn,
    cluster,
    relay,
    spectators,
    modes,
    idle,
    records,
    history,
    tournament,
):
    app.command()(scenario)


@app.callback()
def set_up() -> None:
    """Antehall's benchmarks. Run them on a machine that is doing nothing else."""
    processes.prepare()
    output.print_machine()


if __name__ == "__main__":
    try:
        app(prog_name="python -m bench")
    except (processes.BenchError, NotInstalled) as error:
        sys.exit(f"bench: {error}")
