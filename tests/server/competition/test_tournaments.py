"""Tournaments on real nodes."""

import asyncio
import csv
import io
import json
import re
import subprocess
import sys
from contextlib import AsyncExitStack
from hashlib import sha256

import httpx
import msgspec
import pytest

from antehall_client import Client, Refused
from antehall_client.loadtest import choose_move
from antehall_engine.game.replay import Replay, first_difference
from antehall_server.competition.tournaments import table_rooms, views
from antehall_server.rooms import tables
from antehall_server.rooms.deadlines import ClocksResumed
from antehall_server.rooms.state import Transition
from tests.server.conftest import in_this_process
from tests.support.accounts import call, refusal, sign_up
from tests.support.manual import ROOT
from tests.support.players import ENDLESS, eventually
from tests.support.processes import PATIENCE, antehall
from tests.support.tournaments import open_cup


@pytest.fixture
async def site(tmp_path, monkeypatch):
    """One node on SQLite, whose tables start as soon as they are full."""
    monkeypatch.setattr(tables, "_STARTS_IN_MS", 1)
    async with in_this_process(tmp_path) as server:
        server.http = server.url.replace("ws:", "http:").removesuffix("/ws")
        yield server


async def first_wins(seated):
    await seated[0].play()
    for player in seated:
        await player.do("resign")
    return seated[0].id


def skip_ahead(site, seconds):
    """Brings the tables' deadlines nearer."""
    for actor in site.node.services.local_rooms.actors.values():
        actor.run(
            lambda room, _: Transition(tables.put_off(room, -1000 * seconds), ClocksResumed())
        )


def points(view):
    return {line["playerId"]: line["points"] for line in view["standings"]}


def is_finished(view):
    return view["status"] == "finished"


async def test_a_swiss_with_a_bye_a_late_entry_and_a_withdrawal(site, players):
    cup = await open_cup(site, players, 3, rounds=2)
    view = await cup.ask("POST", "/start")
    assert (view["status"], view["round"], view["canEnter"]) == ("playing", 1, True)
    (table,), bye = view["tables"], view["byes"][0]["playerId"]
    late = await cup.enter("Late")
    assert await late.refusal("joinRoom", room=table["room"]) == "ROOM_FULL"
    await late.do("joinRoom", room=table["room"], spectate=True)
    assert late.view["tournament"]["tournamentId"] == cup.id
    assert "host" not in late.view

    await cup.by_id[table["players"][0]].do("joinRoom", room=table["room"])
    for command, fields in [("startGame", {}), ("setOptions", {"options": {}}), ("addBot", {})]:
        assert await cup.by_id[table["players"][0]].refusal(command, **fields) == "NOT_ALLOWED"
    winner = await first_wins(await cup.seat(table))
    view = await cup.until(lambda view: view["round"] == 2)
    top, bottom = view["tables"]
    assert set(top["players"]) == {winner, bye}
    assert late.id in bottom["players"]

    await cup.ask("DELETE", "/players/me", late)
    champion = await first_wins(await cup.seat(top))
    view = await cup.until(is_finished)
    assert (view["winner"], sorted(points(view).values())) == (champion, [0, 1, 1, 2])
    assert view["standings"][-1]["status"] == "withdrawn"
    _, replay = await call(site, "GET", f"games/{view['tables'][0]['gameId']}/replay")
    assert first_difference(msgspec.convert(replay, Replay)) is None

    async with httpx.AsyncClient(trust_env=False) as http:
        saved = await http.get(f"{site.http}/api/{cup.route}/standings.csv")
    assert saved.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(saved.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == [line["name"] for line in view["standings"]]


async def test_no_shows_forfeit_and_a_larger_table_starts_without_them(site, players):
    cup = await open_cup(site, players, 9, rounds=1, tableSize=3, noShowSeconds=100)
    two, one, none = (await cup.ask("POST", "/start"))["tables"]
    alone = cup.by_id[one["players"][0]]
    await alone.do("joinRoom", room=one["room"])
    for player in two["players"][:2]:
        await cup.by_id[player].do("joinRoom", room=two["room"])
    skip_ahead(site, 100)
    winner = await first_wins(await cup.seat({**two, "players": two["players"][:2]}))
    await alone.until(lambda: alone.view["tournament"].get("cancelled"))
    view = await cup.until(is_finished)
    scored = {player: won for player, won in points(view).items() if won}
    assert scored == {winner: 1, two["players"][1]: 0.5, alone.id: 1}
    away = {line["playerId"] for line in view["standings"] if line["status"] == "withdrawn"}
    assert away == {two["players"][2], *one["players"][1:], *none["players"]}


async def test_who_enters_again_while_their_table_plays_on_is_in_the_next_round(site, players):
    cup = await open_cup(site, players, 4, rounds=2, tableSize=4, noShowSeconds=100)
    (table,) = (await cup.ask("POST", "/start"))["tables"]
    late, leaver, *others = (cup.by_id[player] for player in table["players"])
    for player in (leaver, *others):
        await player.do("joinRoom", room=table["room"])
    skip_ahead(site, 100)
    await cup.until(lambda view: any(line["status"] == "withdrawn" for line in view["standings"]))
    await cup.ask("DELETE", "/players/me", leaver)
    await leaver.until(lambda: leaver.me["gameOver"])
    for player in (late, leaver):
        await cup.ask("POST", "/players", player)
    await first_wins(others)
    (again,) = (await cup.until(lambda view: view["round"] == 2))["tables"]
    assert set(again["players"]) == set(table["players"])


async def test_a_table_whose_players_have_all_gone_does_not_pause(site, players):
    cup = await open_cup(site, players, 2, noShowSeconds=60, options=ENDLESS | {"graceSeconds": 1})
    (table,) = (await cup.ask("POST", "/start"))["tables"]
    for player in await cup.seat(table):
        player.vanish()
    assert list(points(await cup.until(is_finished)).values()) == [0.5, 0.5]


async def test_when_the_rounds_time_is_up_whoever_is_further_wins(site, players):
    limits = {"noShowSeconds": 100, "roundSeconds": 200}
    cup = await open_cup(site, players, 2, mode="versus", options={}, system="knockout", **limits)
    (table,) = (await cup.ask("POST", "/start"))["tables"]
    _, ahead = await cup.seat(table)
    await ahead.do("skipBlind")
    skip_ahead(site, 300)
    view = await cup.until(is_finished)
    assert (view["winner"], view["tables"][0]["timedOut"]) == (ahead.id, True)
    assert (await ahead.until(lambda: ahead.me.get("settlement")))["result"] == "WIN"
    _, replay = await call(site, "GET", f"rooms/{table['room']}/replay")
    assert first_difference(msgspec.convert(replay, Replay)) is None


async def test_one_seed_for_a_round_stays_secret_until_its_last_table_ends(site, players):
    cup = await open_cup(site, players, 4, sameSeed=True)
    first, second = (await cup.ask("POST", "/start"))["tables"]
    early, slow = await cup.seat(first), await cup.seat(second)
    first_hand = early[0].hand
    assert [player.hand for player in early] == [player.hand for player in slow]
    await first_wins(early)
    view = await cup.until(lambda view: view["tables"][0]["status"] == "finished")
    game = await early[0].until(lambda: early[0].view.get("gameId"))
    for route in (f"rooms/{first['room']}/replay", f"games/{game}/replay"):
        assert await refusal(site, "GET", route) == (403, "SEED_SECRET")
    for room in (first["room"], second["room"]):
        assert await cup.organiser.refusal("joinRoom", room=room, spectate=True) == "SEED_SECRET"
    seatless = await cup.organiser.ask("joinRoom", room=second["room"])
    assert "when the round ends" in seatless["message"]
    shown = repr([view, await cup.ask("GET", "/rounds"), early[0].frames])

    await first_wins(slow)
    view = await cup.until(lambda view: view["round"] == 2)
    over, under_way = (await cup.ask("GET", "/rounds"))["rounds"]
    assert over["seed"] not in shown
    assert sha256(over["seed"].encode()).hexdigest() == over["seedHash"] == slow[0].view["seedHash"]
    assert "seed" not in under_way
    assert (await call(site, "GET", f"games/{game}/replay"))[1]["seed"] == over["seed"]
    assert (await cup.seat(view["tables"][0]))[0].hand != first_hand


async def test_the_organiser_removes_corrects_pauses_and_ends(site, players):
    cup = await open_cup(site, players, 5, rounds=3)
    barred = cup.by_id.popitem()[1]
    await cup.ask("DELETE", f"/players/{barred.id}")
    assert await refusal(site, "POST", f"{cup.route}/players", barred.token) == (403, "NOT_ALLOWED")
    first, second = (await cup.ask("POST", "/start"))["tables"]
    assert (await cup.ask("POST", "/start"))["tables"] == [first, second]
    await cup.ask("POST", "/pause")

    cheat, honest = await cup.seat(first)
    await cup.ask("DELETE", f"/players/{cheat.id}")
    await cheat.until(lambda: cheat.me["gameOver"])
    await honest.do("resign")
    stuck = await cup.seat(second)
    await cup.ask("PUT", "/rounds/1/tables/2/result", places={stuck[1].id: 1, stuck[0].id: 2})
    await stuck[0].until(lambda: stuck[0].view["gameStatus"] == "finished")
    view = await cup.until(lambda view: "roundDeadline" not in view)
    assert (view["round"], view["paused"], view["standings"][-1]["playerId"]) == (1, True, cheat.id)
    assert points(view)[stuck[1].id] == 1

    (table,) = (await cup.ask("POST", "/resume"))["tables"]
    waiting = cup.by_id[table["players"][0]]
    await waiting.do("joinRoom", room=table["room"])
    view = await cup.ask("POST", "/end")
    assert (view["status"], view["endedEarly"], view["tables"][0]["results"]) == (
        "finished",
        True,
        [],
    )
    await waiting.until(lambda: waiting.view["tournament"].get("cancelled"))


async def test_a_removed_player_loses_even_with_the_higher_score(site, players):
    cup = await open_cup(site, players, 2, system="knockout")
    (table,) = (await cup.ask("POST", "/start"))["tables"]
    cheat, honest = await cup.seat(table)
    await cheat.play()
    await cup.ask("DELETE", f"/players/{cheat.id}")
    await honest.do("resign")
    view = await cup.until(is_finished)
    assert (view["winner"], points(view)) == (honest.id, {honest.id: 1, cheat.id: 0})


async def test_refusals_have_a_fitting_status(site, players):
    cup = await open_cup(site, players, 1, system="knockout", maxPlayers=2)
    stranger, own = await players.guest(site), cup.organiser.token

    async def refused(method, path, token=stranger.token, **body):
        return await refusal(site, method, cup.route + path, token, **body)

    assert await refused("POST", "/players", None) == (401, "BAD_TOKEN")
    for action in ("start", "pause", "resume", "end"):
        assert await refused("POST", f"/{action}") == (403, "NOT_ORGANISER")
    assert await refused("DELETE", f"/players/{next(iter(cup.by_id))}") == (403, "NOT_ORGANISER")
    assert await refused("POST", "/start", own) == (409, "NOT_ENOUGH_PLAYERS")
    assert await refused("GET", f"/players/{stranger.id}") == (404, "NOT_ENTERED")
    assert await refused("GET", "?after=soon") == (400, "BAD_MESSAGE")
    assert await refused("GET", "x") == (404, "TOURNAMENT_NOT_FOUND")
    await cup.enter("Second")
    assert await refused("POST", "/players") == (409, "TOURNAMENT_FULL")
    await cup.ask("POST", "/start")
    assert await refused("POST", "/players") == (409, "GAME_ALREADY_STARTED")
    result = "/rounds/1/tables/{}/result"
    assert await refused("PUT", result.format(2), own, places={}) == (404, "TABLE_NOT_FOUND")
    assert await refused("PUT", result.format(1), own, places={"x": 1}) == (400, "BAD_OPTION")
    assert (await call(site, "GET", f"tournaments/{cup.id.upper()}."))[0] == 200


async def test_a_bug_in_a_route_is_answered_in_json(site, players, monkeypatch):
    cup = await open_cup(site, players, 2)
    monkeypatch.setattr(views, "all_rounds", lambda *_: 1 / 0)
    assert await refusal(site, "GET", f"{cup.route}/rounds") == (503, "INTERNAL")


async def test_a_table_takes_another_code_if_its_own_is_in_use(site, players, monkeypatch):
    (other,) = await players.lobby(site)
    codes_for = table_rooms.codes_for
    monkeypatch.setattr(
        table_rooms, "codes_for", lambda *a: iter([other.room, next(codes_for(*a))])
    )
    cup = await open_cup(site, players, 2)
    (table,) = (await cup.ask("POST", "/start"))["tables"]
    assert table["room"] != other.room
    await cup.seat(table)


async def test_only_public_tournaments_are_listed_and_a_deleted_player_is_not_named(site, players):
    await open_cup(site, players, 0)
    cup = await open_cup(site, players, 2, public=True)
    assert [
        t["tournamentId"] for t in (await call(site, "GET", "tournaments"))[1]["tournaments"]
    ] == [cup.id]
    await cup.ask("POST", "/start")
    gone = next(iter(cup.by_id.values()))
    assert (await call(site, "DELETE", "account", gone.token))[0] == 204
    await cup.until(is_finished)
    assert b"Player 0" not in await site.store.values.get(f"tournament:{cup.id}")
    assert (await call(site, "GET", "tournaments"))[1] == {"tournaments": []}


async def test_an_entrant_who_signs_up_is_listed_as_their_account(site, players):
    cup = await open_cup(site, players, 1)
    await sign_up(site, *cup.by_id.values(), "Ada")
    (line,) = (await cup.ask("GET"))["standings"]
    assert (line["name"], line["username"]) == ("Ada", "Ada")


async def test_creating_is_limited_and_a_forgotten_one_expires(start_server, store_flags, players):
    server = start_server(*store_flags, "--tournaments-per-hour", 1, "--tournament-ttl", 2)
    cup = await open_cup(server, players, 0)
    body = {"name": "Again", "mode": "classic", "system": "swiss"}
    again = await refusal(server, "POST", "tournaments", cup.organiser.token, **body)
    assert again == (429, "RATE_LIMITED")
    gone = await refusal(server, "GET", f"{cup.route}?after={2**45}")
    assert gone == (404, "TOURNAMENT_NOT_FOUND")


async def test_the_sdk_plays_one_through_the_death_of_the_node_that_has_its_rooms(
    start_nodes, redis_flags
):
    doomed, survivor = start_nodes(2, *redis_flags)

    async def play(client):
        async for _ in client.tournaments.games(cup):
            while client.view["gameStatus"] == "playing":
                if move := choose_move(client.view):
                    doomed.kill()
                    await client.command(move[0], **move[1])
                else:
                    await client.until(lambda view: view["gameStatus"] == "finished")

    async with AsyncExitStack() as stack:
        urls = [doomed.url, survivor.url]
        organiser, *bots = [await stack.enter_async_context(Client(urls)) for _ in range(5)]
        cup = await organiser.tournaments.create("Bots", system="knockout", options={"plays": 1})
        await asyncio.gather(*(bot.tournaments.enter(cup) for bot in bots))
        with pytest.raises(Refused, match="organiser"):
            await bots[0].tournaments.start(cup)
        await organiser.tournaments.start(cup)
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*map(play, bots))
            view = await organiser.tournaments.finished(cup)
        played = await organiser.tournaments.rounds(cup)
    assert [len(round["tables"]) for round in played] == [2, 1]
    assert sum(points(view).values()) == 3
    assert view["winner"] == view["standings"][0]["playerId"]


def test_the_manuals_bot_tournament(server):
    manual = (ROOT / "docs/tournaments.md").read_text()
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", script, server.url], text=True, timeout=2 * PATIENCE
    )
    lines = [line.split() for line in printed.splitlines()]
    assert [line[0] for line in lines] == ["1", "2", "3", "4"]
    assert sum(float(line[-1]) for line in lines) == 4


async def test_one_goes_on_in_another_store_after_an_export(
    start_server, redis_flags, players, tmp_path
):
    old = start_server("--no-rate-limits", "--data-dir", tmp_path / "old")
    cup = await open_cup(old, players, 2, rounds=2, sameSeed=True, public=True)
    (first,) = (await cup.ask("POST", "/start"))["tables"]
    winner = await first_wins(await cup.seat(first))
    (second,) = (await cup.until(lambda view: view["round"] == 2))["tables"]
    export = tmp_path / "export.jsonl"
    antehall("export", "--all", "-o", export, "--data-dir", tmp_path / "old")
    assert json.loads(export.read_text().partition("\n")[0])["format"] == 2
    assert "1 tournament" in antehall("import", export, *redis_flags).stdout

    new = start_server("--no-rate-limits", *redis_flags)
    assert (await call(new, "GET", f"rooms/{first['room']}/replay"))[0] == 200
    assert (await call(new, "GET", f"rooms/{second['room']}/replay"))[0] == 403
    _, listed = await call(new, "GET", "tournaments")
    assert [each["tournamentId"] for each in listed["tournaments"]] == [cup.id]
    for id in second["players"]:
        cup.by_id[id] = await players.guest(new, token=cup.by_id[id].token)
    await first_wins(sorted(await cup.seat(second), key=lambda player: player.id != winner))
    _, view = await call(new, "GET", cup.route)
    while not is_finished(view):
        _, view = await call(new, "GET", f"{cup.route}?after={view['version']}")
    assert points(view)[winner] == 2


async def test_the_rooms_of_a_finished_one_leave_the_memory(tmp_path, players):
    async with in_this_process(tmp_path, idle_seconds=1) as server:
        server.http = server.url.replace("ws:", "http:").removesuffix("/ws")
        cup = await open_cup(server, players, 4, rounds=1)
        played, cancelled = (await cup.ask("POST", "/start"))["tables"]
        await cup.ask("DELETE", "/players/me", cup.by_id[cancelled["players"][0]])
        await first_wins(await cup.seat(played))
        await cup.until(is_finished)
        for player in cup.by_id.values():
            await player.close()
        rooms = server.node.services.local_rooms
        await eventually(lambda: not rooms.actors and not rooms.competing)
