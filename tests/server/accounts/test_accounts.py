"""Signing up and in, over HTTP and against real sockets."""

import asyncio
import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from antehall_engine.rejection import Rejected
from antehall_server.accounts.accounts import (
    FAILURES_PER_ADDRESS,
    FAILURES_PER_NAME,
    GUEST_CHANGES_PER_ADDRESS,
)
from antehall_server.accounts.errors import AccountError
from antehall_server.accounts.passwords import MAX_WAITING, Passwords
from antehall_server.players.notices import Notices
from antehall_server.players.usernames import parse_username, username_key
from tests.support.accounts import PASSWORD, call, hello_code, new_username, refusal, sign_up
from tests.support.players import ENDLESS, eventually
from tests.support.postgres import PostgresServer
from tests.support.processes import RedisServer, antehall

WRONG = (401, "BAD_CREDENTIALS")
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"  # With a non-joiner.


async def test_an_account_from_sign_up_to_deletion_on_two_nodes(
    start_nodes, redis_flags, database_url, players
):
    a, b = start_nodes(2, *redis_flags, "--database-url", database_url)
    guest, bo = await players.game(b, b, **ENDLESS)
    account = await sign_up(a, guest, "Åda L")
    assert (account["playerId"], await guest.closed()) == (guest.id, 4004)
    assert await hello_code(b, players, guest.token) == "BAD_TOKEN"

    ada = await players.guest(b, "Bo", token=account["token"])
    assert (ada.id, ada.welcome["name"], ada.welcome["room"]) == (guest.id, "Åda L", bo.room)
    await ada.do("joinRoom", room=bo.room)
    assert ada.hand == guest.hand
    await bo.until(lambda: bo.view["players"][ada.id].get("username") == "Åda L")
    assert "username" not in bo.me
    twin = {"username": " åＤＡ  l", "password": PASSWORD}
    assert await refusal(b, "POST", "account", bo.token, **twin) == (409, "USERNAME_TAKEN")
    again = {"username": "Other", "password": PASSWORD}
    assert await refusal(b, "POST", "account", ada.token, **again) == (409, "HAS_ACCOUNT")

    # A new password ends the other sessions, and the link codes that they made.
    status, phone = await call(b, "POST", "sessions", **twin)
    assert (status, phone["playerId"]) == (201, ada.id)
    link = (await call(a, "POST", "link-codes", ada.token))[1]["linkCode"]
    change = {"password": PASSWORD, "newPassword": "battery staple"}
    _, changed = await call(a, "POST", "account/password", phone["token"], **change)
    assert (changed["token"], await ada.closed()) == (phone["token"], 4004)
    assert await refusal(a, "POST", "sessions", linkCode=link) == WRONG
    assert await refusal(a, "POST", "sessions", **twin) == WRONG

    recovery = {"username": "åda l", "newPassword": PASSWORD}
    old_code, code = account["recoveryCode"], changed["recoveryCode"].lower()
    assert await refusal(a, "POST", "account/recovery", recoveryCode=old_code, **recovery) == WRONG
    _, recovered = await call(a, "POST", "account/recovery", recoveryCode=code, **recovery)
    assert await hello_code(b, players, phone["token"]) == "BAD_TOKEN"
    assert await call(a, "DELETE", "sessions/current", recovered["token"]) == (204, None)
    assert await hello_code(b, players, recovered["token"]) == "BAD_TOKEN"

    token = (await call(b, "POST", "sessions", **twin))[1]["token"]
    _, data = await call(a, "GET", "account/data", token)
    assert data["records"]["accounts"][0]["username"] == "Åda L"
    assert "argon2" not in json.dumps(data)
    assert await refusal(a, "DELETE", "account", token, password="not this one") == WRONG
    assert await call(a, "DELETE", "account", token, password=PASSWORD) == (204, None)
    for ended in (token, guest.token):
        assert await hello_code(b, players, ended) == "BAD_TOKEN"
    assert await refusal(a, "POST", "sessions", **twin) == WRONG
    await sign_up(a, bo, "Åda L")


async def test_a_link_code_moves_a_guest_once_and_only_in_time(plain_asgi, players, monkeypatch):
    server = plain_asgi
    server.http = server.url.replace("ws", "http", 1).removesuffix("/ws")
    ada = await players.guest(server, "Ada")
    status, link = await call(server, "POST", "link-codes", ada.token, site="https://example.org")
    assert (status, link["url"]) == (201, f"https://example.org/#link={link['linkCode']}")
    typed = link["linkCode"].lower().replace("-", " ")
    tries = await asyncio.gather(*(call(server, "POST", "sessions", linkCode=typed) for _ in "abc"))
    assert sorted(status for status, _ in tries) == [201, 401, 401]
    phone = await players.guest(server, token=min(tries, key=lambda it: it[0])[1]["token"])
    assert (phone.id, phone.welcome["name"]) == (ada.id, "Ada")

    monkeypatch.setattr("antehall_server.accounts.accounts.LINK_CODE_SECONDS", 0)
    _, expired = await call(server, "POST", "link-codes", ada.token)
    assert await refusal(server, "POST", "sessions", linkCode=expired["linkCode"]) == WRONG


async def test_a_dump_of_database_and_store_holds_no_secret(start_server, players, tmp_path):
    server = start_server()
    guest = await players.guest(server)
    account = await sign_up(server, guest)
    link = (await call(server, "POST", "link-codes", account["token"]))[1]["linkCode"]
    dump = ""
    for file in (tmp_path / "antehall-data").glob("*.sqlite3"):
        with closing(sqlite3.connect(file)) as database:
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                dump += str(database.execute(f"SELECT * FROM {table}").fetchall())
    assert ("$argon2id$" in dump, f"access:{guest.id}" in dump) == (True, True)
    keys = [token.partition(".")[0][-48:] for token in (guest.token, account["token"])]
    for secret in (*keys, PASSWORD, link, account["recoveryCode"]):
        assert secret not in dump
        assert secret.replace("-", "") not in dump


async def test_failures_are_limited_by_name_and_by_address_across_nodes(
    start_server, redis_flags, tmp_path, players
):
    flags = [*redis_flags, "--database-url", f"sqlite:///{tmp_path}/records.db"]
    nodes = [start_server(*flags), start_server(*flags)]
    account = await sign_up(nodes[0], await players.guest(nodes[0]), "Ada")

    async def guess(number, username, password="a wrong guess"):
        body = {"username": username, "password": password}
        return (await call(nodes[number % 2], "POST", "sessions", **body))[0]

    assert {await guess(n, "ADA") for n in range(FAILURES_PER_NAME)} == {401}
    assert await guess(0, "Ada", PASSWORD) == 429
    same = {"password": PASSWORD, "newPassword": PASSWORD}
    status, account = await call(nodes[0], "POST", "account/password", account["token"], **same)
    assert status == 200
    recovery = {"recoveryCode": account["recoveryCode"], "newPassword": PASSWORD}
    await call(nodes[0], "POST", "account/recovery", username="Ada", **recovery)
    assert await guess(1, "Ada", PASSWORD) == 201
    left = FAILURES_PER_ADDRESS - FAILURES_PER_NAME
    assert [await guess(n, f"name {n}") for n in range(left + 1)] == [401] * left + [429]
    assert await refusal(nodes[1], "POST", "sessions", linkCode="x") == (429, "RATE_LIMITED")


@pytest.mark.slow
async def test_what_guests_can_have_stored_is_limited_by_address(start_server, players):
    node = start_server()
    guest, account = await players.guest(node), await sign_up(node, await players.guest(node))
    for _ in range(GUEST_CHANGES_PER_ADDRESS):
        assert (await call(node, "POST", "link-codes", guest.token))[0] == 201
    for request in ("POST link-codes", "DELETE sessions/current", "DELETE account"):
        assert await refusal(node, *request.split(), guest.token) == (429, "RATE_LIMITED")
    assert (await call(node, "DELETE", "sessions/current", account["token"]))[0] == 204


async def test_the_queue_for_hashing_is_bounded():
    passwords, release = Passwords(limit_addresses=True), asyncio.Event()

    async def wait(address):
        async with passwords.turn(address):
            await release.wait()

    addresses = ["greedy"] * 17 + [str(n) for n in range(MAX_WAITING - 15)]
    everyone = asyncio.gather(*map(wait, addresses), return_exceptions=True)
    await asyncio.sleep(0)
    release.set()
    refused = [error.refusal.code for error in await everyone if isinstance(error, AccountError)]
    assert refused == ["RATE_LIMITED", "UNAVAILABLE"]


async def test_bans_and_ended_tokens_outlast_the_store_and_then_the_database(
    start_server, running, tmp_path, players
):
    redis, postgres = running(RedisServer(tmp_path)), running(PostgresServer())
    flags = ["--redis-url", redis.url, "--database-url", postgres.url()]
    server = start_server(*flags)
    guest, troll, bystander = [await players.guest(server) for _ in range(3)]
    account = await sign_up(server, guest)
    assert antehall("ban", troll.id, *flags).returncode == 0
    tokens = [guest.token, account["token"], troll.token, bystander.token]

    async def check():
        codes = [await hello_code(server, players, token) for token in tokens]
        assert codes == ["BAD_TOKEN", None, "BANNED", None]

    redis.client.flushall()
    await check()
    redis.client.flushall()
    await eventually(lambda: len(redis.client.keys("*access:*")) == 2, "the copies to be restored")
    postgres.kill()
    await check()
    sign_in = {"username": account["username"], "password": PASSWORD}
    assert await refusal(server, "POST", "sessions", **sign_in) == (503, "UNAVAILABLE")
    redis.client.flushall()
    assert await hello_code(server, players, account["token"]) == "UNAVAILABLE"


async def test_bad_requests_are_told_the_cause(server, players):
    token = (await players.guest(server)).token
    good = {"username": new_username(), "password": PASSWORD}
    cases = [
        (None, json.dumps(good), 401, "Authorization"),
        ("forged", json.dumps(good), 401, "did not issue"),
        (token, "{", 400, "not valid JSON"),
        (token, b'{"username": "\xff"}', 400, "not valid JSON"),
        (token, '{"x": ' + "[" * 15_000, 400, "not valid JSON"),
        (token, "", 400, "The field username is missing"),
        (token, json.dumps(good | {"password": 12345678}), 400, "password must be text"),
        (token, json.dumps(good | {"password": "short"}), 400, "8 to 1024 characters, not 5"),
        (token, json.dumps(good | {"username": "<b>"}), 400, "U+003C"),
        (token, " " * 20_000, 413, "16 KiB"),
    ]
    async with httpx.AsyncClient(base_url=server.http, trust_env=False) as http:
        for bearer, body, status, cause in cases:
            headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
            answer = await http.post("/api/account", content=body, headers=headers)
            assert (answer.status_code, cause in answer.json()["message"]) == (status, True), cause
    assert await refusal(server, "POST", "sessions", username="Ada") == (400, "BAD_MESSAGE")
    assert await refusal(server, "POST", "sessions", username="\0", password="\0") == WRONG


@pytest.mark.parametrize(
    "name",
    ["Zoë O'Neil", "小明", "ada_99", "Иван", "अनिल", "Jean-Luc", "山田・太郎", PERSIAN],
)
def test_ordinary_names_can_be_usernames(name):
    assert parse_username(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    [
        *("A", "x" * 33, "--", "Ad\u0430", "Ada\u200b", "Ada\u3164", "Ada\ufe0f", "Ad\u200ca"),
        *("P_ABCDEFGHIJKLMNOP", "anonymous"),
    ],
)
def test_names_that_could_deceive_cannot(name):
    assert isinstance(parse_username(name), Rejected)


def test_case_width_and_the_encoding_of_an_accent_make_no_other_username():
    forms = ["Zoë Straße", "ZOE\u0308 STRASSE", "\uff3a\uff4f\u00eb\u3000strasse"]
    assert len(set(map(username_key, forms))) == 1
    assert parse_username("O\u2019Brien") == "O'Brien"
    assert username_key(PERSIAN) == username_key(PERSIAN.replace("\u200c", ""))


async def test_only_an_account_has_its_mark_in_a_recorded_game(server, players):
    name, later = new_username(), new_username()
    account = await sign_up(server, await players.guest(server), name)
    owner = await players.guest(server, token=account["token"])
    impostor = await players.guest(server, name)
    await owner.do("createRoom", mode="classic")
    await impostor.do("joinRoom", room=owner.room)
    await owner.do("startGame")
    for player in (owner, impostor):
        await player.do("resign")
    await sign_up(server, impostor, later)
    route = f"games/{impostor.view['gameId']}"
    recorded = (await call(server, "GET", route))[1]["players"]
    shown = (await call(server, "GET", f"{route}/playback"))[1]["state"]["players"].values()
    for seats in (recorded, shown):
        assert {each["seat"]: each.get("username") for each in seats} == {0: name, 1: None}


def test_a_node_that_may_have_missed_a_change_checks_everybody():
    seen = Notices().with_changed(["a"])
    assert seen.changed_since(seen) == ()
    assert seen.with_changed(["b", "c"]).changed_since(seen) == ("b", "c")
    assert seen.with_changed(["b"] * 1000).changed_since(seen) is None
    assert Notices().changed_since(seen) is None
    assert Notices().with_changed(["b"]).changed_since(seen) is None


async def test_sign_up_is_off_beside_a_node_that_has_no_records(
    start_server, redis_flags, tmp_path, players
):
    without = start_server(*redis_flags)
    server = start_server(*redis_flags, "--database-url", f"sqlite:///{tmp_path}/records.db")
    token, body = (await players.guest(server)).token, {"username": "Ada", "password": PASSWORD}
    assert await refusal(without, "POST", "account", token, **body) == (503, "NO_RECORDS")
    assert await refusal(server, "POST", "account", token, **body) == (503, "UPGRADING")
