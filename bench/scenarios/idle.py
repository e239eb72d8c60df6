from bench import output
from bench.flags import Players, Repeats
from bench.output import Target
from bench.testbed import Contender, start_testbed


def idle(repeats: Repeats = 3, players: Players = 4000) -> None:
    """The server's memory for a player who is seated, dealt and doing nothing."""
    samples = []
    for repeat in range(repeats):
        output.progress(f"run {repeat + 1} of {repeats}")
        with start_testbed(Contender.ANTEHALL) as testbed:
            samples.append(testbed.kb_per_player(players))
    output.print_figures("Memory per player", {f"{players:,}": samples}, output.MEMORY_COLUMNS)
    output.print_targets([Target("KB per seated idle player", output.middle(samples, "kb"), 40)])
