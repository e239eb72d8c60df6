import time
from typing import Annotated

from typer import Option

from bench import output
from bench.driver import SEATS
from bench.flags import Period, Players
from bench.output import Target
from bench.testbed import Contender, start_testbed

_READINGS = 15
_FLAT = 1.05


def churn(
    players: Players = 200,
    minutes: Annotated[float, Option(min=0.1, help="How long they come and go.")] = 30,
    period: Period = 2,
) -> None:
    """A node's memory while players arrive, play one game and leave."""
    seconds, tables = 60 * minutes, players // SEATS
    with start_testbed(Contender.ANTEHALL) as testbed:
        [server], start, megabytes = testbed.servers, time.monotonic(), []
        testbed.driver.begin("comeAndGo", count=tables, seconds=seconds, rate=players / period)
        for reading in range(_READINGS + 1):
            time.sleep(max(0, start + seconds * reading / _READINGS - time.monotonic()))
            megabytes.append(server.resident_bytes() / 1e6)
            output.progress(f"Minute {minutes * reading / _READINGS:g}: {megabytes[-1]:.1f} MB")
        played = testbed.driver.result(errors_allowed=True)
        full_passes = server.output().count("made a full garbage collection")
    print(
        f"{players:,} players at a time, {played['visitors']:,} in all, made {played['moves']:,} "
        f"moves. The node made {full_passes} full garbage collections."
    )
    if played["errors"]:
        print(f"Errors, each of which ended a visit: {played['errors']}")
    output.print_table(
        "Server memory",
        ["Minute", "MB"],
        ([f"{minutes * n / _READINGS:g}", f"{mb:.1f}"] for n, mb in enumerate(megabytes)),
    )
    # By then, abandoned rooms are timing out as fast as new ones are abandoned.
    growth = megabytes[-1] / megabytes[_READINGS // 3]
    output.print_targets([Target("Memory: at the end / after a third of the time", growth, _FLAT)])
