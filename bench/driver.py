"""Gives orders to the players in peers/driver/."""

import json
from subprocess import PIPE
from typing import Any

from bench.processes import NODE, PEERS, BenchError, ProcessGroup, ServerProcess

SEATS = 4

# While the driver collects garbage, its overdue moves pile up and then arrive all at once. A small
# young generation keeps minor collections short, and a roomy old one puts off the full ones.
_HEAP_FLAGS = (
    "--max-semi-space-size=2",
    "--initial-old-space-size=4096",
    "--max-old-space-size=8192",
    "--heap-growing-percent=5000",
    "--no-memory-reducer",
)


class Driver:
    def __init__(
        self,
        processes: ProcessGroup,
        protocol: str,
        server: ServerProcess,
        owner: ServerProcess | None = None,
    ) -> None:
        addresses = [server.address, *([owner.address] if owner else [])]
        command = [NODE, *_HEAP_FLAGS, PEERS / "driver/main.js", protocol, *addresses]
        self.process = processes.spawn(command, stdin=PIPE, stdout=PIPE)
        self.result()

    def do(self, order: str, **details: object) -> dict[str, Any]:
        self.begin(order, **details)
        return self.result()

    def begin(self, order: str, **details: object) -> None:
        line = json.dumps({"order": order, **details})
        print(line, file=self.process.popen.stdin, flush=True)

    def result(self, *, errors_allowed: bool = False) -> dict[str, Any]:
        popen = self.process.popen
        assert popen.stdout is not None
        if not (line := popen.stdout.readline()):
            popen.wait()
            self.process.check_alive()
        result: dict[str, Any] = json.loads(line)
        if result.get("errors") and not errors_allowed:
            raise BenchError(f"Moves failed, so there is no figure: {result['errors']}")
        return result
