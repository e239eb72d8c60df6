"""The operator's pages against live stores: the keys, and what the recipes achieve."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.accounts import call
from tests.support.histories import room_key
from tests.support.manual import Shell, commands_of, page_with
from tests.support.players import ENDLESS, eventually
from tests.support.processes import RedisServer
from tests.support.tournaments import open_cup

DOC = (Path(__file__).parents[3] / "docs/operations.md").read_text()
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}


def table(first_header):
    _, _, *lines = (
        re.search(rf"^\| {first_header} \|.*?\n\n", DOC, re.M | re.S)[0].strip().split("\n")
    )
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def row_for(name, rows):
    """Capitals in a documented name stand for anything without a colon."""
    patterns = (re.sub(r"\b[A-Z]+\b", "[^:]+", re.escape(row[0])) for row in rows)
    found = [
        row for row, pattern in zip(rows, patterns, strict=True) if re.fullmatch(pattern, name)
    ]
    assert len(found) == 1, f"{name} is not documented once"
    return found[0]


def lifetimes(expires):
    """The seconds that a cell of the Expires column allows."""
    of_a_room = table("Key")[0][2]
    flags = re.findall(r"\w+-ttl", of_a_room if expires == "With the room" else expires)
    texts = [of_a_room.partition(flag)[2] for flag in flags] or [expires]
    spans = (re.search(rf"(\d+) ({'|'.join(SECONDS)})", text) for text in texts)
    return [int(span[1]) * SECONDS[span[2]] for span in spans]


async def test_the_keys_and_recipes_are_as_documented(
    running, tmp_path, start_server, players, operator_of
):
    redis = running(RedisServer(tmp_path))
    client, operator = redis.client, operator_of("--redis-url", redis.url)
    crashed = start_server("--redis-url", redis.url, "--node-id", "alpha")
    await (await players.guest(crashed)).do("quickMatch", mode="classic")
    await eventually(lambda: client.exists("antehall:{tickets}"))
    crashed.kill()  # A node that drains takes its tickets away.
    node = start_server("--redis-url", redis.url, "--node-id", "alpha")
    (ada,) = await players.game(node, public=True)
    await ada.play()
    chatter, _ = await players.game(node, node, mode="versus")
    await chatter.do("chat", text="Hello")
    (closed,) = await players.lobby(node)
    await call(node, "GET", "daily")
    cup = await open_cup(node, players, 2, sameSeed=True, public=True, noShowSeconds=1)
    await cup.ask("POST", "/start")
    await eventually(lambda: list(client.scan_iter("antehall:published:*")))
    await eventually(lambda: list(client.scan_iter("antehall:served:*")))
    await operator("mute", ada.id)
    await operator("players")
    await operator("close", closed.room, "--yes")
    await operator("drain", "alpha", "--yes")

    keys, fields = table("Key"), table("Field of a room")
    keys_seen, fields_seen = set(), set()
    for key in client.scan_iter():
        name, kind, expires, _ = row_for(key, keys)
        keys_seen.add(name)
        assert client.type(key) == kind
        ttl = client.ttl(key)
        if expires == "Never":
            assert ttl == -1
        elif expires.startswith("When"):
            assert ttl > 0
        else:
            assert any(max(0, most - 180) <= ttl <= most for most in lifetimes(expires)), key
        if kind == "hash":
            fields_seen |= {row_for(field, fields)[0] for field in client.hkeys(key)}
    # These last only while an import runs, and while a node of the first release does.
    assert {row[0] for row in keys} - keys_seen == {
        "antehall:room:{CODE}:import:EPOCH",
        "antehall:tickets",
    }
    assert fields_seen == {row[0] for row in fields}

    expiring = [key for key in client.scan_iter() if client.persist(key)]
    await operator("doctor", "--repair", status=1)  # This Redis has no append-only file.
    assert [key for key in expiring if client.ttl(key) == -1] == []

    shell = Shell(tmp_path, redis)
    shell.placeholders["K7QX2M"] = ada.room
    recipes = [c.text for c in commands_of(page_with("HMGET")) if c.text.startswith("redis-cli")]
    expected = [
        "playing\n3\nalpha\n",
        ada.id,
        "(?s)3-0.*selectCards",
        r"^259\d{4}$",
        re.escape(room_key(ada.room)),
        ada.room,
        "alpha/",
    ]
    for recipe, pattern in zip(recipes, expected, strict=True):
        assert re.search(pattern, shell.run(recipe)), recipe


def recipe_with(words):
    (text,) = [c.text for c in commands_of(page_with(words)) if words in c.text]
    return text


async def test_a_sqlite_backup_made_under_load_is_private_and_restores_the_games(
    start_server, players, shared_redis, tmp_path
):
    node, shell = start_server("--no-rate-limits"), Shell(tmp_path, shared_redis)
    (ada,) = await players.game(node, **ENDLESS)
    await ada.play()
    (chatter,) = await players.lobby(node)
    # Large enough that a copy which starts again at every write would not end.
    with closing(sqlite3.connect(tmp_path / "antehall-data/antehall.sqlite3")) as db:
        db.executescript("CREATE TABLE ballast AS SELECT randomblob(20000000)")

    backup = asyncio.create_task(asyncio.to_thread(shell.run, recipe_with("VACUUM INTO")))
    while not backup.done():
        await chatter.do("chat", text="Still writing")
    await backup
    assert (tmp_path / "backup.sqlite3").stat().st_mode & 0o777 == 0o600

    saved = ada.you
    await ada.play()
    node.kill()
    shell.run(recipe_with("mkdir -m 700 restored"))
    shell.run(recipe_with("cp backup.sqlite3"))
    restored = start_server(*recipe_with("serve --data-dir restored").split()[2:])
    again = await players.resume(restored, ada)
    assert again.hand == saved["hand"]
    await again.play()


async def test_an_export_for_others_has_no_secret(start_server, players, shared_redis, tmp_path):
    (ada,) = await players.game(start_server())
    shell = Shell(tmp_path, shared_redis)
    shell.placeholders["K7QX2M"] = ada.room
    shell.run(recipe_with("evidence.jsonl"))
    lines = (tmp_path / "evidence.jsonl").read_text().splitlines()
    assert [json.loads(line)["kind"] for line in lines[1:]] == ["room", "player", "end"]


async def test_rooms_under_a_prefix_with_a_carriage_return_can_be_moved(
    running, start_server, players, tmp_path
):
    redis = running(RedisServer(tmp_path))
    node = start_server("--redis-url", redis.url)
    (ada,) = await players.game(node, **ENDLESS)
    node.terminate()
    keys = set(redis.client.keys("antehall:*"))
    for key in keys:
        redis.client.rename(key, key.replace("antehall:", "antehall:\r"))

    Shell(tmp_path, redis).run(recipe_with("RENAME"))
    await (await players.resume(node.start(), ada)).play()
