"""The operator's commands about players, on SQLite with records and on Redis without."""

from tests.support.accounts import PASSWORD, hello_code, refusal, sign_up
from tests.support.players import ENDLESS
from tests.support.processes import antehall


async def chat_until(player, code):
    """Chats until that is the answer, as a node hears of a mute within a second."""
    for _ in range(9000):
        if (await player.ask("chat", text="Hello")).get("code") == code:
            return
    raise AssertionError(f"Chat never got {code}")


async def test_an_operator_finds_mutes_resigns_and_bans_a_player(
    start_server, store_flags, operator, players, tmp_path
):
    server = start_server("--no-rate-limits", *store_flags)
    ada, bo = await players.game(server, server, **ENDLESS)
    twin = await players.spectator(server, ada.room, name="ADA")
    online = (await operator.json("players"))["players"]
    assert {(one["playerId"], one["room"], one["watching"]) for one in online} == {
        (ada.id, ada.room, False),
        (bo.id, ada.room, False),
        (twin.id, ada.room, True),
    }
    assert "2 guests are called 'ada'" in await operator.refusal("ban", "ada")
    assert "No account or recent guest" in await operator.refusal("ban", "Cy")
    assert "above 0" in await operator.refusal("ban", "Bo", "--minutes", "nan")

    await operator("announce", "Restart in\n5 minutes", "--minutes", 5)
    await ada.until(lambda: {"type": "announcement", "text": "Restart in 5 minutes"} in ada.frames)
    late = await players.guest(server)
    await late.until(lambda: late.frames[-1]["type"] == "announcement")
    assert late.id in await operator("player", late.welcome["name"])

    await operator("mute", "bo", "--reason", "Spam")
    await chat_until(bo, "MUTED")
    assert "Spam" in (await bo.ask("chat", text="But"))["message"]
    await bo.play()
    shown = await operator("player", "Bo")
    assert all(part in shown for part in (bo.id, "Muted until it is lifted", "Online", bo.room))
    await operator("mute", bo.id, "--lift")
    await chat_until(bo, None)
    assert sum(frame["type"] == "announcement" for frame in bo.frames) == 1

    await operator("resign", ada.room.lower(), "bo", "--yes")
    await ada.until(lambda: ada.view["players"][bo.id]["gameOver"])
    assert "already over" in await operator.refusal("resign", ada.room, "bo", "--yes")
    await ada.do("resign")
    (tmp_path / "game.json").write_text(server.get(f"/api/rooms/{ada.room}/replay")[1])
    assert antehall("verify", tmp_path / "game.json").returncode == 0

    await operator("ban", bo.id)
    assert (await bo.closed(), await hello_code(server, players, bo.token)) == (4005, "BANNED")
    await operator("ban", bo.id, "--minutes", 0.00001)
    assert await hello_code(server, players, bo.token) is None


async def test_a_ban_reaches_every_node_and_a_lobby_s_seat_can_be_taken_away(
    start_nodes, redis_flags, operator_of, players, tmp_path
):
    flags = [*redis_flags, "--database-url", f"sqlite:///{tmp_path}/records.db"]
    a, b = start_nodes(2, *flags)
    operator, guest = operator_of(*flags), await players.guest(a)
    token = (account := await sign_up(a, guest, "Troll"))["token"]
    sockets = [await players.guest(node, token=token) for node in (a, b)]
    impostor = await players.guest(a, "Troll")
    assert guest.id in await operator("ban", "troll", "--minutes", 60, "--reason", "Abuse")
    assert [await socket.closed() for socket in sockets] == [4005, 4005]
    sign_in = {"username": "Troll", "password": PASSWORD}
    assert await refusal(b, "POST", "sessions", **sign_in) == (403, "BANNED")
    recovery = {"recoveryCode": account["recoveryCode"], "newPassword": PASSWORD}
    assert await refusal(b, "POST", "account/recovery", username="Troll", **recovery) == (
        403,
        "BANNED",
    )
    assert "Check the id" in antehall("ban", "p_" + "a" * 16, *flags).stderr
    assert await refusal(b, "POST", "link-codes", token) == (403, "BANNED")
    report = await operator.json("player", "Troll")
    assert (report["username"], report["ban"]["reason"]) == ("Troll", "Abuse")
    assert impostor.id in await operator("players")

    ada, bo = await players.lobby(a, b)
    await operator("resign", ada.room, ada.id, "--yes")
    await bo.until(lambda: bo.view["host"] == bo.id and list(bo.view["players"]) == [bo.id])
