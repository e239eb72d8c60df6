"""Versus and co-op over the protocol, through two nodes."""

import json

import pytest
from typer.testing import CliRunner

from antehall_server.cli.main import app
from tests.support.players import in_step

EASY = {"targetMultiplier": 0.001, "moveSeconds": 0}


async def reach_the_duel(player):
    for _ in range(2):
        await player.do("selectBlind")
        await player.play()
        await player.do("leaveShop")
    await player.do("selectBlind")


async def finished(*players):
    for player in players:
        await player.until(lambda p=player: p.view["gameStatus"] == "finished")
    await in_step(*players)


def assert_verifies(node, room):
    replay = node.get(f"/api/rooms/{room}/replay")[1]
    result = CliRunner().invoke(app, ["verify", "-"], input=replay)
    assert result.exit_code == 0, result.output


async def test_a_duel_ends_once_although_its_node_dies(start_nodes, redis_flags, players):
    a, b = start_nodes(2, *redis_flags)
    ada, bo = await players.game(a, b, mode="versus", lives=1, firstDuelAnte=1, **EASY)
    watcher = await players.spectator(b, ada.room)
    for player in (ada, bo):
        await reach_the_duel(player)
    await in_step(ada, bo)
    assert ada.hand == bo.hand
    while ada.me["playsLeft"]:
        await ada.play()
    await bo.do("selectCards", **bo.move("discard"))
    await in_step(ada, bo, watcher)
    for viewer in (bo, watcher):
        ours = [e for e in viewer.events if e.get("playerId") == ada.id]
        assert ours
        assert all(event.keys() <= {"type", "playerId", "score"} for event in ours)
    assert all("steps" in e for e in bo.events if e.get("playerId") == bo.id and "score" in e)

    await bo.send("resign", seq=(last := bo.you["seq"] + 1))
    a.kill()
    await bo.insist("resign", seq=last)
    ada = await players.resume(b, ada)
    await finished(ada, bo, watcher)
    assert ada.view["ranking"] == bo.view["ranking"] == watcher.view["ranking"] == [ada.id, bo.id]
    assert_verifies(b, bo.room)


async def test_a_laggard_is_played_up_to_the_duel(server, players):
    ada, bo = await players.game(
        server, server, mode="versus", firstDuelAnte=1, catchUpSeconds=1, **EASY
    )
    await reach_the_duel(ada)
    assert ada.view["players"][bo.id]["deadline"] == ada.view["players"][bo.id]["catchUpDeadline"]
    await bo.until(lambda: bo.me["phase"] == "playing")
    assert (bo.me["lives"], bo.me["duel"], "deadline" in bo.me) == (3, True, False)
    await bo.do("resign")
    assert_verifies(server, bo.room)


async def test_a_bot_takes_the_seat_of_one_who_leaves_a_team(server, players):
    ada, bo = await players.game(server, server, mode="coop", finalAnte=1, **EASY)
    await bo.do("leaveRoom")
    await ada.do("selectBlind")
    await ada.until(lambda: ada.me["phase"] == "shop")
    assert (ada.view["players"][bo.id]["bot"], ada.view["players"][bo.id]["gameOver"]) == (1, 0)

    await bo.do("joinRoom", room=ada.room)
    assert not bo.me["bot"]
    await bo.do("resign")
    assert (bo.me["bot"], bo.me["settlement"]["result"], bo.you["legal"]) == (True, "LOSE", [])
    for _ in range(2):
        await ada.do("leaveShop")
        await ada.do("selectBlind")
        await ada.until(lambda: ada.me["phase"] in ("shop", "finished"))
    await finished(ada, bo)
    assert (ada.me["settlement"]["result"], ada.view["ranking"]) == ("WIN", [ada.id, bo.id])
    assert [e["playerId"] for e in ada.events if e["type"] == "settlement"] == [bo.id, ada.id]
    assert_verifies(server, ada.room)


async def test_a_team_loses_when_its_last_person_gives_up(server, players):
    ada, bo = await players.game(server, server, mode="coop", graceSeconds=1, moveSeconds=0)
    bo.vanish()
    await ada.until(lambda: ada.view["players"][bo.id]["bot"])
    await ada.do("resign")
    assert {p["settlement"]["result"] for p in ada.view["players"].values()} == {"LOSE"}
    assert_verifies(server, ada.room)


@pytest.mark.parametrize("seats", [3, 8])
async def test_bots_play_a_versus_match_to_its_end(start_server, redis_flags, players, seats):
    node = start_server(*redis_flags, "--bot-seconds", 0)
    (ada,) = await players.lobby(
        node, mode="versus", seats=seats, lives=1, firstDuelAnte=1, seed="s"
    )
    for number in range(1, seats):
        await ada.do("addBot", level="hard" if number == 1 else "easy")
    await ada.do("startGame")
    await ada.do("resign")
    await finished(ada)
    assert ada.view["ranking"][-1] == ada.id
    assert '"steps"' not in json.dumps(ada.frames)
    assert "refused" not in node.output
    await ada.assert_in_sync()
    assert_verifies(node, ada.room)
