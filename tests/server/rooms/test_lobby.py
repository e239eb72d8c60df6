"""Making rooms, finding them, and coming and going."""

import asyncio
import re

import pytest

from tests.support.players import in_step


async def test_a_new_room(server, players):
    ada = await players.guest(server, "  Ада 🂡 ")
    assert ada.welcome.keys() == {"type", "id", "protocol", "playerId", "name", "token"}
    created = await ada.do("createRoom", mode=" Classic")
    assert created["version"] == 1
    assert re.fullmatch("[2-9A-HJKMNP-Z]{6}", created["room"])
    assert ada.view["options"] == {
        "plays": 5,
        "discards": 3,
        "handSize": 8,
        "targetScore": 300,
        "seats": 4,
        "public": False,
        "graceSeconds": 180,
    }
    assert (ada.me["name"], ada.me["seat"], ada.me["connected"]) == ("Ада 🂡", 0, True)


@pytest.mark.parametrize(
    ("mode", "options", "named"),
    [
        ("poker", {}, "classic"),
        ("classic", {"colour": "red"}, "colour"),
        ("classic", {"plays": 0}, "plays"),
        ("classic", {"plays": "5"}, "plays"),
        ("classic", {"plays": True}, "plays"),
        ("classic", {"handSize": 17}, "handSize"),
        ("classic", {"targetScore": 10**30}, "targetScore"),
        ("classic", {"seats": 9}, "seats"),
        ("classic", {"moveSeconds": 1}, "moveSeconds"),
        ("classic", {"graceSeconds": -1}, "graceSeconds"),
        ("classic", {"seed": 7}, "seed"),
        ("classic", {"public": "yes"}, "public"),
    ],
)
async def test_a_bad_option_is_named(server, players, mode, options, named):
    reply = await (await players.guest(server)).ask("createRoom", mode=mode, options=options)
    assert reply["code"] == "BAD_OPTION"
    assert named in reply["message"]


@pytest.mark.parametrize(
    "name", ["", "   ", "x" * 33, "a\x1b[2J", "two\nlines", "\u200b\u3164", "\u202eevil", 7]
)
async def test_bad_names(server, players, name):
    player = await players.connect(server)
    assert await player.refusal("hello", name=name) == "BAD_MESSAGE"
    await player.do("hello", name="👩‍👩‍👧 __proto__ <b>")


async def test_hello_comes_first_and_once(server, players):
    player = await players.connect(server)
    assert await player.refusal("ping") == "HELLO_FIRST"
    assert await player.refusal("hello", protocol=2) == "UNSUPPORTED_PROTOCOL"
    assert (await player.do("hello", protocol=1))["name"].startswith("Guest")
    assert await player.refusal("hello") == "BAD_MESSAGE"
    assert (await player.do("ping"))["time"] > 1_700_000_000_000
    assert await player.refusal("sync") == "NOT_IN_ROOM"


async def test_room_codes_as_people_type_them(server, players):
    (ada,) = await players.lobby(server)
    bo = await players.guest(server)
    joined = await bo.do("joinRoom", room=f" {ada.room[:3].lower()} {ada.room[3:]}\n")
    assert (await bo.do("joinRoom", room=ada.room))["version"] == joined["version"]
    for unknown in ("222222", "{*}", ""):
        assert await bo.refusal("joinRoom", room=unknown) == "ROOM_NOT_FOUND"
    await bo.do("addEntropy", entropy="still in the room")


async def test_twenty_race_for_the_last_seat(server, players):
    (ada,) = await players.lobby(server, seats=2)
    watcher = await players.spectator(server, ada.room)
    racers = [await players.guest(server) for _ in range(20)]
    replies = await asyncio.gather(*(racer.ask("joinRoom", room=ada.room) for racer in racers))
    assert sorted(reply.get("code", "") for reply in replies) == [""] + ["ROOM_FULL"] * 19
    (winner,) = (racer for racer in racers if racer.view)
    await in_step(ada, watcher, winner)
    for viewer in (ada, watcher, winner):
        assert list(viewer.view["players"]) == [ada.id, winner.id]


async def test_roles(server, players):
    ada, bo = await players.lobby(server, server)
    late = await players.guest(server)
    assert await bo.refusal("startGame") == "NOT_HOST"
    await ada.do("startGame")
    assert await late.refusal("joinRoom", room=ada.room) == "GAME_ALREADY_STARTED"
    assert (await late.do("joinRoom", room=ada.room, spectate=True))["version"] == ada.version
    assert await late.refusal("resign") == "NOT_A_PLAYER"
    await late.do("leaveRoom")
    assert (await ada.do("sync"))["version"] == late.version


async def test_leaving_the_lobby_frees_the_seat_and_passes_on_the_host(server, players):
    ada, bo = await players.lobby(server, server, seats=2)
    assert (await ada.do("leaveRoom"))["type"] == (await ada.do("leaveRoom"))["type"] == "ok"
    await bo.until(lambda: bo.view["host"] == bo.id)
    assert (list(bo.view["players"]), bo.me["seat"]) == ([bo.id], 0)
    assert "startGame" in bo.you["legal"]
    assert "room" not in (await players.guest(server, token=ada.token)).welcome
    await bo.assert_in_sync()
    await bo.do("leaveRoom")
    await ada.do("joinRoom", room=ada.room)
    assert ada.view["host"] == ada.id


async def test_leaving_in_play_resigns(server, players):
    ada, bo = await players.game(server, server)
    await bo.do("leaveRoom")
    await ada.until(lambda: ada.view["players"][bo.id]["gameOver"])
    assert [(event["type"], event["result"]) for event in ada.events] == [("settlement", "LOSE")]
    assert "room" not in (await players.guest(server, token=bo.token)).welcome
    await bo.do("joinRoom", room=ada.room)
    assert (bo.you["seq"], bo.me["gameOver"]) == (0, True)


async def test_entering_another_room_keeps_the_seat_in_the_first(server, players):
    ada, bo = await players.game(server, server)
    await bo.do("createRoom", mode="classic")
    await ada.until(lambda: not ada.view["players"][bo.id]["connected"])
    await ada.play()
    await bo.assert_in_sync()
    assert (await players.guest(server, token=bo.token)).welcome["room"] == bo.room
    await bo.do("leaveRoom")
    assert (await players.guest(server, token=bo.token)).welcome["room"] == ada.room


async def test_a_spectator_can_sit_down_and_a_player_can_watch(server, players):
    (ada,) = await players.lobby(server)
    bo = await players.spectator(server, ada.room)
    await bo.do("joinRoom", room=ada.room)
    assert bo.me["seat"] == 1
    await bo.do("joinRoom", room=ada.room, spectate=True)
    await bo.until(lambda: not bo.me["connected"])
    assert "you" not in bo.view


async def test_the_list_shows_public_rooms_with_people_in_them(start_server, store_flags, players):
    node = start_server(*store_flags)
    await players.lobby(node)
    (ada,) = await players.lobby(node, public=True, seats=2)
    assert node.get_json("/api/rooms")["rooms"] == [
        {
            "room": ada.room,
            "mode": "classic",
            "gameStatus": "waiting",
            "hostName": "Ada",
            "players": 1,
            "freeSeats": 1,
            "keptSeats": 0,
            "clocks": {"graceSeconds": 180},
            "connected": 1,
            "seats": 2,
        }
    ]
    await ada.do("startGame")
    await ada.do("resign")
    assert node.get_json("/api/rooms")["rooms"] == []


async def test_a_game_in_play_is_remembered_through_many_other_rooms(server, players):
    (ada,) = await players.game(server)
    game = ada.room
    for _ in range(40):
        await ada.do("createRoom", mode="classic")
        await ada.do("leaveRoom")
    assert (await players.guest(server, token=ada.token)).welcome["room"] == game


async def test_a_resent_leave_says_ok_only_if_the_seat_was_left(server, players):
    (ada,) = await players.game(server)
    again = await players.guest(server, token=ada.token)
    assert await again.refusal("leaveRoom", room=ada.room) == "NOT_IN_ROOM"
    assert await again.refusal("leaveRoom") == "NOT_IN_ROOM"
    await ada.do("leaveRoom", room=ada.room)
    await again.do("leaveRoom", room=ada.room)
    await again.do("leaveRoom")


async def test_a_whole_number_may_be_written_as_a_float(server, players):
    (ada,) = await players.lobby(server, targetScore=1e9)
    assert repr(ada.view["options"]["targetScore"]) == "1000000000"
    assert await ada.refusal("createRoom", mode="classic", options={"plays": 2.5}) == "BAD_OPTION"


async def test_a_room_that_has_expired_can_be_left(start_server, players):
    (ada,) = await players.lobby(start_server("--waiting-ttl", 2))
    async with asyncio.timeout(30):
        while (await ada.ask("sync")).get("code") != "ROOM_NOT_FOUND":
            await asyncio.sleep(0.1)
    await ada.do("leaveRoom")
    assert await ada.refusal("sync") == "NOT_IN_ROOM"
