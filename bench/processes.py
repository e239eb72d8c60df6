"""The processes of a benchmark: each on loopback, pinned, and measured from outside."""

import ctypes
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from redis import Redis

PEERS = Path(__file__).parent / "peers"
CACHE = Path(__file__).parent / ".bench_cache"
NODE = PEERS / "node_modules/.bin/node"

*_OTHERS, _LAST = sorted(os.sched_getaffinity(0))
SERVER_CORES = [_LAST]
OTHER_CORES = _OTHERS or SERVER_CORES

_START_SECONDS = 60
_QUIET_SECONDS = 0.2
_QUIET_SHARE = 0.1
_SLOTS = 16384


class BenchError(Exception):
    """The benchmark cannot give a true figure."""


def prepare() -> None:
    """Moves this process off the server's core, and lets its children hold many sockets."""
    for tool in ("redis-server", "taskset", NODE):
        if not shutil.which(tool):
            raise BenchError(f"{tool} is missing. `make bench` sets up what is needed.")
    os.sched_setaffinity(0, OTHER_CORES)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Process:
    def __init__(
        self, command: Sequence[object], cores: Sequence[int], log: Path, **pipes: Any
    ) -> None:
        self._log = log
        pinned = ["taskset", "--cpu-list", ",".join(map(str, cores)), *map(str, command)]
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                pinned,
                cwd=log.parent,
                env=_environment(),
                text=True,
                **{"stdout": output, "stderr": output, **pipes},
            )

    def cpu_seconds(self) -> float:
        """User and system time of all its threads. /proc would round it to 10 ms."""
        self.check_alive()
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.popen.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def resident_bytes(self) -> int:
        self.check_alive()
        pages = Path(f"/proc/{self.popen.pid}/statm").read_text().split()[1]
        return int(pages) * resource.getpagesize()

    def collect_garbage(self) -> None:
        """The peers do so on this signal. Antehall ignores it."""
        self.popen.send_signal(signal.SIGURG)
        self.settle()

    def settle(self) -> None:
        """Waits until it has done what it was given."""
        for _ in range(int(_START_SECONDS / _QUIET_SECONDS)):
            before = self.cpu_seconds()
            time.sleep(_QUIET_SECONDS)
            if self.cpu_seconds() - before < _QUIET_SHARE * _QUIET_SECONDS:
                return
        raise BenchError("A server stayed busy with nothing to do.")

    def check_alive(self) -> None:
        if self.popen.poll() is not None:
            raise BenchError(f"{self.popen.args!r} stopped:\n{self.output()[-2000:]}")

    def output(self) -> str:
        return self._log.read_text()

    def stop(self) -> None:
        with self.popen:
            self.popen.kill()


class ServerProcess(Process):
    def __init__(
        self, command: Sequence[object], cores: Sequence[int], log: Path, port: int
    ) -> None:
        super().__init__(command, cores, log)
        self.port, self.address = port, f"127.0.0.1:{port}"

    def longest_pause(self, since: float) -> float:
        """In seconds, of a node that was started with `time_collector`."""
        lines = self._log.with_suffix(".passes").read_text().splitlines()
        passes = (map(float, line.split()) for line in lines)
        return max((seconds for started_at, seconds in passes if started_at >= since), default=0)

    def wait_until_listening(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            self.check_alive()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise BenchError(f"{self.popen.args!r} did not listen in {_START_SECONDS} s.")


class ProcessGroup(ExitStack):
    """Starts processes, and kills them at the end of the `with` block."""

    def __enter__(self) -> Self:
        self._directory = Path(self.enter_context(TemporaryDirectory(prefix="antehall-bench-")))
        self._started = 0
        return self

    def redis(self, *more_flags: object, appendonly: bool = False) -> ServerProcess:
        port = _free_port()
        flags = ["--bind", "127.0.0.1", "--save", "", "--auto-aof-rewrite-percentage", "0"]
        flags += ["--appendonly", "yes" if appendonly else "no"]
        return self._listen(
            ["redis-server", "--port", port, *flags, *more_flags], OTHER_CORES, port
        )

    def cluster(self, size: int) -> list[ServerProcess]:
        """Masters with equal shares of the slots, and no replicas."""
        masters: list[ServerProcess] = []
        bus_ports: list[int] = []
        for n in range(size):
            bus_ports.append(_free_port())
            flags = ["--cluster-port", bus_ports[n], "--cluster-config-file", f"nodes-{n}.conf"]
            masters.append(master := self.redis("--cluster-enabled", "yes", *flags))
            slots = _SLOTS * n // size, _SLOTS * (n + 1) // size - 1
            _ask(master, "CLUSTER", "ADDSLOTSRANGE", *slots)
            _ask(master, "CLUSTER", "MEET", "127.0.0.1", masters[0].port, bus_ports[0])
        deadline = time.monotonic() + _START_SECONDS
        while not all(b"state:ok" in _ask(master, "CLUSTER", "INFO") for master in masters):
            if time.monotonic() > deadline:
                raise BenchError(f"The cluster did not form in {_START_SECONDS} s.")
            time.sleep(0.05)
        return masters

    def antehall(
        self,
        redis: ServerProcess,
        python: object = sys.executable,
        *,
        time_collector: bool = False,
        more_flags: Sequence[object] = (),
    ) -> ServerProcess:
        port, log = _free_port(), self._next_log()
        flags = ["--port", port, "--node-id", port, "--redis-url", f"redis://{redis.address}"]
        timed = ["-P", Path(__file__).with_name("timed_node.py"), log.with_suffix(".passes")]
        program = timed if time_collector else ["-m", "antehall_server"]
        command = [python, *program, "serve", *flags, *more_flags, "--no-rate-limits"]
        node = self._listen(command, SERVER_CORES, port, log)
        # It listens before it has started, and answers after.
        with closing(HTTPConnection(node.address, timeout=_START_SECONDS)) as connection:
            connection.request("GET", "/readyz")
            connection.getresponse()
        return node

    def peer(self, name: str, redis: ServerProcess | None) -> ServerProcess:
        port, servers = _free_port(), PEERS / "servers"
        command = [NODE, "--expose-gc", "--import", servers / "collect-on-signal.js"]
        arguments = [port, f"redis://{redis.address}"] if redis else [port]
        return self._listen([*command, servers / f"{name}.js", *arguments], SERVER_CORES, port)

    def spawn(self, command: Sequence[object], **pipes: Any) -> Process:
        process = Process(command, OTHER_CORES, self._next_log(), **pipes)
        self.callback(process.stop)
        return process

    def _listen(
        self, command: Sequence[object], cores: Sequence[int], port: int, log: Path | None = None
    ) -> ServerProcess:
        listener = ServerProcess(command, cores, log or self._next_log(), port)
        self.callback(listener.stop)
        listener.wait_until_listening()
        return listener

    def _next_log(self) -> Path:
        self._started += 1
        return self._directory / f"{self._started}.log"


def stored_bytes(redis: ServerProcess) -> int:
    return int(_ask(redis, "INFO", "memory")["used_memory"])


def _ask(redis: ServerProcess, *words: object) -> Any:
    with Redis("127.0.0.1", redis.port, protocol=2) as client:
        return client.execute_command(*words)


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ANTEHALL_")}
    return kept | {"NODE_ENV": "production"}


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
