"""A room keeps its ruleset to its end, and a node leaves alone a room that it cannot run."""

import asyncio
import json
import sys

import pytest

from antehall_engine.rulesets import LATEST_RULES_VERSION, ruleset_name
from tests.server.rooms.test_stored_rooms import FIXTURES, restore_redis
from tests.support.histories import room_key
from tests.support.processes import PATIENCE, Server, antehall

# A node whose base game has one more joker, under the same version.
WITH_A_NEW_JOKER = """
from antehall_engine.content import base
from antehall_engine.modding import Joker, Rarity
from antehall_server.cli.main import main

@base.joker("night_shift", "Night Shift", Rarity.COMMON, cost=5)
class NightShift(Joker):
    text = "Does nothing"

main()
"""


class ServerWithANewJoker(Server):
    program = (sys.executable, "-c", WITH_A_NEW_JOKER)


def rules_in_log(node, room):
    return {entry["rules"] for entry in node.get_json(f"/api/rooms/{room}/replay")["commands"]}


@pytest.mark.parametrize(("mode", "format"), [("classic", "1"), ("run", "2")])
async def test_a_new_room_names_todays_rules_and_the_lowest_format_that_will_do(
    server, shared_redis, players, mode, format
):
    (ada,) = await players.game(server, mode=mode)
    head = shared_redis.client.hmget(room_key(ada.room), "ruleset", "format")
    assert head == [ruleset_name(), format]
    await ada.do("resign")
    assert rules_in_log(server, ada.room) == {LATEST_RULES_VERSION}


async def test_an_old_room_ends_under_its_rules_and_its_rematch_gets_todays(
    start_server, shared_redis, redis_flags, players, tmp_path
):
    fixture = json.loads((FIXTURES / "format-1.json").read_text())
    node = start_server(*restore_redis(shared_redis.client, redis_flags, fixture["redis"]))
    (token,) = next(room["tokens"] for room in fixture["rooms"] if room["view"]["mode"] == "run")
    ada = await players.guest(node, token=token)
    await ada.do("joinRoom", room=ada.welcome["room"])
    await ada.play()
    await ada.ask("resign")
    assert rules_in_log(node, ada.room) == {1}
    (tmp_path / "game.json").write_text(node.get(f"/api/rooms/{ada.room}/replay")[1])
    assert antehall("verify", tmp_path / "game.json").returncode == 0
    await ada.do("rematch")
    await ada.do("startGame")
    await ada.do("resign")
    assert rules_in_log(node, ada.room) == {LATEST_RULES_VERSION}


async def test_a_room_of_an_unknown_ruleset_is_not_claimed(server, shared_redis, players):
    stored = {"format": "2", "mode": "run", "ruleset": "base@99", "version": "3", "epoch": "1-a"}
    shared_redis.client.hset(room_key("NEWERR"), mapping=stored)
    reply = await (await players.guest(server)).ask("joinRoom", room="NEWERR")
    assert (reply["code"], "base@99" in reply["message"]) == ("UNAVAILABLE", True)
    assert shared_redis.client.hgetall(room_key("NEWERR")) == stored


async def test_a_room_with_a_joker_that_a_node_lacks_waits_for_one_that_has_it(
    start_server, running, tmp_path, shared_redis, redis_flags, players
):
    a, b = running(ServerWithANewJoker(tmp_path, *redis_flags)), start_server(*redis_flags)
    (ada,) = await players.game(a, mode="run", targetMultiplier=100)
    await ada.do("selectBlind")
    a.kill()
    key, redis = room_key(ada.room, redis_flags[-1]), shared_redis.client
    redis.hset(
        key, "seat:0:jokers", json.dumps([{"id": "i9", "kind": "joker", "key": "night_shift"}])
    )
    redis.hset(key, mapping={"owner": "", "process": ""})
    again = await players.guest(b, token=ada.token)
    reply = await again.ask("joinRoom", room=ada.room)
    assert (reply["code"], "night_shift" in reply["message"]) == ("UNAVAILABLE", True)
    assert redis.hget(key, "owner") == ""
    a.start()
    async with asyncio.timeout(PATIENCE):  # Until its own node has heard of the other.
        while (await again.ask("joinRoom", room=ada.room))["type"] == "error":
            await asyncio.sleep(0.1)
    await again.play()
    assert redis.hget(key, "owner").endswith(f":{a.port}")
