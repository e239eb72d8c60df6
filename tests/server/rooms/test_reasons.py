"""Players are told when they will forfeit, and why a game ended or a move was made for them."""

import json

import pytest

from tests.support.players import in_step
from tests.support.processes import antehall


def of_type(player, kind):
    return [event for event in player.events if event["type"] == kind]


def verifies(server, room, folder):
    (folder / "game.json").write_text(json.dumps(server.get_json(f"/api/rooms/{room}/replay")))
    return antehall("verify", folder / "game.json").returncode == 0


async def test_the_view_shows_when_an_absent_player_forfeits(server, players):
    ada, bo = await players.game(server, server, mode="versus", graceSeconds=600)
    before = (await ada.do("ping"))["time"]
    bo.vanish()
    deadline = await ada.until(lambda: ada.view["players"][bo.id].get("awayDeadline"))
    assert before <= deadline - 600_000 <= (await ada.do("ping"))["time"]
    assert "awayDeadline" not in (await players.resume(server, bo)).me


@pytest.mark.parametrize("mode", ["classic", "versus"])
@pytest.mark.parametrize("reason", ["resigned", "left", "away"])
async def test_a_settlement_says_why(server, players, tmp_path, mode, reason):
    ada, bo = await players.game(server, server, mode=mode, graceSeconds=1)
    if reason == "away":
        bo.vanish()
    else:
        await bo.do("resign" if reason == "resigned" else "leaveRoom")
    settlement = await ada.until(lambda: ada.view["players"][bo.id].get("settlement"))
    assert settlement["reason"] == reason
    assert {"type": "settlement", "playerId": bo.id, **settlement} in ada.events
    assert [event["reason"] for event in of_type(ada, "forcedMove")] == ["away"] * (
        reason == "away"
    )
    assert "reason" not in ada.me.get("settlement", {})
    await ada.ask("resign")
    assert verifies(server, ada.room, tmp_path)


async def test_a_move_made_by_the_clock_says_so(server, players):
    (ada,) = await players.game(server, moveSeconds=2, plays=1)
    assert (await ada.until(lambda: ada.me.get("settlement")))["reason"] == "clock"
    assert of_type(ada, "forcedMove") == [
        {"type": "forcedMove", "playerId": ada.id, "reason": "clock"}
    ]


async def test_a_team_is_told_why_a_bot_took_a_seat(server, players):
    ada, bo = await players.game(server, server, mode="coop")
    await bo.do("leaveRoom")
    events = await ada.until(lambda: of_type(ada, "botTookSeat"))
    assert events == [{"type": "botTookSeat", "playerId": bo.id, "reason": "left"}]


async def test_the_catch_up_clock_runs_only_for_a_rival_who_is_there(server, players):
    ada, bo = await players.game(server, server, mode="versus", firstDuelAnte=1)
    while not ada.me["duel"] or ada.me["phase"] == "pack":
        await ada.do("skipPack" if ada.me["phase"] == "pack" else "skipBlind")
    await ada.do("selectBlind")
    await in_step(ada, bo)
    assert "catchUpDeadline" in bo.me
    ada.vanish()
    await bo.until(lambda: not bo.view["players"][ada.id]["connected"])
    assert "catchUpDeadline" not in bo.me
    await players.resume(server, ada)
    await bo.until(lambda: "catchUpDeadline" in bo.me)


@pytest.mark.parametrize("mode", ["classic", "run"])
async def test_a_finished_games_code_deals_it_again(server, players, tmp_path, mode):
    async def opening(entropy, **options):
        (ada,) = await players.lobby(server, mode=mode, **options)
        await ada.do("addEntropy", entropy=entropy)
        await ada.do("startGame")
        await ada.ask("selectBlind")
        assert "dealCode" not in ada.view
        seen = ada.hand, ada.you.get("blinds")
        await ada.do("resign")
        return ada, seen

    ada, first = await opening("one")
    bo, second = await opening("two", dealCode=f" {ada.view['dealCode'].upper()}\n")
    assert (second, bo.view["dealCode"]) == (first, ada.view["dealCode"])
    assert verifies(server, bo.room, tmp_path)
    for options in ({"dealCode": "deal-12"}, {"dealCode": ada.view["dealCode"], "seed": "x"}):
        assert await ada.refusal("createRoom", mode=mode, options=options) == "BAD_OPTION"
