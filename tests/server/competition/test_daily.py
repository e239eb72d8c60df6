"""The daily run, on real nodes. Some have a clock that can be set."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from datetime import date
from hashlib import sha256
from types import SimpleNamespace

import httpx
import msgspec
import pytest

from antehall_client import Client, Refused
from antehall_client.loadtest import choose_move
from antehall_engine.game.replay import Replay, first_difference
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.competition.daily import DailyRuns, draw, share_text
from antehall_server.records import daily as tables
from antehall_server.records.accounts import Account, add_account
from antehall_server.records.errors import NoRecords
from antehall_server.records.game_tables import game_players, games
from antehall_server.rooms.daily import Attempt, end_of
from antehall_server.store.sqlite.store import SqliteStore
from tests.server.conftest import in_this_process

DAY = date(2031, 2, 28)
MIDNIGHT = end_of(DAY)


@pytest.fixture
async def site(tmp_path):
    """One node, whose clock stands a second before the end of `DAY`."""
    clock = SimpleNamespace(at=MIDNIGHT - 1000)
    async with in_this_process(tmp_path, system=ClockAndRandom(lambda: clock.at)) as server:
        api = server.url.replace("ws:", "http:").replace("/ws", "/api")
        async with httpx.AsyncClient(base_url=api, trust_env=False) as server.http:
            server.clock = clock
            yield server


async def daily(site, player=None, **query):
    headers = {"Authorization": f"Bearer {player.token}"} if player else {}
    return (await site.http.get("/daily", params=query, headers=headers)).json()


async def start(player):
    await player.do("createRoom", mode="run", options={"daily": True})
    await player.do("startGame")
    return player.view["daily"]["counts"]


async def resign_after(player, skips):
    for _ in range(skips):
        await player.do("skipBlind")
        if player.me["phase"] == "pack":  # The tag opened one.
            await player.do("skipPack")
    await player.do("resign")


async def test_the_first_attempt_counts_and_everything_opens_at_midnight(site, players):
    today = await daily(site)
    assert (today["date"], today["endsAt"], today["standings"]) == ("2031-02-28", MIDNIGHT, [])
    ada, bo, late, waiting = [await players.guest(site, n) for n in ("Ada", "Bo", "Late", "Wait")]

    await ada.do("createRoom", mode="run", options={"daily": True})  # Not started, so no attempt.
    assert ada.view["daily"] == {"date": "2031-02-28"}
    await ada.do("leaveRoom")
    assert await start(ada)
    assert ada.view["seedHash"] == today["seedHash"]
    assert ada.view["options"].items() >= {"daily": True, **today["options"]}.items()
    assert (await daily(site, ada))["you"] == {"room": ada.room}
    await resign_after(ada, 1)
    first_game = ada.view["gameId"]
    assert not await start(ada)
    await resign_after(ada, 2)

    assert await start(bo)  # Walks away from it, and gets no other.
    abandoned = bo.room
    assert not await start(bo)
    await resign_after(bo, 2)
    assert await start(late)
    await waiting.do("createRoom", mode="run", options={"daily": True})
    assert (await daily(site, bo))["you"] == {"room": abandoned}
    mine = await daily(site, ada)
    standing = {"rank": 1, "playerId": ada.id, "name": "Ada", "guest": True, "won": False}
    standing |= {"ante": 1, "blind": "big", "finalScore": 0}
    assert (mine["standings"], mine["players"], "seed" in mine) == ([standing], 1, False)
    assert mine["you"] == {
        "standing": standing,
        "shareText": "Antehall daily 2031-02-28 🟥⬜⬜⬜⬜⬜⬜⬜ Ante 1, Big Blind · 0",
    }
    refused = (await site.http.get(f"/games/{first_game}/replay")).json()
    assert refused["message"].endswith("open at 2031-03-01 00:00 UTC.")

    site.clock.at = MIDNIGHT
    await resign_after(late, 2)
    await waiting.do("startGame")
    await waiting.until(lambda: "secretUntil" not in waiting.view)
    assert not waiting.view["daily"]["counts"]
    await late.until(lambda: "seed" in late.view)
    await site.node.services.recorder.catch_up()
    over, tomorrow = await daily(site, late, date="2031-2-28"), await daily(site, ada)
    assert sha256(over["seed"].encode()).hexdigest() == today["seedHash"] != tomorrow["seedHash"]
    assert (over["standings"], "you" in over) == ([standing | {"gameId": first_game}], False)
    replay = msgspec.json.decode((await site.http.get(f"/games/{first_game}/replay")).content)
    assert (replay["seed"], replay["sharedSeed"]) == (over["seed"], True)
    assert first_difference(msgspec.convert(replay, Replay)) is None
    assert (tomorrow["date"], tomorrow["standings"]) == ("2031-03-01", [])
    assert await start(ada)

    await site.http.delete("/account", headers={"Authorization": f"Bearer {ada.token}"})
    assert (await daily(site, date="2031-02-28"))["standings"][0]["name"] == "Anonymous"


async def test_what_is_refused(site, players):
    ada = await players.guest(site)
    for mode, options in [
        ("run", {"daily": True, "seed": "mine"}),
        ("run", {"daily": True, "deck": "red_deck"}),
        ("run", {"daily": True, "endless": True}),
        ("run", {"daily": True, "seats": 2}),
        ("run", {"daily": "yes"}),
        ("versus", {"daily": True}),
    ]:
        assert await ada.refusal("createRoom", mode=mode, options=options) == "BAD_OPTION"
    await ada.do("createRoom", mode="run", options={"daily": False})
    assert "daily" not in ada.view
    assert await ada.refusal("setOptions", options={"daily": True}) == "BAD_OPTION"
    await ada.do("createRoom", mode=" Run", options={"daily": True, "moveSeconds": 0, "seed": None})
    assert await ada.refusal("setOptions", options={"finalAnte": 1}) == "NOT_ALLOWED"
    assert await ada.refusal("addBot") == "NOT_ALLOWED"
    assert await ada.refusal("setHandicap", playerId=ada.id, money=9) == "NOT_ALLOWED"
    assert await ada.refusal("chooseDeck", deck="plasma_deck") == "NOT_ALLOWED"

    assert (await daily(site, date="2031-03-01"))["code"] == "DAILY_NOT_FOUND"
    for typed in ("2031-02-30", "0000-01-01", "28/02/2031", "\uff12031-02-28", "x" * 3000):
        assert (await daily(site, date=typed))["code"] == "BAD_MESSAGE"
    assert (await daily(site, accounts="some"))["code"] == "BAD_MESSAGE"
    unplayed = await daily(site, date="0001-01-01")
    assert sha256(unplayed["seed"].encode()).hexdigest() == unplayed["seedHash"]

    site.records.checked = False  # As when an empty database has taken its place.
    assert await ada.refusal("startGame") == "UNAVAILABLE"
    site.records.checked = True
    await ada.do("startGame")
    assert ada.view["daily"]["counts"]


async def test_a_seat_that_changes_hands_is_the_attempt_of_whoever_starts(site, players):
    ada, bo = await players.guest(site), await players.guest(site)
    assert await start(bo)
    await ada.do("createRoom", mode="run", options={"daily": True})
    await ada.do("leaveRoom")
    await bo.do("joinRoom", room=ada.room)
    await bo.do("startGame")
    assert not bo.view["daily"]["counts"]
    assert await start(ada)


async def test_of_two_attempts_started_at_once_on_two_nodes_one_counts(
    start_nodes, redis_flags, tmp_path
):
    nodes = start_nodes(2, *redis_flags, "--database-url", f"sqlite:///{tmp_path}/records.db")
    async with AsyncExitStack() as stack:
        first = await stack.enter_async_context(Client(nodes[0].url, name="Ada"))
        tabs = [first, await stack.enter_async_context(Client(nodes[1].url, token=first.token))]
        await asyncio.gather(*(tab.create_room("run", daily=True) for tab in tabs))
        await asyncio.gather(*(tab.start_game() for tab in tabs))
        days = {tab.view["daily"]["date"] for tab in tabs}
        if days != {(await first.daily())["date"]}:
            pytest.skip("Midnight came in between.")
        assert tabs[0].view["seedHash"] == tabs[1].view["seedHash"]
        (ada,) = [tab for tab in tabs if tab.view["daily"]["counts"]]
        plain = False
        while not ada.me["gameOver"] and ada.me["ante"] < 2:
            type, fields = choose_move(ada.view, plain=plain)
            try:
                plain = not await ada.command(type, **fields)
            except Refused:
                plain = True
        if not ada.me["gameOver"]:
            await ada.resign()
        standing = (await ada.daily(days.pop()))["you"]["standing"]
        assert (standing["ante"], standing["blind"]) == (ada.me["ante"], ada.me["blind"])
        assert standing["finalScore"] == ada.me["settlement"]["finalScore"]


async def test_a_day_keeps_its_run_in_another_store_and_has_one_without_records(tmp_path, records):
    clock = SimpleNamespace(at=MIDNIGHT - 1)
    system = ClockAndRandom(lambda: clock.at)
    async with AsyncExitStack() as stack:
        one, other = [await SqliteStore.open(tmp_path / name, system.now) for name in "ab"]
        for store in (one, other):
            stack.push_async_callback(store.close)
        bare = DailyRuns(system, one.values, None)
        run = await bare.run_of(DAY)
        assert not await bare.claim(Attempt(run.date, "p", "game", "ROOM"))
        for now in (MIDNIGHT - 1, MIDNIGHT):
            clock.at = now
            for store, database in [(one, None), (one, records), (other, records)]:
                assert await DailyRuns(system, store.values, database).run_of(DAY) == run
        with pytest.raises(NoRecords):
            await bare.run_of(date(2030, 1, 1))


async def test_standings_go_by_how_far_and_then_by_score(records):
    attempts = [Attempt("day", "p", f"game{n}", "ROOM") for n in range(4)]
    claims = await asyncio.gather(*(records.write(tables.claim_attempt, a) for a in attempts))
    assert sum(claims) == 1
    assert [await records.write(tables.claim_attempt, a) for a in attempts] == claims

    def fill(connection):
        # In the order in which they finished. 24 blinds are behind a winner.
        results = {"far": (23, 9e300), "tie1": (4, 700), "Won": (24, 5), "tie2": (4, 700)}
        for at, (id, (progress, score)) in enumerate((results | {"Low": (4, 699.5)}).items()):
            game = {"id": id, "room": "", "mode": "run", "options": {}, "rated": False}
            connection.execute(games.insert(), game | {"finished_at": at})
            both = {"game_id": id, "player_id": id, "finished_at": at}
            player = {
                "place": 0,
                "name": id,
                "seat": 0,
                "bot": False,
                "jokers": [],
                "listed": False,
            }
            player |= {"result": "WIN" if id == "Won" else "LOSE", "final_score": 0, "best_hand": 0}
            connection.execute(game_players.insert(), both | player)
            result = {"date": "day", "progress": progress, "score": score}
            connection.execute(tables.daily_results.insert(), both | result)
            if id.istitle():
                add_account(connection, Account(id, id, id, "", "", 0))

    await records.write(fill)
    found = await records.read(tables.standings, "day", "Low", 4, accounts_only=False)
    assert [
        (s["rank"], s["name"], s["guest"], s["won"], s["ante"], s["blind"]) for s in found.best
    ] == [
        (1, "Won", False, True, 8, "boss"),
        (2, "far", True, False, 8, "boss"),
        (3, "tie1", True, False, 2, "big"),
        (3, "tie2", True, False, 2, "big"),
    ]
    assert (found.players, found.own["rank"], found.own["username"]) == (5, 5, "Low")
    assert share_text("D", found.best[0]) == "Antehall daily D 🟩🟩🟩🟩🟩🟩🟩🟩 Won · 5"
    assert share_text("D", found.best[1]).endswith("🟩🟥 Ante 8, Boss Blind · 9.000e300")
    found = await records.read(tables.standings, "day", "tie2", 4, accounts_only=True)
    assert [(s["rank"], s["name"]) for s in found.best] == [(1, "Won"), (2, "Low")]
    assert (found.players, found.own["rank"]) == (2, 2)


def test_every_deck_has_its_day_and_low_stakes_are_the_commonest():
    runs = [draw(DAY, str(seed)) for seed in range(400)]
    assert len({run.deck for run in runs}) == 15
    commonest = [stake for stake, _ in Counter(run.stake for run in runs).most_common(3)]
    assert commonest == ["white_stake", "red_stake", "green_stake"]
