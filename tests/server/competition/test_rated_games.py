from antehall_client import Client
from tests.support.accounts import call, refusal
from tests.support.rated import account, matched, recorded


async def test_a_quick_match_between_accounts_is_rated(server, players):
    ada, bo = [await account(server, players) for _ in range(2)]
    await matched(ada, bo)
    assert ada.view["rated"] is bo.view["rated"] is True
    await bo.do("selectBlind")
    await bo.do("resign")
    game = await recorded(server, ada)
    changes = [(each["playerId"], each["rating"], each["ratingChange"]) for each in game["players"]]
    assert (game["rated"], changes) == (True, [(ada.id, 1525, 25), (bo.id, 1475, -25)])

    sdk = Client(server.url)
    player = await sdk.profile(ada.id)
    assert (player["username"], player["games"], player["wins"]) == (ada.me["username"], 1, 1)
    assert player["ratings"]["versus"]["history"][0]["gameId"] == game["gameId"]
    assert ada.id not in [each["playerId"] for each in await sdk.leaderboard("Versus")]
    assert (await call(server, "GET", f"players/{bo.id}/games"))[1]["games"] == [game]
    await ada.do("rematch")
    assert "rated" not in ada.view


async def test_leaving_early_again_and_again_costs_a_wait(start_server, players):
    node = start_server("--no-rate-limits")
    ada, bo = [await account(node, players) for _ in range(2)]
    for _ in range(2):
        await matched(ada, bo, status="waiting")
        await bo.do("leaveRoom")
        await ada.do("leaveRoom")
    await matched(ada, bo)
    await bo.do("chat", text="No move, this")
    await bo.do("leaveRoom")
    assert (await recorded(node, ada))["rated"] is False

    refused = await bo.ask("quickMatch", mode="versus")
    assert refused["code"] == "LEFT_TOO_OFTEN"
    assert refused["message"].endswith(" seconds.")
    await bo.do("quickMatch", mode="classic")
    await ada.do("quickMatch", mode="versus")


async def test_a_seat_that_is_left_in_a_rated_room_goes_to_nobody_else(server, players):
    ada, bo, friend = [await account(server, players) for _ in range(3)]
    await matched(ada, bo, status="waiting")
    await bo.do("leaveRoom")
    assert (await friend.ask("joinRoom", room=ada.room)).get("code") == "ROOM_FULL"
    await bo.do("joinRoom", room=ada.room)


async def test_guests_have_profiles_and_what_is_unknown_is_named(server, players):
    guest = await players.guest(server, "<b>Cy</b>")
    _, player = await call(server, "GET", f"players/{guest.id}")
    assert (player["name"], player["games"], player["ratings"]) == ("<b>Cy</b>", 0, {})
    assert "username" not in player
    for unknown in ("p_nobody", "%00"):
        assert await refusal(server, "GET", f"players/{unknown}") == (404, "PLAYER_NOT_FOUND")
    assert await refusal(server, "GET", "leaderboards/chess") == (404, "MODE_NOT_FOUND")
    assert (await call(server, "GET", "leaderboards/classic"))[1]["players"] == []
