"""What operators see in Redis, and what later releases must still open."""

import json
import sqlite3
from pathlib import Path

import pytest

from antehall_server.rooms.storage import FORMAT
from tests.support.histories import room_key
from tests.support.players import eventually, in_step

# Written by the release that introduced each format. Never regenerate one: add another.
FIXTURES = Path(__file__).parents[1] / "fixtures"


async def test_a_room_in_redis_is_plain_text_and_json(server, shared_redis, players):
    redis = shared_redis.client
    (ada,) = await players.lobby(server, targetScore=10**6)
    key = room_key(ada.room)
    room = redis.hgetall(key)
    assert [room[name] for name in ("format", "version", "status", "mode")] == [
        "1",
        "1",
        "waiting",
        "classic",
    ]
    assert room["owner"].endswith(f":{server.port}")
    expiries = [redis.ttl(key)]
    await ada.do("startGame")
    await ada.play(5)
    assert json.loads(redis.hget(key, "seat:0:round"))["totalScore"] == ada.me["totalScore"]
    expiries.append(redis.ttl(key))
    await ada.do("resign")
    assert redis.hmget(key, "status", "version") == ["finished", str(ada.version)]
    assert redis.xlen(f"{key}:log") == ada.version
    await eventually(lambda: redis.hget(key, "recorded"))  # Until then, it must not expire.
    expiries += [redis.ttl(key), redis.ttl(f"{key}:log")]
    assert [round(seconds / 3600) for seconds in expiries] == [1, 30 * 24, 24, 24]


async def test_tokens_are_not_stored(start_server, tmp_path, players):
    (ada,) = await players.game(start_server())
    stored = b"".join(path.read_bytes() for path in (tmp_path / "antehall-data").iterdir())
    assert ada.id.encode() in stored
    assert not any(part.encode() in stored for part in ada.token.split("."))


async def test_a_usual_move_does_not_rewrite_the_deck(server, shared_redis, players):
    (ada,) = await players.game(server, mode="run", targetMultiplier=100)
    await ada.do("selectBlind")
    key = room_key(ada.room)
    deck = shared_redis.client.hget(key, "seat:0:deck")
    shared_redis.client.hset(key, "seat:0:deck", f"{deck} ")
    await ada.discard(3)
    assert shared_redis.client.hget(key, "seat:0:deck") == f"{deck} "


@pytest.mark.parametrize(
    ("field", "value", "named"), [("format", "7", "format 7"), ("mode", "bridge", "'bridge'")]
)
async def test_a_room_of_a_later_release_is_refused_and_left_alone(
    server, shared_redis, players, field, value, named
):
    code = "NEWER" + field[0].upper()
    stored = {"format": "1", "mode": "classic", "version": "3", "epoch": "1-a", field: value}
    shared_redis.client.hset(room_key(code), mapping=stored)
    reply = await (await players.guest(server)).ask("joinRoom", room=code)
    assert (reply["code"], named in reply["message"]) == ("UNAVAILABLE", True)
    assert shared_redis.client.hgetall(room_key(code)) == stored


def restore_sqlite(directory, format):
    (directory / "antehall-data").mkdir()
    with sqlite3.connect(directory / "antehall-data/antehall.sqlite3") as db:
        db.executescript((FIXTURES / f"format-{format}.sql").read_text())
    return []


def restore_redis(client, flags, keys):
    for name, value in keys.items():
        if isinstance(value, dict):
            client.hset(flags[-1] + name, mapping=value)
        elif isinstance(value, list):
            for id, fields in value:
                client.xadd(flags[-1] + name, fields, id)
        else:
            client.set(flags[-1] + name, value)
    return flags


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_rooms_of_every_format_open_and_play_on(
    start_server, tmp_path, shared_redis, redis_flags, players, store, format
):
    fixture = json.loads((FIXTURES / f"format-{format}.json").read_text())
    if store == "sqlite":
        node = start_server(*restore_sqlite(tmp_path, format))
    else:
        node = start_server(*restore_redis(shared_redis.client, redis_flags, fixture["redis"]))
    for room in fixture["rooms"]:
        seated = []
        for token in room["tokens"]:
            player = await players.guest(node, token=token)
            await player.do("joinRoom", room=player.welcome["room"])
            seated.append(player)
        await in_step(*seated)
        assert_contains(seated[0].view, room["view"])
        await seated[0].play()
        for player in seated:
            await player.ask("resign")
        assert node.get(f"/api/rooms/{player.room}/replay")[0] == 200


def assert_contains(view, then):
    """Views may gain fields."""
    for name, value in then.items():
        if isinstance(value, dict):
            assert_contains(view[name], value)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for now, earlier in zip(view[name], value, strict=True):
                assert_contains(now, earlier)
        elif name != "legal":
            assert view[name] == value, name
