import asyncio

import pytest

from antehall_server.transport.write_scheduler import (
    LONGEST_WAIT_SECONDS,
    SPECTATORS_PER_TURN,
    WriteScheduler,
)
from tests.simulation.loop import SimulatedLoop


class Socket:
    def __init__(self, flushed):
        self.flush = lambda: flushed.append(self)


@pytest.fixture
def run():
    with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        yield runner.run


async def next_turn():
    await asyncio.sleep(0)


def with_audience(size):
    write_scheduler, flushed = WriteScheduler(), []
    audience = [Socket(flushed) for _ in range(size)]
    for spectator in audience:
        write_scheduler.add(spectator, can_wait=True)
    return write_scheduler, audience, flushed


def test_a_player_writes_once_and_ahead_of_a_waiting_audience(run):
    async def scene():
        write_scheduler, audience, flushed = with_audience(5 * SPECTATORS_PER_TURN)
        player = Socket(flushed)
        for _ in range(4):
            write_scheduler.add(player, can_wait=False)
        await next_turn()
        assert flushed == [player, *audience[:SPECTATORS_PER_TURN]]
        for _ in range(4):
            await next_turn()
        assert flushed == [player, *audience]

    run(scene())


def test_a_slow_turn_does_not_starve_the_audience(run):
    async def scene():
        _, audience, flushed = with_audience(1000)
        asyncio.get_running_loop().select(2 * LONGEST_WAIT_SECONDS)
        await next_turn()
        assert flushed == audience

    run(scene())
