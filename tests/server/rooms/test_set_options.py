"""House rules in rooms, and changing a room's options in its lobby."""

import msgspec

from antehall_client import Client
from antehall_engine.game.replay import Replay, first_difference
from antehall_server.rooms import option_changes, seating, storage
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.state import Change
from antehall_server.settings import Settings
from tests.support.players import in_step

AT_THE_LAST_BOSS = {"ante": 8, "blind": "boss", "boss": "the_wall", "jokers": ["Stuntman"]}


def difference_in_replay(server, room):
    return first_difference(msgspec.convert(server.get_json(f"/api/rooms/{room}/replay"), Replay))


async def test_the_host_changes_options_and_everyone_sees_them(server, players):
    ada, bob = await players.lobby(server, server, mode="coop", seed="fixed")
    assert ("setOptions" in ada.you["legal"], "setOptions" in bob.you["legal"]) == (True, False)
    assert await bob.refusal("setOptions", options={"endless": True}) == "NOT_HOST"

    await ada.do("setOptions", options={"bans": ["The Duo"], "start": {"ante": 2, "money": -1}})
    await ada.do("setOptions", options={"deck": "Yellow", "seats": 3, "start": {"ante": 3}})
    await in_step(ada, bob)
    changed = {"bans": ["the_duo"], "start": {"ante": 3}, "startingMoney": 14, "seats": 3}
    assert bob.view["options"].items() >= changed.items()
    assert bob.me["ante"] == 3
    await bob.assert_in_sync()

    await ada.do("addBot")
    before = ada.view["options"]
    for bad in ({"seed": "x"}, {"seed": None}, {"daily": True}, {"seats": 2}, {"bans": ["x"]}):
        assert await ada.refusal("setOptions", options=bad) == "BAD_OPTION"
    await ada.do("setOptions", options=before)
    assert ada.view["options"] == before

    await ada.do("setOptions", options={"bans": None})
    assert "bans" not in ada.view["options"]
    await ada.do("startGame")
    assert (ada.me["ante"], ada.you["money"]) == (3, 14)
    assert await ada.refusal("setOptions", options={}) == "GAME_ALREADY_STARTED"


async def test_a_room_that_is_made_public_is_listed(server, players):
    def is_listed():
        return ada.room in [room["room"] for room in server.get_json("/api/rooms")["rooms"]]

    (ada,) = await players.lobby(server)
    for public in (True, False, True):
        await ada.do("setOptions", options={"public": public})
        assert is_listed() == public


async def test_a_quick_match_keeps_its_options(server, players):
    ada, bob = await players.guest(server), await players.guest(server)
    for player in (ada, bob):
        await player.do("quickMatch", mode="versus")
    for player in (ada, bob):
        await player.until(lambda player=player: player.view)
    host = ada if ada.view["host"] == ada.id else bob
    refusal = await host.refusal("setOptions", options={"lives": 1})
    assert refusal in ("NOT_ALLOWED", "GAME_ALREADY_STARTED")
    assert host.view["options"]["lives"] == 4


async def test_an_endless_win_stands_for_all_who_resign_and_the_replay_verifies(server, players):
    ada, bob = await players.lobby(server, server, mode="coop", targetMultiplier=0.001)
    rules = {"endless": True, "start": AT_THE_LAST_BOSS, "mods": ["rivals"]}
    await ada.do("setOptions", options=rules)
    await ada.do("startGame")
    for player in (ada, bob):
        await player.do("selectBlind")
    await in_step(ada, bob)
    while ada.me["phase"] == "playing":
        await ada.play()
    assert (ada.me["won"], ada.me["ante"], ada.view["options"]["mods"]) == (True, 9, ["rivals"])
    for player in (ada, bob):
        await player.do("resign")
        assert player.me["settlement"]["result"] == "WIN"
    assert difference_in_replay(server, ada.room) is None


def test_house_rules_keep_the_first_release_from_a_room_of_its_own_rules():
    host = PersonSeat(player_id="ada", name="Ada", holder=SubscriptionId("a", 1), held_since=0)
    room = seating.create("ABCDEF", parse_setup("run", {}, 1), "seed", host, 0).room

    def stored_format(changes):
        transition = option_changes.set_options(room, changes)
        change = Change(room, transition.room, transition)
        return storage.make_commit(change, "1-a", Settings()).fields["format"]

    assert stored_format({"stake": "gold"}) == b"1"
    for changes in ({"bans": ["egg"]}, {"start": {"money": 1}}, {"endless": True}):
        assert stored_format(changes) == b"2"
    assert stored_format({"challenge": "overcast"}) == b"2"


async def test_the_python_client_sets_options(server):
    async with Client(server.url) as client:
        await client.create_room("run", bans=["Egg"])
        await client.set_options({"challenge": "The Quarry"}, bans=None)
        assert client.view["options"]["challenge"] == "the_quarry"
        assert "bans" not in client.view["options"]


def test_the_challenges_are_translated(server):
    english, chinese = (
        server.get_json(f"/api/catalog?lang={language}")["challenges"] for language in ("en", "zh")
    )
    for one, other in zip(english, chinese, strict=True):
        assert one["options"] == other["options"]
        assert (one["name"] != other["name"], one["text"] != other["text"]) == (True, True)
