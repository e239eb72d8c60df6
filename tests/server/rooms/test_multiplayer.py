"""Chat, kicks, bots, rematches and the host role."""

import asyncio

import pytest

from tests.support.players import in_step


async def test_chat_reaches_everyone_as_it_was_written(server, players):
    ada, bo = await players.lobby(server, server)
    watcher = await players.spectator(server, ada.room)
    text = "<b>雪</b>\n\x1b[2J " + "x" * 280
    await bo.do("chat", text=text, seq=1)
    assert (await bo.do("chat", text=text, seq=1))["duplicate"] is True
    await in_step(ada, bo, watcher)
    assert ada.events == watcher.events == [{"type": "chat", "playerId": bo.id, "text": text}]
    assert await bo.refusal("chat", text="x" * 301) == "BAD_MESSAGE"
    assert await watcher.refusal("chat", text="hi") == "NOT_A_PLAYER"


async def test_versus_keeps_no_chat_from_rivals(server, players):
    ada, bo = await players.game(server, server, mode="versus")
    await bo.do("chat", text="Good luck")
    await in_step(ada, bo)
    assert ada.events[-1:] == [{"type": "chat", "playerId": bo.id, "text": "Good luck"}]


async def test_chat_has_a_rate_of_its_own(start_server, players):
    (ada,) = await players.game(start_server("--chats-per-minute", 1))
    codes = [(await ada.ask("chat", text="hi")).get("code") for _ in range(9)]
    assert codes == [None] * 8 + ["RATE_LIMITED"]
    assert (await ada.do("chat", text="hi", seq=ada.you["seq"]))["duplicate"] is True
    await ada.play()


async def test_a_kicked_player_is_told_and_can_only_watch(server, players):
    ada, bo, cy = await players.lobby(server, server, server)
    assert await bo.refusal("kick", playerId=cy.id) == "NOT_HOST"
    for nobody in (ada.id, "p_unknown"):
        assert await ada.refusal("kick", playerId=nobody) == "NOT_ALLOWED"
    await ada.do("kick", playerId=bo.id)
    await in_step(ada, bo, cy)
    assert ("you" in bo.view, bo.events) == (False, [{"type": "kicked", "playerId": bo.id}])
    assert cy.me["seat"] == 1
    assert await bo.refusal("addEntropy", entropy="x") == "NOT_A_PLAYER"
    assert await bo.refusal("joinRoom", room=ada.room) == "NOT_ALLOWED"
    assert "room" not in (await players.guest(server, token=bo.token)).welcome
    await ada.do("startGame")
    assert await ada.refusal("kick", playerId=cy.id) == "GAME_ALREADY_STARTED"
    await in_step(ada, bo)
    await bo.assert_in_sync()


async def test_a_host_who_stays_away_hands_over(server, players):
    ada, bo = await players.lobby(server, server, graceSeconds=1)
    ada.vanish()
    await bo.until(lambda: bo.view["host"] == bo.id)
    await bo.do("startGame")


async def test_bots_take_seats_and_play(server, players):
    (ada,) = await players.lobby(server, seats=3)
    assert await ada.refusal("addBot", level="grandmaster") == "BAD_OPTION"
    await ada.do("addBot")
    await ada.do("addBot", level=" Hard")
    assert await ada.refusal("addBot") == "ROOM_FULL"
    assert ada.you["legal"] == ["addEntropy", "startGame", "kick", "setOptions", "setHandicap"]
    bots = [player for player in ada.view["players"].values() if player["bot"]]
    assert [(bot["name"], bot["connected"]) for bot in bots] == [
        ("Easy Bot 1", True),
        ("Hard Bot 1", True),
    ]
    await ada.do("startGame")
    assert ada.view["options"]["moveSeconds"] == 0
    await ada.until(lambda: sum(player["gameOver"] for player in ada.view["players"].values()) == 2)
    assert (await ada.do("resign"))["events"][-1]["ranking"][-1] == ada.id


async def test_bots_finish_a_game_that_the_people_have_left(start_server, store_flags, players):
    node = start_server(*store_flags)
    (ada,) = await players.lobby(node, plays=30, targetScore=10**9)
    await ada.do("addBot")
    await ada.do("startGame")
    await ada.do("leaveRoom")
    node.kill()
    node.start()
    async with asyncio.timeout(30):
        while node.get(f"/api/rooms/{ada.room}/replay")[0] == 409:
            await asyncio.sleep(0.05)
    assert node.get_json(f"/api/rooms/{ada.room}/replay")["ranking"][-1] == ada.id


async def finished(players, *servers, **options):
    seated = await players.lobby(*servers, **options)
    await seated[0].do("addBot")
    await seated[0].do("startGame")
    for player in seated:
        await player.do("resign")
    for player in seated:
        await player.until(lambda player=player: player.view["gameStatus"] == "finished")
    return seated


async def test_everyone_who_asks_for_a_rematch_lands_in_one_new_room(server, players):
    ada, bo, cy = await finished(players, server, server, server, plays=1, handSize=6)
    old = ada.view
    replies = await asyncio.gather(ada.do("rematch"), bo.do("rematch"))
    assert [reply["type"] for reply in replies] == ["snapshot"] * 2
    assert ada.room == bo.room != old["room"]
    await cy.until(lambda: cy.view.get("rematch") == ada.room)
    assert (await bo.do("rematch"))["room"] == ada.room
    assert await bo.refusal("rematch", room=old["room"]) == "NOT_IN_ROOM"
    await cy.do("rematch")
    assert (cy.view["options"], cy.view["gameStatus"]) == (old["options"], "waiting")
    assert cy.view["seedHash"] != old["seedHash"]
    assert sorted(player["bot"] for player in cy.view["players"].values()) == [0, 0, 0, 1]


async def over(players, *servers, **options):
    seated = await players.game(*servers, **options)
    for player in seated:
        await player.do("resign")
    return seated


async def test_a_rematch_keeps_seats_for_the_last_games_players(server, players):
    ada, bo = await over(players, server, server, seats=3)
    await ada.do("rematch")
    cy, di = await players.guest(server), await players.guest(server)
    await cy.do("joinRoom", room=ada.room)
    assert cy.view["keptSeats"] == 1
    assert await di.refusal("joinRoom", room=ada.room) == "ROOM_FULL"
    await bo.do("rematch")
    assert (set(bo.view["players"]), "keptSeats" in bo.view) == ({ada.id, bo.id, cy.id}, False)
    await bo.do("leaveRoom")
    await di.do("joinRoom", room=ada.room)


async def test_a_kept_seat_is_free_after_the_grace(server, players):
    ada, _ = await over(players, server, server, seats=2, graceSeconds=1)
    await ada.do("rematch")
    cy = await players.guest(server)
    await ada.until(lambda: "keptUntil" not in ada.view)
    await cy.do("joinRoom", room=ada.room)
    assert set(cy.view["players"]) == {ada.id, cy.id}


@pytest.mark.parametrize("host_move", ["startGame", "addBot"])
async def test_one_who_is_too_late_for_a_rematch_watches_it(server, players, host_move):
    ada, bo = await over(players, server, server, seats=2)
    await ada.do("rematch")
    await ada.do(host_move)
    await bo.do("rematch")
    assert (bo.room, "you" in bo.view) == (ada.room, False)


@pytest.mark.parametrize(("chosen", "seconds"), [({}, 90), ({"moveSeconds": 0}, 0)])
async def test_a_rematch_settles_a_clock_that_nobody_chose_anew(server, players, chosen, seconds):
    (ada,) = await over(players, server, **chosen)
    await ada.do("rematch")
    await (await players.guest(server)).do("joinRoom", room=ada.room)
    await ada.do("startGame")
    assert ada.view["options"]["moveSeconds"] == seconds


async def test_a_rematch_keeps_a_chosen_seed_and_waits_for_the_end(server, players):
    (ada,) = await players.game(server, seed="again")
    hand = ada.hand
    assert await ada.refusal("rematch") == "GAME_NOT_FINISHED"
    await ada.do("resign")
    await ada.do("rematch")
    await ada.do("startGame")
    assert ada.hand == hand
