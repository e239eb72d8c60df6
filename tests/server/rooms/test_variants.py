"""Handicaps, own decks and the versus variants in rooms."""

import json

import msgspec
import pytest

from antehall_client import Client
from antehall_engine import Game
from antehall_engine.game.replay import Replay, first_difference
from antehall_engine.moves import SelectBlind
from antehall_server.protocol.commands import AddBot, SetHandicap, StartGame
from antehall_server.rooms import deadlines, lobby, play, seating, storage
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.state import Change
from antehall_server.settings import Settings
from tests.support.players import in_step
from tests.support.rated import account, matched


def difference(replay):
    return first_difference(msgspec.convert(replay, Replay))


def own_options(view):
    players = sorted(view["players"].values(), key=lambda player: player["seat"])
    return [(player.get("handicap"), player.get("startingDeck")) for player in players]


async def test_the_host_sets_a_handicap_which_outlasts_leaving_and_other_options(server, players):
    ada, bob = await players.lobby(server, server, mode="versus")
    assert await bob.refusal("setHandicap", playerId=bob.id, lives=1) == "NOT_HOST"
    assert await ada.refusal("setHandicap", playerId="nobody", lives=1) == "NOT_ALLOWED"
    for bad in ({"lives": -4}, {"hands": 51}, {"money": 10**30}, {"discards": 0.5}):
        assert await ada.refusal("setHandicap", playerId=bob.id, **bad) == "BAD_OPTION"
    await ada.do("setHandicap", playerId=bob.id, money=5)
    await ada.do("setHandicap", playerId=bob.id, lives=-2.0, hands=1, discards=None)
    await bob.do("leaveRoom")
    await bob.do("joinRoom", room=ada.room)
    assert (bob.me["handicap"], bob.me["lives"], bob.me["playsLeft"]) == (
        {"lives": -2, "hands": 1},
        2,
        5,
    )

    await ada.do("setOptions", options={"variant": "survival"})
    assert (ada.view["options"]["lives"], "firstDuelAnte" in ada.view["options"]) == (1, False)
    await ada.do("startGame")
    await in_step(ada, bob)
    assert (bob.me["lives"], bob.me["playsLeft"], bob.you["money"]) == (1, 5, 4)
    assert await ada.refusal("setHandicap", playerId=bob.id) == "GAME_ALREADY_STARTED"
    await bob.assert_in_sync()


async def test_a_deck_is_chosen_only_while_the_room_has_own_decks(server, players):
    ada, bob = await players.lobby(server, server, mode="versus", ownDecks=True)
    assert await bob.refusal("chooseDeck", deck="bleu") == "BAD_OPTION"
    await bob.do("chooseDeck", deck="Blue")
    assert (bob.me["startingDeck"], bob.me["playsLeft"]) == ("blue_deck", 5)
    await ada.do("setOptions", options={"ownDecks": None})
    await in_step(ada, bob)
    assert ("startingDeck" in bob.me, "chooseDeck" in bob.you["legal"]) == (False, False)
    assert await bob.refusal("chooseDeck", deck="blue") == "NOT_ALLOWED"


async def test_they_are_in_the_replay_and_carry_into_the_rematch(server, players):
    ada, bob = await players.lobby(server, server, mode="versus", seats=3, ownDecks=True)
    await ada.do("addBot")
    (bot,) = ada.view["players"].keys() - {ada.id, bob.id}
    await ada.do("setHandicap", playerId=bot, hands=-3)
    await ada.do("setHandicap", playerId=bob.id, money=7)
    await bob.do("chooseDeck", deck="plasma")
    expected = [(None, None), ({"money": 7}, "plasma_deck"), ({"hands": -3}, None)]

    async def play_a_game():
        await ada.do("startGame")
        await bob.do("selectBlind")
        await bob.play()
        for player in (ada, bob):
            await player.do("resign")
        replay = server.get_json(f"/api/rooms/{ada.room}/replay")
        assert difference(replay) is None
        return replay

    replay = await play_a_game()
    assert own_options(Game.from_replay(replay, moves=0).view()) == expected
    for name, value in (("handicap", {"money": 8}), ("startingDeck", "red_deck")):
        forged = json.loads(json.dumps(replay))
        forged["players"][1][name] = value
        assert "is not" in difference(forged)

    for player in (ada, bob):
        await player.do("rematch")
    assert own_options(bob.view) == [expected[0], expected[2], expected[1]]
    await play_a_game()


async def test_a_rated_game_takes_no_handicap_and_its_rematch_is_not_rated(server, players):
    pair = [await account(server, players) for _ in range(2)]
    await matched(*pair, status="waiting")
    host = next(player for player in pair if player.view["host"] == player.id)
    refusal = await host.refusal("setHandicap", playerId=host.id, lives=1)
    assert (refusal in ("NOT_ALLOWED", "GAME_ALREADY_STARTED"), host.view["rated"]) == (True, True)
    await host.until(lambda: host.view["gameStatus"] == "playing")
    await host.do("resign")
    await host.do("rematch")
    await host.do("setHandicap", playerId=host.id, lives=1)
    assert "rated" not in host.view


async def test_no_frame_tells_a_hidden_score(server, players):
    rules = {"variant": "showdown", "firstDuelAnte": 1, "hiddenScores": True}
    start = {"cards": ["AS"] * 30, "levels": {"flush_five": 77}}
    ada, bob = await players.game(server, server, mode="versus", start=start, **rules)
    watcher = await players.spectator(server, ada.room)
    for player in (ada, bob):
        await player.do("selectBlind")
    await ada.play(5)
    score = ada.you["hiddenScore"]["totalScore"]
    assert (score, ada.events[-1]["score"]) == ((160 + 76 * 50 + 55) * (16 + 76 * 3), score)
    await bob.discard()
    await in_step(ada, bob, watcher)
    for other in (bob, watcher):
        await other.assert_in_sync()
        assert str(score) not in json.dumps(other.frames)
    assert str(score) not in json.dumps(server.get_json(f"/api/rooms/{ada.room}"))
    await bob.play()
    await in_step(ada, bob, watcher)
    for viewer in (ada, bob, watcher):
        assert viewer.view["players"][ada.id]["totalScore"] == score
        await viewer.assert_in_sync()


@pytest.mark.parametrize(("mode", "rules"), [("classic", 2), ("versus", 1)])
def test_a_handicap_keeps_the_first_release_from_a_room(mode, rules):
    host = PersonSeat(player_id="ada", name="Ada", holder=SubscriptionId("a", 1), held_since=0)
    room = seating.create("ABCDEF", parse_setup(mode, {}, rules), "seed", host, 0).room
    for hands, format in ((1, b"2"), (0, b"1")):
        transition = lobby.apply(room, "ada", SetHandicap("ada", hands=hands))
        commit = storage.make_commit(Change(room, transition.room, transition), "1-a", Settings())
        assert commit.fields["format"] == format
        room = transition.room


def test_the_catch_up_clock_can_put_a_bot_out():
    host = PersonSeat(player_id="ada", name="Ada", holder=SubscriptionId("a", 1), held_since=0)
    setup = parse_setup("versus", {"variant": "showdown", "firstDuelAnte": 1, "lives": 1}, 2)
    room = seating.create("ABCDEF", setup, "seed", host, 0).room
    for command in (AddBot(), StartGame()):
        room = lobby.apply(room, "ada", command).room
    room = deadlines.update_deadlines(room, play.apply_move(room, 0, SelectBlind()), now=1)
    room = deadlines.expire(room, now=150_001).room
    assert [room.settlement(seat).result.name for seat in (0, 1)] == ["WIN", "LOSE"]


async def test_the_python_client_sets_both(server):
    async with Client(server.url) as client:
        await client.create_room("versus", variant="showdown", ownDecks=True)
        await client.set_handicap(client.view["you"]["playerId"], lives=2)
        await client.choose_deck("green")
        assert own_options(client.view) == [({"lives": 2}, "green_deck")]
