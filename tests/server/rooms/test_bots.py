"""Bots think only for an audience, and never in people's way."""

import asyncio

from antehall_server.rooms.bot_scheduler import BotScheduler
from antehall_server.rooms.bots import UNWATCHED_MOVES
from tests.server.conftest import in_this_process
from tests.support.players import eventually


async def bots_only(players, server, bots):
    (ada,) = await players.lobby(server, mode="versus", seats=bots + 1, lives=16)
    for _ in range(bots):
        await ada.do("addBot", level="hard")
    await ada.do("startGame")
    return ada


async def test_a_game_that_nobody_plays_or_watches_pauses_until_somebody_does(tmp_path, players):
    async with in_this_process(tmp_path) as server:
        ada = await bots_only(players, server, 3)
        await ada.do("leaveRoom")
        actor = server.node.services.local_rooms.actors[ada.room]
        left_at = actor.room.version
        await eventually(lambda: not actor.has_pending_work)
        paused_at = actor.room.version
        assert paused_at - left_at <= UNWATCHED_MOVES + 3
        watcher = await players.spectator(server, ada.room)
        await watcher.until(lambda: watcher.version > paused_at + UNWATCHED_MOVES + 3)
        await players.close()


async def test_people_are_served_while_many_bots_think(start_server, players):
    node = start_server("--bot-seconds", 0)
    for _ in range(6):
        await (await bots_only(players, node, 7)).do("resign")
    (bo,) = await players.game(node, plays=20, targetScore=10**9)
    for _ in range(20):
        await bo.play()


async def test_a_bot_that_a_person_waits_for_goes_first():
    scheduler, order = BotScheduler(), []

    async def think(name, urgent):
        async with scheduler.turn(urgent=urgent):
            await asyncio.sleep(0)
            order.append(name)

    await asyncio.gather(*(think(name, name == "z") for name in "abcz"))
    assert order == ["a", "z", "b", "c"]
