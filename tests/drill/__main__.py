"""`make drill`: real nodes, Redis and PostgreSQL are killed, frozen, restarted and failed over.

A wait runs from a command to its reply, reconnections and resends included. Making and joining
a room are timed like moves, each with the entropy that the SDK sends after it; a new guest's first
connection is not. The exit status is 1 if a move, a game's record or a rating was lost or
doubled, a game could not be played to its end, or a node logged a bug. Waits are reported, and
never fail the drill.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from tests.drill.drill import Drill

_FLAGS = {
    "seed": "decides the order of the faults, their victims and the pauses between them",
    "moves": "go on until this many moves are made",
    "faults": "and until this many faults are over",
    "tables": "half are classic games of four, and half are runs",
    "calm_seconds": "the mean pause between two faults",
    "ping_seconds": "a client leaves a frozen node after one to two times this",
}


def main():
    parser = argparse.ArgumentParser("python -m tests.drill", description=__doc__)
    for name, meaning in _FLAGS.items():
        flag, default = "--" + name.replace("_", "-"), getattr(Drill, name)
        kind = Drill.__annotations__[name]
        parser.add_argument(flag, type=kind, default=default, help=f"{meaning} ({default})")
    drill = Drill(**vars(parser.parse_args()))
    directory = Path(tempfile.mkdtemp(prefix="antehall-drill-"))
    print(f"{drill}\nLogs and data are in {directory}, and stay there if it fails.", flush=True)
    report = asyncio.run(drill.run(directory, _show_progress))
    print(f"\n{report}")
    if not report.passed:
        sys.exit(1)
    shutil.rmtree(directory)


def _show_progress(fault, moves):
    print(
        f"{moves:>9,} moves  {fault.kind:<16} lasted {fault.lasted:5.2f} s, "
        f"longest wait {fault.longest_wait:.2f} s",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main()
