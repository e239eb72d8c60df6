"""Accounts and records in the SDKs. tests/browser/test_accounts.py has more of JavaScript's."""

import pytest

from antehall_client import Client, Closed, Refused
from tests.client.runners import JavaScriptRunner
from tests.support.accounts import PASSWORD, call, new_username
from tests.support.players import ENDLESS


async def test_a_client_signs_up_in_a_game_and_another_takes_over(server):
    username = new_username()
    async with Client(server.url) as ada, Client(server.url) as other:
        room = await ada.create_room(**ENDLESS)
        await ada.start_game()
        signed_up = await ada.account.sign_up(username, PASSWORD)
        assert (ada.username, ada.me["username"]) == (username, username)
        await ada.play(ada.you["hand"][:1])

        await other.create_room()
        with pytest.raises(Refused, match="BAD_CREDENTIALS"):
            await other.account.sign_in(username, "a wrong guess")
        await other.account.use_link_code(await ada.account.link_code())
        assert (other.player_id, other.room, other.last_room) == (ada.player_id, None, room)
        await other.account.sign_out()
        with pytest.raises(Closed):
            await other.ping()

        later = Client(server.url)
        await later.account.recover(username, signed_up["recoveryCode"], "battery staple")
        with pytest.raises(Refused, match="BAD_TOKEN"):
            await ada.until(lambda view: False)
    async with later:
        await later.account.change_password("battery staple", PASSWORD)
        assert (await later.account.download())["username"] == username
        await later.account.delete(PASSWORD)


async def test_the_javascript_client_keeps_its_games_through_new_passwords(server, closing):
    username, (ada, later) = new_username(), [await closing(JavaScriptRunner()) for _ in range(2)]
    player_id = (await ada.connect(server.url))["playerId"]
    await ada.send("createRoom", {"mode": "classic"})
    await ada.send("startGame", {})
    await ada.send("resign", {})
    game_id = (await ada.view())["gameId"]
    await ada.account("signUp", username, PASSWORD)
    changed = await ada.account("changePassword", PASSWORD, "battery staple")
    assert (await ada.account("signIn", username, PASSWORD))["code"] == "BAD_CREDENTIALS"

    await later.connect(server.url)
    await later.account("recover", username, changed["recoveryCode"], PASSWORD)
    assert (await later.account("download"))["playerId"] == player_id
    assert (await call(server, "GET", "account", changed["token"]))[0] == 401

    profile = await later.call("profile", player_id)
    assert (profile["username"], profile["games"]) == (username, 1)
    assert (await later.call("games", player_id))["games"] == [await later.call("game", game_id)]
    assert (await later.call("replay", game_id))["ranking"] == [player_id]
    assert await later.call("leaderboard", "classic") == []
    assert (await later.call("leaderboard", "chess"))["code"] == "MODE_NOT_FOUND"


async def test_the_chat_of_an_ignored_player_is_left_out(server):
    async with Client(server.url) as ada, Client(server.url) as bo:
        await bo.join_room(await ada.create_room())
        ada.ignored.add(bo.player_id)
        await bo.chat("Unheard")
        await ada.chat("Heard")
        assert (await anext(ada.events()))["text"] == "Heard"
