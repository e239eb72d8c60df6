"""Dropping, returning and sending again."""

import pytest

from tests.support.players import ENDLESS, eventually, in_step


async def test_a_game_goes_on_after_kill_9(start_server, store_flags, players):
    node = start_server(*store_flags)
    ada, bo = await players.game(node, node, plays=2, moveSeconds=0, targetScore=10**6)
    await bo.discard(2)
    click = ada.move()
    await ada.do("selectCards", **click)
    await in_step(ada, bo)
    node.kill()
    node.start()

    ada_again = await players.resume(node, ada)
    assert not ada_again.view["players"][bo.id]["connected"]
    bo_again = await players.resume(node, bo)
    await in_step(ada_again, bo_again)
    assert (ada_again.view, bo_again.view) == (ada.view, bo.view)
    assert (await ada_again.do("selectCards", **click))["duplicate"] is True
    for player in (ada_again, bo_again, bo_again):
        await player.play()
    assert bo_again.view["gameStatus"] == "finished"


@pytest.mark.parametrize("phase", ["waiting", "playing", "finished"])
async def test_a_player_who_drops_returns_to_the_same_view(server, players, phase):
    ada, bo = await players.lobby(server, server)
    if phase != "waiting":
        await ada.do("startGame")
        await ada.play()
    if phase == "finished":
        await ada.do("resign")
        await bo.do("resign")
    await in_step(ada, bo)
    ada.vanish()
    await bo.until(lambda: not bo.view["players"][ada.id]["connected"])
    again = await players.resume(server, ada)
    assert (again.id, again.welcome["name"], again.view) == (ada.id, "Ada", ada.view)
    await bo.until(lambda: bo.view["players"][ada.id]["connected"])


async def test_a_new_socket_takes_the_seat_from_a_half_open_one(server, players):
    ada, bo = await players.game(server, server)
    ada.socket.transport.pause_reading()
    again = await players.resume(server, ada)
    await ada.send("resign")
    ada.socket.transport.resume_reading()
    assert await ada.closed() == 4001
    await again.play()
    await in_step(again, bo)
    seen_by_bo = bo.view["players"][ada.id]
    assert (seen_by_bo["connected"], seen_by_bo["gameOver"]) == (True, False)
    assert not any('"connected": False' in str(frame).replace("'", '"') for frame in bo.frames)


async def test_a_repeated_click_has_one_effect(server, players):
    (ada,) = await players.game(server, **ENDLESS)
    click = ada.move()
    first, second = [await ada.send("selectCards", **click) for _ in range(2)]
    assert (await ada.reply_to(first))["type"] == "update"
    assert await ada.reply_to(second) == {"type": "ok", "duplicate": True, "id": second}
    again = await players.resume(server, ada)
    await again.do("resign")
    assert (await again.do("selectCards", **click))["duplicate"] is True
    assert again.me["playsLeft"] == 51


async def test_seq_counts_accepted_commands_and_catches_mistakes(server, players):
    (ada,) = await players.lobby(server, **ENDLESS)
    assert ada.you["seq"] == 0
    assert await ada.refusal("startGame", seq=2) == "SEQ_GAP"
    assert await ada.refusal("resign", seq=1) == "GAME_NOT_STARTED"
    await ada.do("startGame")
    assert ada.you["seq"] == 1
    for _ in range(7):
        await ada.play()
    assert await ada.refusal("resign", seq=1) == "SEQ_CONFLICT"
    await ada.play()
    assert (await ada.do("resign", seq=1))["duplicate"] is True
    assert (ada.you["seq"], ada.me["gameOver"]) == (9, False)


async def test_leaving_a_lobby_and_returning_does_not_lower_seq(server, players):
    _, bo = await players.lobby(server, server)
    await bo.do("addEntropy", entropy="x")
    await bo.do("leaveRoom")
    await bo.do("joinRoom", room=bo.room)
    assert bo.you["seq"] == 1


async def test_a_resent_command_cannot_hit_the_next_game(server, players):
    (ada,) = await players.game(server)
    first = ada.room
    await ada.do("createRoom", mode="classic")
    assert await ada.refusal("startGame", seq=1, room=first) == "NOT_IN_ROOM"
    assert await ada.refusal("leaveRoom", room=first) == "NOT_IN_ROOM"
    assert await ada.refusal("createRoom", mode="classic", room=first) == "NOT_IN_ROOM"
    await ada.do("startGame", seq=1, room=f" {ada.room.lower()}")


async def test_a_command_sent_just_before_closing_still_counts(server, players):
    ada, bo = await players.game(server, server)
    await ada.send("resign")
    await ada.close()
    await bo.until(lambda: not bo.view["players"][ada.id]["connected"])
    assert bo.view["players"][ada.id]["gameOver"]


async def test_a_wrong_token_touches_nothing(server, shared_redis, players):
    (ada,) = await players.game(server)
    key = f"antehall:room:{{{ada.room}}}"
    before = shared_redis.client.hgetall(key), shared_redis.client.pexpiretime(key)
    stranger = await players.connect(server)
    flipped = ("0" if ada.token[0] != "0" else "1") + ada.token[1:]
    for token in (flipped, ada.token[:-1], ada.id, "", "秘密"):
        assert await stranger.refusal("hello", token=token) == "BAD_TOKEN"
    assert await stranger.refusal("joinRoom", room=ada.room) == "HELLO_FIRST"
    assert (shared_redis.client.hgetall(key), shared_redis.client.pexpiretime(key)) == before
    await ada.play()


async def test_an_idle_room_leaves_memory_and_loads_on_demand(
    start_server, redis_flags, shared_redis, players
):
    node = start_server(*redis_flags, "--idle-seconds", 0)
    (ada,) = await players.game(node)
    await ada.close()
    key = f"{redis_flags[-1]}room:{{{ada.room}}}"
    await eventually(lambda: shared_redis.client.hget(key, "owner") == "")
    assert (await players.resume(node, ada)).view == ada.view
