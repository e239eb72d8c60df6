"""Finished games on real nodes: recorded, read back, archived, erased and deleted."""

import asyncio
import json

import httpx
import msgspec
import pytest
from redis import RedisCluster

from antehall_client import Client, Refused
from antehall_client.loadtest import choose_move
from antehall_engine.game.replay import Replay, first_difference
from antehall_server.records.erasure import erase_player
from antehall_server.records.game_tables import games
from antehall_server.records.games import history, recorded_among
from tests.server.conftest import in_this_process
from tests.support.histories import room_key
from tests.support.players import eventually, in_step
from tests.support.postgres import PostgresServer
from tests.support.processes import antehall


async def finish(*seated):
    if "startGame" in seated[0].you["legal"]:
        await seated[0].do("startGame")
    for player in seated:
        await player.do("resign")
    await in_step(*seated)
    return seated[0].view["gameId"]


async def recorded(node, game_id):
    await eventually(lambda: node.get(f"/api/games/{game_id}")[0] == 200, "the record")
    return node.get_json(f"/api/games/{game_id}")


def cluster_client(cluster):
    return RedisCluster("127.0.0.1", cluster.masters[0].port, decode_responses=True, protocol=2)


def verifies(replay):
    return first_difference(msgspec.convert(replay, Replay)) is None


async def test_a_run_is_recorded_with_its_bests_and_its_replay(server):
    async with Client(server.url, name="Ada") as ada:
        await ada.create_room("run", seed="records", finalAnte=2, targetMultiplier=0.2)
        hands, plain = [], False
        while not ada.me["gameOver"]:
            type, fields = choose_move(ada.view, plain=plain)
            try:
                await ada.command(type, **fields)
            except Refused:
                plain = True
                continue
            plain = False
            if fields.get("action") == "play":
                hands.append(ada.me["currentActionScore"])
        game = await ada.game(ada.view["gameId"])
        (player,) = game["players"]
        assert (game["mode"], game["options"], game["rated"]) == ("run", ada.view["options"], False)
        assert player == {
            "playerId": ada.player_id,
            "name": "Ada",
            "seat": 0,
            "bot": False,
            "result": ada.me["settlement"]["result"],
            "finalScore": ada.me["settlement"]["finalScore"],
            "bestHand": max(hands),
            "ante": ada.me["ante"],
            "jokers": [joker["key"] for joker in ada.view["you"]["jokers"]],
        }
        assert len(hands) > 3
        assert player["jokers"]
        replay = await ada.replay(game["gameId"])
        assert replay == server.get_json(f"/api/rooms/{ada.room}/replay")
        assert verifies(replay)
        assert await ada.games() == {"games": [game], "next": None}


async def test_a_history_has_pages_and_hides_private_games_from_others(server, players):
    ada, ids = await players.guest(server), []
    for public in (True, False, True):
        await ada.do("createRoom", mode="classic", options={"seats": 1, "public": public})
        ids.insert(0, await finish(ada))
        await ada.do("leaveRoom")

    def page(token=None, **query):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{server.http}/api/players/{ada.id}/games"
        answer = httpx.get(url, params=query, headers=headers, trust_env=False).json()
        return answer.get("code") or ([game["gameId"] for game in answer["games"]], answer["next"])

    first, before = page(ada.token, limit=2)
    assert (first, page(ada.token, limit=2, before=before)) == (ids[:2], (ids[2:], None))
    assert page() == page((await players.guest(server)).token) == (ids[::2], None)
    assert page(limit=0) == page(limit="x") == page(before="soon") == "BAD_MESSAGE"
    for missing in ("a" * 24, "%00", "x" * 3000):
        status, body = server.get(f"/api/games/{missing}/replay")
        assert (status, json.loads(body)["code"]) == (404, "GAME_NOT_FOUND")


async def test_a_node_without_a_database_says_so(start_server, redis_flags):
    node = start_server(*redis_flags)
    assert "Records: none are kept" in node.output
    for route in ("games/x", "games/x/replay", "players/x/games"):
        status, body = node.get(f"/api/{route}")
        assert (status, json.loads(body)["code"]) == (503, "NO_RECORDS")


async def test_an_erased_name_leaves_games_old_and_new_and_old_games_are_deleted(
    tmp_path, database_url, players
):
    async with (
        in_this_process(tmp_path, database_url=database_url, records_ttl=3600) as node,
        Client(node.url) as reader,
    ):
        ada, bo = await players.game(node, node)
        name, game_id = ada.me["name"], await finish(ada, bo)
        assert name in json.dumps(await reader.replay(game_id))
        await node.records.write(erase_player, ada.id)
        await ada.do("createRoom", mode="classic", options={"seats": 1})
        later = await finish(ada)
        for id in (game_id, later):
            game, replay = await reader.game(id), await reader.replay(id)
            assert name not in json.dumps([game, replay])
            assert verifies(replay)
        assert bo.me["name"] in json.dumps(await reader.replay(game_id))

        ageing = games.update().where(games.c.id == game_id).values(finished_at=1)
        await node.records.write(lambda connection: connection.execute(ageing))
        await node.node._records_upkeep._delete_old_rows()
        assert await node.records.read(recorded_among, [game_id, later]) == {later}
        assert await node.records.read(history, bo.id, 9, None, private=True) == ([], None)


@pytest.mark.parametrize("topology", ["shared_redis", "shared_cluster"])
async def test_a_room_leaves_redis_once_all_nodes_keep_records_and_reads_as_before(
    request, topology, start_server, tmp_path, players
):
    redis, prefix = request.getfixturevalue(topology), f"{tmp_path.name}:"
    store = ["--redis-url", redis.url, "--key-prefix", prefix]
    client = redis.client if topology == "shared_redis" else cluster_client(redis)
    database = ["--database-url", f"sqlite:///{tmp_path}/records.db"]
    older = start_server(*store)
    ada, bo = await players.game(older, older)
    await ada.play()
    await ada.do("chat", text="well played")
    game_id, key = await finish(ada, bo), room_key(ada.room, prefix)

    node = start_server(*store, *database, "--archive-seconds", 1, "--idle-seconds", 0)
    assert verifies(node.get_json(f"/api/games/{(await recorded(node, game_id))['gameId']}/replay"))
    await asyncio.sleep(2)  # Nothing may happen, so there is no condition to wait for.
    assert client.exists(f"{key}:log")
    await ada.close()
    await bo.close()
    older.terminate()
    await eventually(lambda: not client.exists(f"{key}:log"), "the log to leave")
    assert client.object("encoding", key) in ("listpack", "ziplist")
    assert 86_000 < client.ttl(key) <= 86_400

    replay = node.get_json(f"/api/rooms/{ada.room}/replay")
    assert verifies(replay)
    node.kill()
    node.start()
    back = await players.resume(node, ada)
    assert (back.view["gameId"], back.hand) == (game_id, ada.hand)
    later = node.get_json(f"/api/rooms/{ada.room}/replay")["commands"]
    assert later[: len(replay["commands"])] == replay["commands"] != later
    await eventually(lambda: 0 < client.ttl(f"{key}:log") <= 86_400)

    assert "Give that as --database-url" in antehall("room", ada.room, *store).stderr
    exported = antehall("export", ada.room, *store, *database).stdout
    (line,) = [line for line in map(json.loads, exported.splitlines()) if "log" in line]
    assert (len(line["log"]), line["fields"]["format"]) == (line["version"], "1")
    assert "well played" in exported
    assert not {"archived", "recorded"} & line["fields"].keys()


async def test_games_go_on_and_wait_while_postgres_and_their_node_are_dead(
    running, start_server, shared_redis, redis_flags, players
):
    postgres = running(PostgresServer())
    node = start_server(*redis_flags, "--database-url", postgres.url(), "--finished-ttl", 5)
    postgres.kill()
    (ada,) = await players.game(node)
    game_id = await finish(ada)
    assert node.get(f"/api/games/{game_id}")[0] == 503
    assert shared_redis.client.ttl(room_key(ada.room, redis_flags[-1])) > 86_400
    node.kill()
    # Not even the dead node's list of rooms leads to it now.
    shared_redis.client.delete(*shared_redis.client.keys(f"{redis_flags[-1]}{{nodes}}:rooms:*"))
    assert "The database is away" in node.start().output
    postgres.start()
    assert (await recorded(node, game_id))["players"][0]["playerId"] == ada.id
    await eventually(lambda: shared_redis.client.ttl(room_key(ada.room, redis_flags[-1])) <= 5)
