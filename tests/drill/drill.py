"""Puts a deployment through one fault after another while players play on it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from time import monotonic

from tests.drill.deployment import Deployment
from tests.drill.faults import FAULTS, fault_order
from tests.drill.players import DrillPlayers
from tests.drill.records_audit import archived_logs, audit_records, recorded_ids
from tests.drill.report import Report
from tests.drill.waits import Waits
from tests.support.players import eventually
from tests.support.processes import PATIENCE


@dataclass(frozen=True, kw_only=True)
class Drill:
    seed: int = 1
    moves: int = 100_000
    faults: int = 60
    tables: int = 40
    calm_seconds: float = 1
    ping_seconds: float = 5  # The SDK's default.

    async def run(self, directory, on_fault=lambda fault, moves: None):
        with Deployment(directory) as deployment:
            deployment.start()
            started_at, waits = monotonic(), Waits()
            urls = [node.url for node in deployment.nodes.values()]
            players = DrillPlayers(urls, waits, Random(f"players {self.seed}"), self.ping_seconds)
            await players.sign_up()
            errors = await self._play_through_faults(deployment, players, waits, on_fault)
            database = deployment.postgres.url()
            with suppress(AssertionError):  # The audit says what is missing.
                await eventually(lambda: players.finished.keys() <= recorded_ids(database))
            return Report(
                seconds=monotonic() - started_at,
                moves=players.acknowledged.moves,
                rooms=len(players.acknowledged.rooms),
                lost=players.lost,
                doubled=players.doubled,
                refusals=players.refusals,
                audit=players.acknowledged.audit(
                    deployment.redis.client, partial(archived_logs, database)
                ),
                records=audit_records(database, players.finished),
                faults=waits.faults,
                between_faults=waits.between_faults,
                errors=errors + players.broken_games + deployment.errors_logged(),
            )

    async def _play_through_faults(self, deployment, players, waits, on_fault):
        """Returns what cut the drill short, if anything did, so that the audit still runs."""
        errors = []
        try:
            async with asyncio.timeout(None) as last_games, asyncio.TaskGroup() as group:
                group.create_task(players.play(self.tables))
                await self._inject_faults(deployment, players, waits, on_fault)
                players.last_game = True
                last_games.reschedule(asyncio.get_running_loop().time() + 2 * PATIENCE)
        except* (AssertionError, TimeoutError) as stalls:
            errors = [f"The drill was cut short: {stall!r}" for stall in stalls.exceptions]
        return errors

    async def _inject_faults(self, deployment, players, waits, on_fault):
        rng = Random(f"faults {self.seed}")
        for kind in fault_order(rng):
            victim = rng.choice(list(deployment.nodes))
            await asyncio.sleep(rng.uniform(0.5, 1.5) * self.calm_seconds)
            await _until_in_use(deployment.nodes[victim], players)
            with waits.during(kind) as fault:
                began_at = monotonic()
                await FAULTS[kind](deployment, victim, waits)
                fault.lasted = monotonic() - began_at
                await asyncio.to_thread(deployment.wait_until_ready)
                await waits.all_answered()
            on_fault(fault, players.acknowledged.moves)
            if len(waits.faults) >= self.faults and players.acknowledged.moves >= self.moves:
                return


async def _until_in_use(node, players):
    """A fault that finds nobody playing would prove nothing."""
    moves = players.acknowledged.moves
    await eventually(
        lambda: players.acknowledged.moves > moves and node.port in players.ports_in_use(),
        "moves, and players on the next victim",
    )
