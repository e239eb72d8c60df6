import asyncio
import json

import pytest

from tests.support.accounts import hello_code, sign_up
from tests.support.histories import everyone_plays
from tests.support.players import ENDLESS
from tests.support.processes import PATIENCE


async def test_a_closed_room_is_gone_and_everyone_in_it_is_told(
    operator, store_flags, start_server, players
):
    node = start_server(*store_flags)
    ada, bo = await players.game(node, node, **ENDLESS)
    watcher = await players.spectator(node, ada.room)
    (bystander,) = await players.game(node, **ENDLESS)
    assert "--yes" in await operator.refusal("close", ada.room)
    await ada.play()

    await operator("close", ada.room, "--yes")
    assert [await player.closed() for player in (ada, bo, watcher)] == [4003] * 3
    again = await players.guest(node, token=ada.token)
    assert await again.refusal("joinRoom", room=ada.room) == "ROOM_NOT_FOUND"
    await bystander.play()


async def test_a_drained_node_exits_and_its_games_go_on(
    operator_of, redis_flags, start_server, players
):
    a, b = (start_server(*redis_flags, "--node-id", name) for name in "ab")
    ada, bo = await players.game(a, b, **ENDLESS)
    operator = operator_of(*redis_flags)
    assert "These are: a, b." in await operator.refusal("drain", "c")

    await operator("drain", "a")
    assert await ada.closed() == 1012
    assert a.process.wait(PATIENCE) == 0
    await everyone_plays(await players.resume(b, ada), bo)
    assert "only node" in await operator.refusal("drain", "b")


async def test_games_move_from_sqlite_to_a_redis_that_has_players_of_its_own(
    operator_of, redis_flags, start_server, players, tmp_path
):
    old, new = start_server(), start_server(*redis_flags)
    ada, bo = await players.game(old, old, public=True, **ENDLESS)
    (runner,) = await players.game(old, mode="run")
    await runner.do("selectBlind")
    await everyone_plays(ada, bo)
    native = await players.guest(new)
    old.terminate()

    file = tmp_path / "all.jsonl"
    await operator_of("--data-dir", tmp_path / "antehall-data")("export", "--all", "-o", file)
    assert file.stat().st_mode & 0o777 == 0o600
    imported = await operator_of(*redis_flags).json("import", file)
    assert imported == {"rooms": 2, "players": 3, "secret": True, "skipped": []}

    moved = [await players.resume(new, player) for player in (ada, bo, runner)]
    assert [player.you for player in moved] == [player.you for player in (ada, bo, runner)]
    assert (await players.guest(new, token=native.token)).token == native.token
    assert [room["room"] for room in new.get_json("/api/rooms")["rooms"]] == [ada.room]
    await everyone_plays(*moved[:2])
    for player in moved[:2]:
        await player.do("resign")
    replay = new.get(f"/api/rooms/{ada.room}/replay")[1]
    assert "Verified" in await operator_of()("verify", "-", input=replay)


async def test_an_export_keeps_bans_and_ended_tokens_in_force_without_the_records(
    operator_of, redis_flags, start_server, players, tmp_path
):
    old, operator = start_server(), operator_of("--data-dir", tmp_path / "antehall-data")
    guest, troll = await players.guest(old), await players.guest(old, "Troll")
    account = await sign_up(old, guest)
    await operator("ban", troll.id)
    old.terminate()
    await operator("export", "--all", "-o", tmp_path / "all.jsonl")
    await operator_of(*redis_flags)("import", tmp_path / "all.jsonl")
    new, tokens = start_server(*redis_flags), (account["token"], guest.token, troll.token)
    codes = [await hello_code(new, players, token) for token in tokens]
    assert codes == [None, "BAD_TOKEN", "BANNED"]


async def test_an_import_overwrites_a_live_room_only_when_told_to(
    operator, store_flags, start_server, players, tmp_path
):
    (ada,) = await players.game(start_server(*store_flags), **ENDLESS)
    file, saved = tmp_path / "room.jsonl", ada.you
    await operator("export", ada.room, "-o", file)
    await ada.play()
    assert ada.room in await operator("import", file, status=1)
    await ada.play()

    await operator("import", file, "--replace")
    await ada.until(lambda: ada.you == saved)
    await everyone_plays(ada)


@pytest.fixture
async def exported(operator_of, server, shared_redis, players, tmp_path):
    (ada,) = await players.game(server)
    file = tmp_path / "exported.jsonl"
    await operator_of("--redis-url", shared_redis.url)("export", ada.room, "-o", file)
    return file.read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_an_export_survives_being_saved_on_windows(operator_of, exported, tmp_path, encoding):
    saved = (exported + "\n").replace("\n", "\r\n").encode(encoding)
    operator = operator_of("--data-dir", tmp_path / "new")
    assert "1 room and 1 player" in await operator("import", "-", input=saved)
    assert (await operator.json("rooms"))["rooms"][0]["status"] == "playing"


async def test_a_bad_export_is_refused_before_anything_is_written(operator_of, exported, tmp_path):
    operator = operator_of("--data-dir", tmp_path / "new")
    for bad, complaint in [
        (exported.replace('"format":1', '"format":3', 1), "has format 3"),
        (exported.replace('"format":"1"', '"format":"7"'), "format 7"),
        (exported.replace('"mode":"classic"', '"mode":"whist"'), "'whist'"),
        (exported.replace('"table":', '"stable":'), "is damaged"),
        (exported.replace('"ttl":', '"ttl":-'), "Line 3"),
        ("".join(exported.splitlines(keepends=True)[:-1]), "cut short"),
        (exported[:-200], "cut short"),
        (exported * 2, "after its end"),
        (json.dumps({"format": 1}), "not an Antehall export"),
        (b"\x1f\x8b\x08", "not an Antehall export"),
        ("", "not an Antehall export"),
    ]:
        assert complaint in await operator.refusal("import", "-", input=bad)
    assert "Cannot read" in await operator.refusal("import", tmp_path / "absent")
    assert not (tmp_path / "new").exists()


async def test_the_stored_secret_is_rotated_under_a_running_node(
    operator, store_flags, start_server, players
):
    node = start_server(*store_flags, "--no-rate-limits")
    ada = await players.guest(node)
    await operator("rotate-secret")
    async with asyncio.timeout(PATIENCE):
        while (again := await players.guest(node, token=ada.token)).token == ada.token:
            await asyncio.sleep(0.1)
    assert again.id == ada.id

    await operator("rotate-secret", "--retire", "--yes")
    async with asyncio.timeout(PATIENCE):
        while "code" not in (
            reply := await (await players.connect(node)).ask("hello", token=ada.token)
        ):
            await asyncio.sleep(0.1)
    assert reply["code"] == "BAD_TOKEN"
    assert (await players.guest(node, token=again.token)).id == ada.id


async def test_given_secrets_are_rotated_by_listing_both(redis_flags, start_server, players):
    old, both, new = (
        start_server(*redis_flags, "--token-secret", secrets)
        for secrets in ("old", "new, old", "new")
    )
    ada = await players.guest(old)
    assert await (await players.connect(new)).refusal("hello", token=ada.token) == "BAD_TOKEN"
    renewed = await players.guest(both, token=ada.token)
    assert (await players.guest(new, token=renewed.token)).id == ada.id


async def test_an_export_says_when_it_holds_the_secret(operator_of, server, shared_redis, players):
    (ada,) = await players.game(server)
    operator, secret = operator_of("--redis-url", shared_redis.url), "antehall:token-secret"
    for flags, is_in in [([], True), (["--no-secret"], False)]:
        output = await operator("export", ada.room, *flags)
        assert (shared_redis.client.get(secret) in output) == is_in
        assert ("Warning: The token secret is in" in output) == is_in
