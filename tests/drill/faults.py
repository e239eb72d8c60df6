"""The faults that the deployment is put through."""

import asyncio

from tests.drill.deployment import DURABLE
from tests.support.players import eventually
from tests.support.topologies import AT_ONCE


async def kill_node(deployment, victim, waits):
    deployment.nodes[victim].kill()
    # Started again sooner, it would take its rooms back, and the others would not be tested.
    await deployment.taken_over(victim)
    await waits.all_answered()
    await asyncio.to_thread(deployment.nodes[victim].start)


async def freeze_briefly(deployment, victim, waits):
    """It wakes with its players still on it, and their commands for rooms that it has lost."""
    await _freeze_until_taken_over(deployment, victim, waits)
    deployment.nodes[victim].thaw()


async def freeze_long(deployment, victim, waits):
    """It wakes to commands that its players have since sent again through other nodes."""
    await _freeze_until_taken_over(deployment, victim, waits)
    await waits.all_answered()
    deployment.nodes[victim].thaw()


async def _freeze_until_taken_over(deployment, victim, waits):
    waits.fault.frozen_port = deployment.nodes[victim].port
    deployment.nodes[victim].freeze()
    await deployment.taken_over(victim)


async def restart_in_turn(deployment, victim, waits):
    for name in sorted(deployment.nodes, key=lambda name: name != victim):
        status = await asyncio.to_thread(deployment.nodes[name].terminate)
        assert status == 0, f"Node {name} ended its drain with status {status}"
        await asyncio.to_thread(deployment.nodes[name].start)


async def restart_redis(deployment, victim, waits):
    master = deployment.redis
    master.kill()
    master.arguments = [*DURABLE, *AT_ONCE]  # It may have been started as a replica.
    await asyncio.to_thread(master.start)


async def fail_over(deployment, victim, waits):
    """A plain `SENTINEL FAILOVER`, once the replica is fit for it, through any sentinel."""
    await eventually(deployment.group.is_settled, "the sentinels to see a healthy replica")
    await asyncio.to_thread(deployment.group.fail_over, list(deployment.nodes).index(victim))


async def kill_postgres(deployment, victim, waits):
    """A node dies meanwhile, and with it its list of the games that wait."""
    deployment.postgres.kill()
    await deployment.database_missed()
    deployment.nodes[victim].kill()
    await asyncio.to_thread(deployment.nodes[victim].start)
    await asyncio.to_thread(deployment.postgres.start)


async def freeze_postgres(deployment, victim, waits):
    """It wakes to transactions that their nodes have given up on."""
    deployment.postgres.freeze()
    await deployment.database_missed()
    deployment.postgres.thaw()


FAULTS = {
    "kill -9": kill_node,
    "brief freeze": freeze_briefly,
    "long freeze": freeze_long,
    "rolling restart": restart_in_turn,
    "Redis restart": restart_redis,
    "planned failover": fail_over,
    "SQL kill -9": kill_postgres,
    "SQL freeze": freeze_postgres,
}


def fault_order(rng):
    """Without end. Each round has every kind once, so that a short drill misses none."""
    while True:
        yield from rng.sample(list(FAULTS), len(FAULTS))
