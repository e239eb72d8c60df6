"""A contender with its players, and what can be measured of it."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from bench import first_release
from bench.driver import SEATS, Driver
from bench.processes import CACHE, BenchError, ProcessGroup, ServerProcess, stored_bytes

Figures = dict[str, float]

_WHOLE_GAME_SECONDS = 600


class Contender(StrEnum):
    ANTEHALL = "antehall"
    FIRST_RELEASE = "first-release"
    COLYSEUS = "colyseus"
    COLYSEUS_REDIS = "colyseus-redis"
    BOARDGAME = "boardgame"


class Clocks(NamedTuple):
    wall: float
    server: float
    redis: float
    driver: float

    def since(self, earlier: "Clocks") -> "Clocks":
        return Clocks(*(now - then for now, then in zip(self, earlier, strict=True)))


def cpu_figures(moves: float, spent: Clocks) -> Figures:
    if not moves:
        raise BenchError("No move was made. Give it more --seconds.")
    return {
        "moves": moves,
        "seconds": spent.wall,
        "moves_per_second": moves / spent.wall,
        "server_us": 1e6 * spent.server / moves,
        "redis_us": 1e6 * spent.redis / moves,
        "total_us": 1e6 * (spent.server + spent.redis) / moves,
        "server_busy": 100 * spent.server / spent.wall,
        "driver_busy": 100 * spent.driver / spent.wall,
    }


def move_figures(played: Mapping[str, Any], spent: Clocks) -> Figures:
    """`played` is the driver's account of that time."""
    return cpu_figures(played["moves"], spent) | {
        "p50_ms": played["p50Ms"],
        "p99_ms": played["p99Ms"],
        "lag_ms": played["lagP99Ms"],
        "bytes": played["bytes"] / played["moves"],
    }


@dataclass(frozen=True)
class Testbed:
    servers: Sequence[ServerProcess]
    redis: Sequence[ServerProcess]
    driver: Driver

    def clocks(self) -> Clocks:
        return Clocks(
            time.monotonic(),
            sum(server.cpu_seconds() for server in self.servers),
            sum(master.cpu_seconds() for master in self.redis),
            self.driver.process.cpu_seconds(),
        )

    def settle(self) -> None:
        for server in self.servers:
            server.settle()

    def play_games(self, tables: int, rate: float | None = None, spectators: int = 0) -> Figures:
        """One game at each table, all at once. Seating and leaving are measured apart."""
        start = self.clocks()
        self.driver.do("seat", count=tables)
        self.driver.do("watch", count=spectators)
        self.settle()
        seated = self.clocks()
        played = self.driver.do("play", seconds=_WHOLE_GAME_SECONDS, rate=rate)
        playing = self.clocks().since(seated)
        self.driver.do("leave")
        self.settle()
        seating = self.clocks().since(start).server - playing.server
        return move_figures(played, playing) | {"seating_ms": 1e3 * seating / tables}

    def play_for(self, seconds: float, tables: int, rate: float | None = None) -> list[Figures]:
        """Whole games, until they add up to `seconds` of play."""
        rounds = [self.play_games(tables, rate)]
        while sum(figures["seconds"] for figures in rounds) < seconds:
            rounds.append(self.play_games(tables, rate))
        return rounds

    def kb_per_player(self, players: int) -> Figures:
        """The growth from adding them to a server that has a quarter as many already."""
        [server], tables = self.servers, max(1, players // SEATS)
        resident, stored = [], []
        for count in (tables // 4, tables):
            self.driver.do("seat", count=count)
            server.settle()
            server.collect_garbage()
            resident.append(server.resident_bytes())
            stored.append(sum(map(stored_bytes, self.redis)))
        return {
            name: (after - before) / (tables * SEATS) / 1000
            for name, (before, after) in (("kb", resident), ("redis_kb", stored))
        }


@contextmanager
def start_testbed(
    contender: Contender, *, appendonly: bool = False, time_collector: bool = False
) -> Iterator[Testbed]:
    """Fresh processes."""
    with ProcessGroup() as processes:
        in_memory = contender in (Contender.COLYSEUS, Contender.BOARDGAME)
        redis = [] if in_memory else [processes.redis(appendonly=appendonly)]
        if contender in (Contender.ANTEHALL, Contender.FIRST_RELEASE):
            protocol = "antehall"
            python = sys.executable if contender is Contender.ANTEHALL else _first_release_python()
            server = processes.antehall(redis[0], python, time_collector=time_collector)
        else:
            protocol = contender.removesuffix("-redis")
            server = processes.peer(protocol, redis[0] if redis else None)
        yield Testbed([server], redis, Driver(processes, protocol, server))


@cache
def _first_release_python() -> Path:
    return first_release.install(CACHE / first_release.COMMIT)
