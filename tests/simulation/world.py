"""Three real nodes under random faults, all decided by one seed.

python -m tests.simulation.world SEED [COUNT]
"""

import asyncio
import hashlib
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from structlog.testing import capture_logs

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.node import Node
from antehall_server.settings import Settings
from antehall_server.store.errors import StoreUnavailable
from tests.simulation.clients import Client
from tests.simulation.loop import SimulatedLoop, context_of
from tests.simulation.network import Network, SimulatedStore

FAULT_SECONDS = 12
RECOVERY_SECONDS = 25
SETTINGS = Settings(no_rate_limits=True, idle_seconds=1, token_secret="simulated")


@dataclass
class RoomPlan:
    setup: dict
    clients: list = field(default_factory=list)
    code: str | None = None


class NodeProcess:
    """One run of a node's process."""

    def __init__(self, world, node_id):
        self.world, self.node_id = world, node_id
        self.context = context_of(self)
        self.node, self.listening, self.alive = None, False, True
        skew = world.chance.choice([0, 0, -30_000, 30_000])  # Nodes' clocks may disagree.
        self.clock_and_random = ClockAndRandom(lambda: world.now() + skew, world.random_hex)
        self.spawn(self._boot())

    def spawn(self, work):
        return self.world.loop.create_task(work, context=self.context.copy())

    async def _boot(self):
        world = self.world
        while not self.listening:
            store, records = SimulatedStore(world.network), world.new_records()
            self.node = Node(self.node_id, world.settings, self.clock_and_random, store, records)
            try:
                await self.node.start()
                self.listening = self.alive
            except StoreUnavailable:
                await self.node.stop()

    def crash(self, reset_sockets=True):
        self.alive = self.listening = False
        self.world.loop.freeze(self)
        for client in self.world.clients:
            if client.socket and client.socket.process is self:
                self.world.network.later(0 if reset_sockets else 3, client.socket.drop)

    async def drain(self):
        await self.node.drain(lambda: setattr(self, "listening", False))
        self.crash()


class World:
    network_type, settings = Network, SETTINGS

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.loop, self.outside = asyncio.get_running_loop(), context_of(None)
        self.now = lambda: 1_800_000_000_000 + int(self.loop.time() * 1000)
        self.random_hex = lambda size: chance.randbytes(size).hex()
        self.network = self.network_type(chance, self.now)
        self.injecting_faults, self.rewinds, self.may_rewind = True, 0, seed % 5 == 0
        self.processes = [NodeProcess(self, name) for name in "abc"]
        self.plans, self.clients = [], []
        for options in self.room_options():
            options |= {"targetScore": 10**9, "moveSeconds": chance.choice([0, 0, 2])}
            plan = RoomPlan({"mode": "classic", "options": options})
            plan.clients = [Client(self, plan, role) for role in self.roles()]
            self.plans.append(plan)
            self.clients += plan.clients

    def room_options(self):
        return [{"plays": 52, "discards": 9} for _ in range(2)]

    def roles(self):
        return ["numbers", "numbers", "once", "watches"]

    def new_records(self):
        return None

    def progress(self):
        return sum(client.accepted.total() for client in self.clients)

    async def inject_faults(self):
        chance, network = self.chance, self.network
        await asyncio.sleep(1)
        network.fault_rate = chance.choice([0, 0.005, 0.02, 0.05])
        backup = network.db.serialize()
        while self.loop.time() < FAULT_SECONDS:
            await asyncio.sleep(chance.uniform(0.3, 2.5))
            faults = ["crash", "freeze", "freeze", "drain", "outage", *["rewind"] * self.may_rewind]
            fault = chance.choice(faults)
            if fault == "outage":
                network.store_is_down = True
                network.later(chance.uniform(0.1, 3), setattr, network, "store_is_down", False)
            elif fault == "rewind" and all(self._existed(plan, backup) for plan in self.plans):
                self.rewinds += 1
                network.db.deserialize(backup)
            elif processes := [process for process in self.processes if process.listening]:
                self._inject(chance.choice(processes), fault)
            if chance.random() < 0.5:
                backup = network.db.serialize()
        self.injecting_faults, network.fault_rate = False, 0

    @staticmethod
    def _existed(plan, backup):
        return plan.code and plan.code.encode() + b"table" in backup

    def _inject(self, process, fault):
        chance, later = self.chance, self.network.later
        if fault in ("freeze", "rewind"):
            self.loop.freeze(process)
            later(chance.uniform(0.1, 5), lambda: process.alive and self.loop.thaw(process))
            return
        if fault == "crash":
            process.crash(reset_sockets=chance.random() < 0.7)
        else:
            process.listening = False
            process.spawn(process.drain())
        node_id = process.node_id + chance.choice(["", "'"])
        later(chance.uniform(0.1, 4), lambda: self.processes.append(NodeProcess(self, node_id)))

    def unsettled(self):
        """What has yet to converge. Clients that are connected send nothing to bring it about."""
        for plan in self.plans:
            if not (views := plan.code and self.network.views(plan.code)):
                return "A room was never made"
            for client in plan.clients:
                if not (client.socket and client.socket.open and client.socket.version):
                    return "A client is not connected"
                if client.view != client.share_of(views):
                    return "A client's view is not the stored one"
            present = {c.player_id for c in plan.clients if "you" in c.view}
            if {seat.player_id for seat in views.room.seats if seat.connected} != present:
                return "A room is wrong about who is connected"
        return None

    def check_logs(self):
        assert self.rewinds or all(len(seen) == 1 for seen in self.network.history.values()), (
            "A room has two histories"
        )
        for plan in self.plans if not self.rewinds else ():
            log = [json.loads(entry) for entry in self.network.log(plan.code)]
            assert len(log) == self.network.views(plan.code).room.version
            for client in plan.clients:
                own = [e["command"] for e in log if e.get("player") == client.player_id]
                forced = [e["command"] for e in log if e.get("forced")]
                logged = Counter(
                    json.dumps(command, sort_keys=True)
                    for command in own
                    if command["type"] not in ("createRoom", "joined")
                )
                assert not client.accepted - logged, "An acknowledged command was lost"
                by_clock = Counter(json.dumps(command, sort_keys=True) for command in forced)
                assert not logged - client.accepted - client.unknown - by_clock, (
                    "A command was doubled, or applied although refused"
                )

    async def play_out(self):
        playing = [self.loop.create_task(client.run()) for client in self.clients]
        await self.inject_faults()
        await asyncio.sleep(3)
        while (fault := self.unsettled()) and self.loop.time() < FAULT_SECONDS + RECOVERY_SECONDS:
            await asyncio.sleep(0.25)
        for task in playing:
            assert not task.done(), task.exception()
        assert not fault, fault
        self.check_logs()
        logs = [self.network.log(plan.code) for plan in self.plans]
        return self.progress(), hashlib.sha256(repr(logs).encode()).hexdigest()


def simulate(seed, kind=World):
    """How many commands were acknowledged, and a digest of the rooms' logs."""
    loop, failures = SimulatedLoop(), []
    loop.set_exception_handler(lambda _, report: failures.append(report.get("exception", report)))

    async def play_out():
        return await kind(seed).play_out()

    try:
        with capture_logs() as logs:
            result = loop.run_until_complete(play_out())
    except AssertionError as failure:
        failures.append(failure)
    problems = [f for f in failures if not isinstance(f, StoreUnavailable)]
    problems += [line for line in logs if "exc_info" in line]
    with capture_logs():
        _tear_down(loop)
    if problems:
        cause = problems[0] if isinstance(problems[0], Exception) else None
        module = sys.modules[kind.__module__].__spec__.name
        again = f"python -m {module} {seed}"
        raise AssertionError(f"Seed {seed}: {problems[0]}. To see it again: {again}") from cause
    return result


def _tear_down(loop):
    for process in list(loop._frozen):
        loop.thaw(process)
    loop.freeze = lambda process: None
    while tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        with suppress(Exception):
            loop.run_until_complete(asyncio.wait(tasks, timeout=0.001))
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


def main(simulate, counted):
    first, count = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1
    total = sum(simulate(seed)[0] for seed in range(first, first + count))
    print(f"{count} seeds, {total} {counted}, no violation")


if __name__ == "__main__":
    main(simulate, "acknowledged commands")
