import asyncio
import json
import re
import sys

import pytest

from tests.support.histories import room_key
from tests.support.players import ENDLESS
from tests.support.processes import PATIENCE, free_port

HOSTILE = "[bold]hi[/nope]\x1b[2J\x9b\u202e\x7f\n雪"
CARD = re.compile(r"\b(?:10|[2-9JQKA])[SHDC]\b")


@pytest.fixture
def on_redis(operator_of, shared_redis, server):
    return operator_of("--redis-url", shared_redis.url)


async def test_rooms_and_nodes_are_shown_with_a_server_and_without(
    operator, store_flags, start_server, players
):
    node = start_server(*store_flags, "--node-id", "a")
    ada, bo = await players.game(node, node, moveSeconds=600)
    (host,) = await players.lobby(node, mode="run")

    async def listed(*filters):
        return [room["room"] for room in (await operator.json("rooms", *filters))["rooms"]]

    assert sorted(await listed()) == sorted([ada.room, host.room])
    assert len(await listed("--limit", 1)) == 1
    assert await listed("--status", "PLAYING", "--node", "a") == [ada.room]
    assert await listed("--mode", "run") == [host.room]
    assert await listed("--player", bo.id) == await listed("--player", "bO") == [ada.room]
    assert await listed("--idle", 3600) == await listed("--node", "b") == []
    assert f"Bo ({bo.id})" in await operator("rooms")

    room = await operator.json("room", f" {ada.room.lower()}")
    assert (room["owner"], room["status"], room["version"]) == ("a", "playing", ada.version)
    assert room["waitingFor"] == [
        {"playerId": player.id, "to": "move", "until": player.me["deadline"]}
        for player in (ada, bo)
    ]
    assert [c["command"]["type"] for c in room["commands"]] == ["createRoom", "joined", "startGame"]
    assert "Ada to start" in await operator("room", host.room)

    async with asyncio.timeout(PATIENCE):
        while (stats := await operator.json("stats"))["sockets"] != 3:
            await asyncio.sleep(0.1)
    assert stats["rooms"]["byStatus"] == {"waiting": 1, "playing": 1, "finished": 0}
    assert re.search(r"^a +ready +\d+s +3 +2 ", await operator("nodes"), re.MULTILINE)

    node.terminate()
    stuck = (await operator.json("rooms", "--stuck"))["rooms"]
    assert [room["stuck"] for room in stuck] == ["orphaned"] * 2
    assert (await operator.json("stats"))["nodes"] == []


@pytest.mark.parametrize("mode", ["classic", "versus"])
async def test_secrets_are_shown_only_with_reveal(on_redis, server, shared_redis, players, mode):
    ada, bo = await players.lobby(server, server, mode=mode)
    await ada.do("addEntropy", entropy="my-entropy")
    await ada.do("startGame")
    if mode == "versus":
        await ada.do("selectBlind")
        await ada.do("arrangeHand", order=ada.hand[::-1])
    discarded = ada.hand[0]
    await ada.discard()
    seed = json.loads(shared_redis.client.hget(room_key(ada.room), "table"))["seed"]

    for form in ([], ["--json"]):
        hidden = await on_redis("room", ada.room, *form)
        hidden += await on_redis("rooms", "--player", bo.id, *form)
        assert not CARD.search(hidden)
        assert "my-entropy" not in hidden
        assert set(re.findall("[0-9a-f]{32,}", hidden)) <= {ada.view["seedHash"]}
        revealed = await on_redis("room", ada.room, "--reveal", *form)
        assert seed in revealed
        assert {discarded, *ada.hand} <= set(CARD.findall(revealed))


async def test_names_and_chat_cannot_steer_the_terminal(on_redis, server, shared_redis, players):
    (ada,) = await players.lobby(server)
    await ada.do("chat", text=HOSTILE)
    seat = json.loads(shared_redis.client.hget(room_key(ada.room), "seat:0"))
    shared_redis.client.hset(room_key(ada.room), "seat:0", json.dumps(seat | {"name": HOSTILE}))
    for words in (
        ["room", ada.room],
        ["room", ada.room, "--reveal"],
        ["rooms", "--player", ada.id],
    ):
        shown = await on_redis(*words)
        assert r"[bold]hi[/nope]\x1b[2J\x9b\u202e\x7f\n雪" in shown
        assert (shown + await on_redis(*words, "--json")).replace("\n", "").isprintable()


async def test_looking_only_reads(operator_of, shared_redis, redis_flags, start_server, players):
    node = start_server(*redis_flags)
    (ada,) = await players.game(node, public=True)
    node.kill()
    redis, prefix = shared_redis.client, redis_flags[-1]

    def contents():
        keys = (key for key in redis.scan_iter(f"{prefix}*") if ":node:" not in key)
        dump = {key: redis.execute_command("DUMP", key, NEVER_DECODE=True) for key in keys}
        return {key: (value, redis.pexpiretime(key)) for key, value in dump.items()}

    before, operator = contents(), operator_of(*redis_flags)
    redis.config_resetstat()
    for words in (["rooms"], ["room", ada.room], ["nodes"], ["stats"], ["export", "--all"]):
        await operator(*words)
    await operator("doctor", status=1)
    assert contents() == before
    assert "cmdstat_keys" not in redis.info("commandstats")


async def start(*words):
    command = [sys.executable, "-m", "antehall_server", *words]
    return await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)


async def test_follow_prints_each_command_until_the_end(on_redis, server, players):
    (ada,) = await players.game(server, **ENDLESS)
    following = await start("room", ada.room, "--follow", "--json", *on_redis.flags)
    assert json.loads(await following.stdout.readline())["version"] == 2
    await ada.discard(2)
    await ada.do("resign")
    *commands, end = map(json.loads, (await following.communicate())[0].splitlines())
    assert [line["command"] for line in commands] == [
        {"type": "selectCards", "action": "discard", "cardCount": 2},
        {"type": "resign"},
    ]
    assert (end, following.returncode) == ({"note": "The game is over."}, 0)


async def test_top_keeps_reporting(on_redis):
    top = await start("top", "--json", *on_redis.flags)
    try:
        first, second = [json.loads(await top.stdout.readline()) for _ in range(2)]
    finally:
        top.kill()
        await top.communicate()
    assert first["at"] < second["at"]
    assert "ready" in await on_redis("stats")
    assert any(node["alive"] for node in second["nodes"])


async def test_mistakes_get_one_line_without_the_password(operator_of, on_redis, tmp_path):
    for url in (f"redis://:hunter2@127.0.0.1:{free_port()}", "redis://:hunter2@127.0.0.1:port"):
        assert "hunter2" not in await operator_of("--redis-url", url).refusal("rooms")
    assert "no room 'ZZZZZZ'" in await on_redis.refusal("room", "ZZZZZZ")
    assert "no mode" in await on_redis.refusal("rooms", "--mode", "bridge")

    nowhere = operator_of("--data-dir", tmp_path / "typo")
    elsewhere = {"ANTEHALL_REDIS_URL": on_redis.flags[1]}
    assert "no Antehall database" in await nowhere.refusal("doctor", "--repair", env=elsewhere)
    assert not (tmp_path / "typo").exists()
    assert "Redis at" in await operator_of()("stats", env=elsewhere)


async def test_a_deal_code_is_hidden_like_a_seed(operator_of, server, shared_redis, players):
    code, operator = "deal-" + "ab" * 32, operator_of("--redis-url", shared_redis.url)
    (ada,) = await players.game(server, dealCode=code)
    assert code[5:] not in await operator("room", ada.room, "--json")
    assert code in await operator("room", ada.room, "--json", "--reveal")
