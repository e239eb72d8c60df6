import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from antehall_client import Client, Closed, Refused, Replaced, Unreachable, room_state
from antehall_server.protocol.codec import COMMAND_TYPES
from tests.support.players import ENDLESS
from tests.support.processes import PATIENCE, free_port


def test_the_bot_in_the_docs_plays_a_game(server):
    manual = (Path(__file__).parents[2] / "docs/sdk.md").read_text()
    bot = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(bot.splitlines()) <= 20
    command = [sys.executable, "-c", bot, server.url]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.stderr == ""
    assert re.fullmatch(r"(WIN|LOSE) [1-9]\d+\n", result.stdout)


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_two_players_and_a_spectator_follow_a_round(server, connect, encoding):
    ada, bo, watcher = [await connect(server, name=n, encoding=encoding) for n in "ABC"]
    room = await ada.create_room("classic", plays=1, targetScore=10**6)
    await bo.join_room(room)
    await watcher.join_room(room, spectate=True)
    await ada.start_game()
    dealt = await bo.until(lambda view: view["gameStatus"] == "playing")

    assert (await ada.preview_hand(ada.you["hand"][0]))["cardType"] == "high_card"
    assert [event["type"] for event in await ada.discard(ada.you["hand"][:2])] == ["discarded"]
    await ada.resign()
    await bo.play(bo.you["hand"][:1])

    for client in (ada, bo, watcher):
        patched = await client.until(lambda view: view["gameStatus"] == "finished")
        assert patched == await client.sync()
    assert dealt["players"][bo.player_id]["playsLeft"] == 1
    await watcher.close()
    assert [event["type"] async for event in watcher.events()] == [
        *["discarded", "settlement", "handScored", "settlement", "gameOver"]
    ]


async def test_entropy_is_in_by_the_time_a_seat_is_taken(server, connect):
    ada, bo = await connect(server), await connect(server)
    await bo.join_room(await ada.create_room())
    assert ada.you["entropy"] != bo.you["entropy"]
    assert ada.you["seq"] == bo.you["seq"] == 1


async def test_a_refusal_has_its_code_and_uses_no_seq(server, connect):
    ada = await connect(server)
    await ada.create_room()
    with pytest.raises(Refused, match="has not started") as refusal:
        await ada.play("AS")
    assert refusal.value.code == "GAME_NOT_STARTED"
    await ada.start_game()
    assert ada.you["seq"] == 2


async def test_commands_from_several_tasks_are_numbered_in_order(proxy, connect):
    ada = await connect(proxy)
    room = await ada.create_room(**ENDLESS)
    await ada.start_game()
    await asyncio.gather(*(ada.discard([card]) for card in ada.you["hand"][:3]))
    assert [(c["seq"], c["room"]) for c in proxy.sent("selectCards")] == [
        (seq, room) for seq in (3, 4, 5)
    ]


async def test_unread_events_are_bounded(server, connect, monkeypatch):
    monkeypatch.setattr(room_state, "KEPT_EVENTS", 2)
    ada = await connect(server)
    await ada.create_room(**ENDLESS)
    await ada.start_game()
    for count in (1, 2, 3):
        await ada.discard(ada.you["hand"][:count])
    await ada.close()
    assert [event["count"] async for event in ada.events()] == [2, 3]


async def test_a_replaced_client_stays_away(server, connect):
    old = await connect(server)
    await old.create_room()
    new = await connect(server, token=old.token)
    await new.join_room(new.last_room)
    with pytest.raises(Replaced):
        await old.until(lambda view: False)
    with pytest.raises(Replaced):
        await old.start_game()
    await new.start_game()


async def test_closing_wakes_those_who_wait(server, connect):
    ada = await connect(server)
    waiting = asyncio.create_task(ada.until(lambda view: False))
    await ada.ping()
    await ada.close()
    with pytest.raises(Closed):
        await waiting


async def test_a_failing_callback_ends_the_client_with_its_error(server, connect):
    ada = await connect(server, on_frame=lambda frame: frame["playerId"])
    with pytest.raises(KeyError, match="playerId"):
        await asyncio.gather(ada.ping(), ada.until(lambda view: False))


async def test_failing_to_connect_names_the_cause(server):
    dead = f"ws://127.0.0.1:{free_port()}/ws"
    with pytest.raises(Unreachable, match=dead):
        await Client(dead).connect()
    with pytest.raises(Refused, match="BAD_TOKEN"):
        await Client([dead, server.url], token="forged").connect()
    with pytest.raises(Closed, match="not connected yet"):
        await Client(server.url).ping()


@pytest.mark.parametrize(
    ("url", "options", "cause"),
    [
        ("localhost:8000", {}, "not a WebSocket URL"),
        ([], {}, "at least one URL"),
        ("ws://localhost/ws", {"encoding": "xml"}, "'json' or 'msgpack'"),
        ("ws://localhost/ws", {"timeout": 0}, "above 0"),
    ],
)
def test_bad_arguments_are_named(url, options, cause):
    with pytest.raises(ValueError, match=cause):
        Client(url, **options)


def test_every_command_has_a_method():
    methods = {name.replace("_", "") for name in vars(Client)}
    assert [name for name in COMMAND_TYPES if name.lower() not in methods] == ["hello"]


async def test_a_run_is_played_by_its_methods(server, connect):
    ada = await connect(server)
    await ada.create_room("run", seed="sdk", startingMoney=500, targetMultiplier=0.001)
    await ada.start_game()
    await ada.skip_blind()
    await ada.select_blind()
    hand = ada.you["hand"][::-1]
    await ada.arrange_hand(hand)
    assert ada.you["hand"] == hand
    await ada.play(hand[:1])

    def offered(kind):
        return next((item for item in ada.you["shop"] if item["kind"] == kind), None)

    obstacles = (await ada.preview_items())["obstacles"]
    assert "buy" not in obstacles.get(offered("pack")["item"], {})
    while len(ada.you["jokers"]) < 2:
        await (ada.buy(joker) if (joker := offered("joker")) else ada.reroll())
    first, second = (joker["item"] for joker in ada.you["jokers"])
    await ada.arrange_jokers([second, first])
    await ada.sell(ada.you["jokers"][0])
    assert [joker["item"] for joker in ada.you["jokers"]] == [first]

    while not offered("planet"):
        await ada.reroll()
    await ada.buy(offered("planet"))
    await ada.use(ada.you["consumables"][0])
    assert ada.you["consumables"] == []

    await ada.buy(offered("pack"))
    await ada.pick(ada.you["pack"][0])
    await ada.buy(offered("pack"))
    await ada.skip_pack()
    await ada.leave_shop()
    assert (ada.me["phase"], ada.me["blind"]) == ("blind_select", "boss")
    with pytest.raises(Refused, match="NOT_ALLOWED"):
        await ada.reroll_boss()


async def test_rooms_can_be_looked_up_without_a_socket(server, connect):
    ada = await connect(server, name="Ada")
    room = await ada.create_room(public=True, seats=3)
    visitor = Client([f"ws://127.0.0.1:{free_port()}/ws", server.url])
    info = await visitor.room_info(f"#{room}")
    assert (info["room"], info["hostName"], info["freeSeats"]) == (room, "Ada", 2)
    assert info in await visitor.public_rooms()
    with pytest.raises(Refused, match="ROOM_NOT_FOUND"):
        await visitor.room_info("222222")


async def test_a_deal_code_deals_the_game_again(server, connect):
    ada = await connect(server)
    await ada.create_room()
    await ada.start_game()
    hand = ada.you["hand"]
    await ada.resign()
    await ada.create_room(dealCode=ada.view["dealCode"])
    await ada.start_game()
    assert ada.you["hand"] == hand


async def test_both_clients_look_rooms_up(server, connect, runner):
    ada = await connect(server, name="Ada")
    room = await ada.create_room(public=True, seats=3)
    await runner.connect(server.url)
    info = await runner.room_info(f"#{room}?")
    assert info == server.get_json(f"/api/rooms/{room}")
    assert info in await runner.public_rooms()
    assert await runner.room_info("222222") == {"type": "error", "code": "ROOM_NOT_FOUND"}
