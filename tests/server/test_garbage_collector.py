"""The collector hides what survives a pass, so reference counts must free what comes and goes."""

import gc
import sys
import weakref

import pytest

from antehall_server.garbage_collector import Collector
from antehall_server.rooms.actor import RoomActor
from antehall_server.sessions.session import Session
from antehall_server.transport.raw_websocket import RawWebSocket
from antehall_server.transport.uvicorn_handover import HandoverProtocol
from tests.server.conftest import in_this_process
from tests.support.players import eventually


@pytest.fixture
def no_collector():
    gc.freeze()  # Hides what other tests have left.
    gc.disable()
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)
    gc.enable()
    gc.unfreeze()


def alive():
    return {type(each) for each in gc.get_objects()} & {RawWebSocket, Session, RoomActor}


async def test_sockets_and_rooms_are_freed_without_it(tmp_path, players, no_collector):
    async with in_this_process(tmp_path, HandoverProtocol, idle_seconds=0, bot_seconds=0) as server:
        (ada,) = await players.lobby(server)
        await ada.do("addBot")
        await ada.do("startGame")
        while not ada.me["gameOver"]:
            await ada.play()
        await ada.until(lambda: ada.view["gameStatus"] == "finished")
        assert alive() == {RawWebSocket, Session, RoomActor}

        ada.vanish()
        await eventually(
            lambda: not (server.node.gateway.sessions or server.node.services.local_rooms.actors)
        )
        await eventually(lambda: not alive())


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_frozen_cycle_is_freed_once_memory_outgrows_the_load(no_collector, monkeypatch):
    load, blocks = 0, 400_000
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    collector, cycle = Collector(lambda: load), Cycle()
    young, frozen = weakref.ref(Cycle()), weakref.ref(cycle)
    await collector.collect()
    del cycle
    await collector.collect()
    assert not young()

    load, blocks = 12_500, 1_500_000
    collector.collect_all_if_grown()
    assert frozen()

    load = 100
    collector.collect_all_if_grown()
    assert not frozen()
