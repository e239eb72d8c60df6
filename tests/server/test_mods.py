"""The example mod is installed for real, beside one that cannot load and one whose hooks fail."""

import json
import os
import subprocess
import sys

import httpx
import pytest

from tests.support.histories import room_key
from tests.support.processes import Server, antehall
from tests.test_packaging import ROOT, UV, run

EXAMPLE = ROOT / "docs/examples/night"
FAULTY = """
from antehall_engine.modding import *

mod = Mod("faulty")

@mod.joker("bomb", "Bomb", Rarity.COMMON, cost=1)
class Bomb(Joker):
    text = "Fails"

    def on_hand(self, hand):
        1 / 0

@mod.replace("red_deck")
class Deck(StartingDeck):
    def on_gained(self, run):
        gain_item(run, new_joker(run, "bomb"))
"""


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    run(UV, "pip", "install", "--no-deps", "--python", sys.executable, "--target", site, EXAMPLE)
    (site / "faulty.py").write_text(FAULTY)
    (site / "wreck.py").write_text("raise SystemExit('no good')")
    (info := site / "others-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: others\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[antehall.mods]\nfaulty=faulty:mod\nwreck=wreck:mod\n")
    return {"PYTHONPATH": str(site)}


@pytest.fixture(scope="module")
def node(env, tmp_path_factory, shared_redis):
    flags = ["--redis-url", shared_redis.url, "--key-prefix", "mods:", "--bot-seconds", 0]
    with Server(tmp_path_factory.mktemp("node"), *flags, "--no-rate-limits", env=env) as node:
        yield node


def test_the_example_passes_its_own_tests(env):
    script = "import test_night as t; [f() for n, f in vars(t).items() if n.startswith('test_')]"
    subprocess.run([sys.executable, "-Bc", script], cwd=EXAMPLE, env=os.environ | env, check=True)


async def test_the_example_is_played_and_verified_and_named_where_it_is_missing(
    node, env, players, tmp_path
):
    (ada,) = await players.game(node, mode="run", mods=["Night"], deck="Night Deck")
    await ada.do("selectBlind")
    await ada.play()
    assert ada.events[-1]["multiplier"] == 1 + 7
    await ada.do("resign")
    (replay := tmp_path / "game.json").write_text(node.get(f"/api/rooms/{ada.room}/replay")[1])
    assert json.loads(replay.read_text())["mods"] == {"night": 1}
    assert antehall("verify", replay, env=os.environ | env).returncode == 0
    without = antehall("verify", replay)
    assert (without.returncode, "mod 'night' at version 1" in without.stderr) == (2, True)

    await ada.do("rematch")
    assert ada.view["options"]["mods"] == ["night"]
    store = node.flags[:4]
    assert "lacks base@2+night@1" in antehall("rooms", "--stuck", *store).stdout
    assert "mod 'night' at version 1" in antehall("doctor", *store).stdout
    assert await ada.refusal("createRoom", mode="run", options={"deck": "night"}) == "BAD_OPTION"


async def test_a_room_stores_its_mods_where_every_node_looks(node, players, shared_redis):
    (ada,) = await players.lobby(node, mode="run", mods=["rivals", "night"])
    head = shared_redis.client.hmget(room_key(ada.room, "mods:"), "ruleset", "format")
    assert head[0] == "base@2+night@1+rivals@1"
    assert int(head[1]) >= 2


async def test_a_node_that_lacks_a_mod_relays_its_rooms_and_never_takes_them(
    env, players, shared_redis, tmp_path_factory
):
    def start(**environment):
        flags = "--redis-url", shared_redis.url, "--key-prefix", "mixed:"
        return Server(tmp_path_factory.mktemp("node"), *flags, **environment)

    with start() as plain, start(env=env) as second:
        with start(env=env) as first:
            ada, bo = await players.game(
                first, plain, mode="versus", mods=["night"], deck="night_deck"
            )
            await bo.do("selectBlind")
            await bo.play()
            assert bo.events[-1]["multiplier"] == 1 + 7
            options = {"mods": ["night"]}
            guest = await players.guest(plain)
            assert await guest.refusal("createRoom", mode="run", options=options) == "BAD_OPTION"
        ada = await players.resume(plain, ada)
        await ada.insist("selectBlind")
        await ada.play()
        assert ada.events[-1]["multiplier"] == 1 + 7
        assert second.get(f"/api/rooms/{ada.room}")[0] == 200


def test_the_catalog_has_the_mods_that_are_asked_for_in_the_language(node):
    def jokers(query):
        return {each["key"]: each for each in node.get_json(f"/api/catalog{query}")["jokers"]}

    plain, modded = jokers(""), jokers("?lang=zh-CN&mods=rivals,night")
    assert ("night_shift" in plain, "photograph" in modded) == (False, False)
    shift = modded["night_shift"]
    assert (shift["name"], shift["text"], shift["mod"]) == ("夜班", "+7 倍率", "night")
    assert (shift["translated"], "translated" in plain["blueprint"]) == (True, False)
    assert jokers("?lang=xx&mods=night")["night_shift"]["text"] == "+7 Mult"
    offered = node.get_json("/api/catalog")["mods"]
    assert [mod["key"] for mod in offered] == ["faulty", "night", "rivals"]
    status, body = node.get("/api/catalog?mods=wreck")
    assert (status, "failed to load" in body) == (400, True)

    picture = httpx.get(node.http + shift["picture"], trust_env=False)
    assert picture.content == (EXAMPLE / "antehall_night/pictures/night_shift.svg").read_bytes()
    policy = picture.headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "sandbox"} <= set(policy)
    assert node.get("/api/mods/night/pictures/joker")[0] == 404


def test_a_broken_mod_is_named(node, env):
    listed = antehall("mods", env=os.environ | env).stdout
    assert "night 1, from antehall-night 1.0.0" in listed
    assert "wreck, from others 1, FAILED to load\n  SystemExit: no good" in listed
    assert "no good" in node.output
    assert 'msgid "Pacifist"' in antehall("mods", "--messages", "rivals").stdout


async def test_a_failing_hook_costs_a_person_a_clock_and_a_bot_only_that_move(node, players):
    (ada,) = await players.lobby(node, mode="versus", mods=["faulty"], moveSeconds=2)
    await ada.do("addBot")
    await ada.do("startGame")
    await ada.do("selectBlind")
    assert await ada.refusal("selectCards", action="play", selectedCards=ada.hand[:1]) == "INTERNAL"
    await ada.until(lambda: any(event["type"] == "forcedMove" for event in ada.events))
    assert (ada.me["playsLeft"], len(ada.you["jokers"])) == (4, 1)
    await ada.until(lambda: any(event["type"] == "handScored" for event in ada.events))  # The bot.
    await ada.do("sell", item=ada.you["jokers"][0]["item"])
    await ada.do("selectCards", action="play", selectedCards=ada.hand[:1])


async def test_a_clock_with_no_move_that_works_gives_more_time(node, players):
    (ada,) = await players.game(node, mode="run", mods=["faulty"], moveSeconds=2)
    await ada.do("selectBlind")
    while ada.me["discardsLeft"]:
        await ada.ask("selectCards", action="discard", selectedCards=ada.hand[:1])
    deadline = ada.me["deadline"]
    await ada.until(lambda: ada.me["deadline"] >= deadline + 30_000)
    assert (ada.me["playsLeft"], ada.me["gameOver"]) == (4, False)
