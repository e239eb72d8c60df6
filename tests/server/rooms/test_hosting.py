"""A host who mutes, and one who has no seat."""

import msgspec

from antehall_engine.game.replay import Replay, first_difference
from tests.support.players import ENDLESS, in_step


def stored_format(redis, room):
    (key,) = [key for key in redis.client.keys(f"antehall:*{room}*") if "log" not in str(key)]
    return int(redis.client.hget(key, "format"))


async def test_a_host_mutes_a_player_until_they_lift_it(server, shared_redis, players):
    ada, bo = await players.lobby(server, server, **ENDLESS)
    assert await bo.refusal("mutePlayer", playerId=ada.id) == "NOT_HOST"
    assert await ada.refusal("mutePlayer", playerId="nobody") == "NOT_ALLOWED"
    assert stored_format(shared_redis, ada.room) == 1
    await ada.do("mutePlayer", playerId=bo.id)
    assert (ada.view["muted"], stored_format(shared_redis, ada.room)) == ([bo.id], 2)
    await bo.do("leaveRoom")
    await bo.do("joinRoom", room=ada.room)
    assert await bo.refusal("chat", text="Back again") == "MUTED"

    await ada.do("startGame")
    await in_step(ada, bo)
    await bo.play()
    assert await bo.refusal("chat", text="And now?") == "MUTED"
    await ada.do("mutePlayer", playerId=bo.id, muted=False)
    await bo.do("chat", text="Thanks")
    assert "muted" not in bo.view
    await bo.assert_in_sync()


async def test_a_host_without_a_seat_runs_the_room(server, shared_redis, players):
    ada, bo = await players.lobby(server, server, seats=2, **ENDLESS)
    room = ada.room
    await ada.do("addEntropy", entropy="gone with the seat")
    assert await bo.refusal("leaveSeat") == "NOT_HOST"
    await ada.do("leaveSeat")
    assert ("you" not in ada.view, ada.view["host"]) == (True, ada.id)
    assert stored_format(shared_redis, room) == 2
    assert server.get_json(f"/api/rooms/{room}")["freeSeats"] == 1
    assert await ada.refusal("addEntropy", entropy="x") == "NOT_A_PLAYER"
    await ada.do("joinRoom", room=room)
    await ada.do("leaveSeat")

    await ada.close()
    ada = await players.spectator(server, room, token=ada.token)
    stranger = await players.spectator(server, room)
    assert await stranger.refusal("startGame") == "NOT_A_PLAYER"
    await ada.do("addBot")
    await ada.do("kick", playerId=next(id for id in ada.view["players"] if id != bo.id))
    await ada.do("startGame")
    await ada.do("mutePlayer", playerId=bo.id)
    assert await bo.refusal("chat", text="Hello?") == "MUTED"
    await bo.do("resign")
    await ada.assert_in_sync()
    replay = msgspec.convert(server.get_json(f"/api/rooms/{room}/replay"), Replay)
    assert first_difference(replay) is None


async def test_a_host_without_a_seat_who_leaves_passes_the_role_on(server, players):
    ada, bo = await players.lobby(server, server)
    await ada.do("leaveSeat")
    await ada.do("leaveRoom")
    await bo.until(lambda: bo.view["host"] == bo.id)
