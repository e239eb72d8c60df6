import json
import re
import shutil
from pathlib import Path

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store.opening import open_store
from tests.support.histories import everyone_plays, room_key
from tests.support.players import ENDLESS, eventually
from tests.support.processes import RedisServer


@pytest.fixture
def redis(running, tmp_path):
    return running(RedisServer(tmp_path, "--appendonly", "yes"))


@pytest.fixture
def operator(operator_of, redis):
    return operator_of("--redis-url", redis.url)


async def problems(operator, *flags, status):
    findings = (await operator.json("doctor", *flags, status=status))["findings"]
    assert all(finding["fix"] for finding in findings if finding["level"] == "danger")
    return {
        f["check"]: f["level"] for f in findings if f["level"] != "ok" and f["check"] != "nodes"
    }


async def test_each_dangerous_setting_is_named_with_its_fix(operator, redis):
    assert await problems(operator, status=0) == {}
    redis.client.config_set("appendfsync", "no")
    assert await problems(operator, status=1) == {"fsync": "danger"}
    redis.client.config_set("appendonly", "no", "maxmemory-policy", "volatile-lru", "maxmemory", 1)
    dangers = dict.fromkeys(["persistence", "eviction", "memory"], "danger")
    assert await problems(operator, status=1) == dangers
    assert "Fix: Set maxmemory-policy noeviction." in await operator("doctor", status=1)
    assert redis.client.dbsize() == 0


async def test_without_config_it_says_what_it_could_not_check(operator, redis):
    redis.client.execute_command("ACL", "SETUSER", "default", "-config")
    assert await problems(operator, status=0) == {"fsync": "unchecked"}
    redis.client.execute_command("ACL", "SETUSER", "default", "-@dangerous")
    assert await problems(operator, status=0) == {"settings": "unchecked"}


@pytest.mark.parametrize(
    ("rule", "named", "status"),
    [
        ("-@stream", "XADD, XRANGE", 1),
        ("resetchannels", "PUBLISH, SUBSCRIBE", 1),
        ("-zrevrange", "ZREVRANGE", 1),
        ("-@scripting", "NOPERM", 1),
        ("resetkeys ~other:*", "NOPERM", 1),
        ("-scan", "SCAN", 0),
    ],
)
async def test_a_missing_permission_is_named(operator, redis, rule, named, status):
    redis.client.execute_command("ACL", "SETUSER", "default", *rule.split())
    findings = (await operator.json("doctor", status=status))["findings"]
    (found,) = (finding for finding in findings if finding["check"] == "permissions")
    assert named in found["message"]
    assert "~antehall:* &antehall:* +@all -@dangerous" in found["fix"]


@pytest.mark.parametrize(
    ("free", "found", "status"),
    [(0, {"disk": "danger"}, 1), (2**25, {"disk": "warning"}, 0), (2**30, {}, 0)],
)
async def test_a_full_disk_is_named(operator_of, tmp_path, monkeypatch, free, found, status):
    await (await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)).close()
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert await problems(operator_of("--data-dir", tmp_path), status=status) == found


async def test_the_manuals_acl_rule_is_enough(operator_of, redis, start_server, players, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "reliability.md").read_text()
    redis.client.execute_command(*re.search("^ACL SETUSER .*", manual, re.MULTILINE)[0].split())
    flags = ["--redis-url", redis.url.replace("//", "//antehall:PASSWORD@")]
    a, b = (start_server(*flags, "--node-id", name) for name in "ab")
    operator, file = operator_of(*flags), tmp_path / "rooms.jsonl"
    ada, bo = await players.game(a, b, public=True, plays=2, targetScore=10**9)
    for _ in range(2):
        await everyone_plays(ada, bo)
    assert ada.view["gameStatus"] == "finished"
    assert b.get(f"/api/rooms/{ada.room}/replay")[0] == b.get("/api/rooms")[0] == 200

    for words in (
        *(["rooms"], ["room", ada.room], ["nodes"], ["stats"], ["doctor", "--repair"]),
        *(["export", "--all", "-o", file], ["close", ada.room, "--yes"], ["import", file]),
        *(["rotate-secret"], ["drain", "a"]),
    ):
        await operator(*words)
    refused = {entry["object"] for entry in redis.client.acl_log(100)}
    assert refused == {"info"}
    assert "a call to the store failed" not in a.output + b.output


async def test_repair_mends_expiries_indexes_and_orphans(operator, redis, start_server, players):
    a = start_server("--redis-url", redis.url, "--node-id", "a")
    (ada,) = await players.game(a, **ENDLESS)
    a.terminate()
    client, key = redis.client, room_key(ada.room)
    assert await problems(operator, status=0) == {"orphans": "warning"}

    (tracked,) = client.scan_iter("antehall:{nodes}:rooms:*")
    client.sadd(tracked, "GONE22")
    client.srem(tracked, ada.room)
    client.persist(f"{key}:log")
    client.zadd("antehall:public", {"GONE33": 1})
    client.set("antehall:staging:token-secret", "of another deployment")
    found = {"expiry": "danger", "orphans": "danger", "indexes": "warning"}
    assert await problems(operator, status=1) == found

    assert await problems(operator, "--repair", status=0) == dict.fromkeys(found, "mended")
    assert await problems(operator, status=0) == {"orphans": "warning"}
    assert client.ttl("antehall:token-secret") == client.ttl("antehall:staging:token-secret") == -1
    start_server("--redis-url", redis.url, "--node-id", "b")
    await eventually(lambda: client.hget(key, "owner") == "b")


async def test_a_node_that_cannot_publish_stays_unready_until_it_can(redis, start_server):
    node = start_server("--redis-url", redis.url)

    def subscriptions():
        return redis.client.info("commandstats")["cmdstat_subscribe"]["calls"]

    redis.client.execute_command("ACL", "SETUSER", "default", "-publish")
    before = subscriptions()
    await eventually(lambda: subscriptions() > before)
    assert {node.get("/readyz") for _ in range(5)} == {(503, "the relay is down")}
    redis.client.execute_command("ACL", "SETUSER", "default", "+publish")
    await eventually(lambda: node.get("/readyz")[0] == 200)


async def test_stuck_rooms_are_told_apart(operator, redis, start_server, players):
    node = start_server("--redis-url", redis.url)
    reasons = ["overdue", "stalled", "damaged", "newer", None, "paused"]
    codes = {why: (await players.game(node, **ENDLESS))[0].room for why in reasons}

    def spoil(why, **changes):
        seat = json.loads(redis.client.hget(room_key(codes[why]), "seat:0"))
        fields = {"seat:0": json.dumps(seat | changes), "updatedAt": 1}
        redis.client.hset(room_key(codes[why]), mapping=fields)

    spoil("overdue", deadline=1)
    spoil("stalled", bot="easy")
    spoil("paused", bot="easy", connected=False, left=True)
    spoil("damaged", name=5)
    spoil(None)
    redis.client.hset(room_key(codes["newer"]), "format", 99)
    del codes[None], codes["paused"]

    stuck = (await operator.json("rooms", "--stuck"))["rooms"]
    assert {room["stuck"]: room["room"] for room in stuck} == codes
    diagnosis = await operator("doctor", status=1)
    for why, code in codes.items():
        assert code in diagnosis
        assert f"{why}: " in await operator("room", code)
    await operator("close", codes["damaged"], "--yes")
    assert not redis.client.exists(room_key(codes["damaged"]))


@pytest.mark.parametrize("owner", ["a", ""])
async def test_a_room_under_a_missing_ruleset_is_named(operator, redis, owner):
    for code, status in (("K7QX2M", "playing"), ("K7QX2N", "finished")):
        head = {"version": 1, "format": 2, "mode": "run", "ruleset": "base@99", "owner": owner}
        redis.client.hset(room_key(code), mapping=head | {"status": status})
        redis.client.expire(room_key(code), 600)
    (room,) = (await operator.json("rooms", "--stuck"))["rooms"]
    assert (room["room"], room["stuck"], room["missingRuleset"]) == ("K7QX2M", "ruleset", "base@99")
    assert "ruleset: this release lacks base@99" in await operator("room", "K7QX2M")
    assert "a ruleset that this release lacks: 1 (K7QX2M)" in await operator("doctor")
