"""Rooms that share a secret seed, on a real node."""

import httpx
import msgspec
import pytest
from msgspec.structs import replace

from antehall_engine import Game
from antehall_engine.game.replay import Replay, first_difference
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.secret_seeds import Secret, SharedSeed
from tests.server.conftest import in_this_process
from tests.support.players import eventually

SEED = "5ec2e7" * 10
HOUR_MS = 3_600_000


@pytest.fixture
async def site(tmp_path):
    async with in_this_process(tmp_path, idle_seconds=0) as server:
        api = server.url.replace("ws:", "http:").replace("/ws", "/api")
        async with httpx.AsyncClient(base_url=api, trust_env=False) as server.http:
            server.services = server.node.services
            server.shared = SharedSeed(
                SEED, Secret(server.services.now() + HOUR_MS, "the round ends")
            )
            yield server


async def seat(site, players, mode="classic", **options):
    player, services = await players.guest(site), site.services
    setup = replace(parse_setup(mode, {"public": True, **options}), shared_seed=site.shared)
    holder = SubscriptionId(site.node.process, 0)
    host = PersonSeat(player_id=player.id, name="Ada", holder=holder, held_since=1)
    code = services.local_rooms.new_code()
    assert await services.local_rooms.create(code, setup, host)
    await player.do("joinRoom", room=code)
    return player


async def test_rooms_deal_alike_whatever_the_entropy_and_cannot_be_changed(site, players):
    for entropy in ("one", "two"):
        player = await seat(site, players)
        await player.do("addEntropy", entropy=entropy)
        assert player.you["legal"] == ["addEntropy", "startGame"]
        for type, fields in {"addBot": {}, "leaveSeat": {}, "setOptions": {"options": {}}}.items():
            assert await player.refusal(type, **fields) == "NOT_ALLOWED"
        await player.do("startGame")
        assert player.hand == list(Game("classic", seed=SEED).view(0)["you"]["hand"])
        # The first release runs `classic` in format 1, and would serve its replay.
        assert (await site.store.rooms.heads([player.room]))[0].format == 2


async def test_every_way_to_the_cards_is_shut_until_the_seed_is_published(site, players):
    ada = await seat(site, players, "run", start={"jokers": ["joker"]})
    code, watcher = ada.room, await players.guest(site)
    own = {"Authorization": f"Bearer {ada.token}"}
    for step in ("startGame", "resign"):
        assert await watcher.refusal("joinRoom", room=code, spectate=True) == "SEED_SECRET"
        assert (await site.http.get("/rooms")).json() == {"rooms": []}
        await ada.do(step)
    game = f"/games/{ada.view['gameId']}"
    shut = [f"/rooms/{code}/replay", f"{game}/replay", f"{game}/playback"]
    telling = [game, f"/players/{ada.id}/games", "/account/data"]

    for path in shut:
        answer = await site.http.get(path, headers=own)
        assert (answer.status_code, answer.json()["code"]) == (403, "SEED_SECRET")
        assert "when the round ends, and at the latest at 20" in answer.json()["message"]
    for path in [*telling, f"/players/{ada.id}", f"/rooms/{code}"]:
        answer = await site.http.get(path, headers=own)
        assert answer.status_code == 200
        assert SEED not in answer.text
        assert '"jokers":["joker"],"' not in answer.text
        assert '"key":"joker"' not in answer.text
    for path in (game, f"/rooms/{code}"):
        assert (await site.http.get(path)).json()["secretUntil"] == site.shared.secret.until
    assert await ada.refusal("rematch") == "SEED_SECRET"
    assert await watcher.refusal("joinRoom", room=code, spectate=True) == "SEED_SECRET"
    assert (ada.view["secretUntil"], ada.you["legal"]) == (site.shared.secret.until, [])
    assert SEED not in str(ada.frames)
    assert "dealCode" not in ada.view

    await site.services.secret_seeds.publish(site.shared)
    answers = [await site.http.get(path) for path in shut]
    for answer in answers[:2]:
        replay = msgspec.json.decode(answer.content, type=Replay)
        assert (replay.seed, replay.shared_seed, first_difference(replay)) == (SEED, True, None)
    assert answers[2].json()["verified"]
    for path in telling:
        assert '"jokers":["joker"],"' in (await site.http.get(path, headers=own)).text
    await ada.until(lambda: ada.view.get("seed") == SEED and "secretUntil" not in ada.view)
    await ada.assert_in_sync()
    await watcher.do("joinRoom", room=code, spectate=True)
    await ada.do("rematch")
    assert "sharedSeed" not in ada.view
    assert ada.view["seedHash"] != watcher.view["seedHash"]


async def test_a_room_that_no_node_runs_opens_when_its_time_has_come(site, players, monkeypatch):
    ada, rooms = await seat(site, players), site.services.local_rooms
    await ada.do("startGame")
    await ada.do("resign")
    await ada.do("leaveRoom")
    await eventually(lambda: not rooms.actors, "the room to leave memory")
    monkeypatch.setattr(site.services.secret_seeds, "_now", lambda: site.shared.secret.until)
    assert (await site.http.get(f"/rooms/{ada.room}/replay")).json()["seed"] == SEED
    assert (await players.spectator(site, ada.room)).view["seed"] == SEED


def test_the_refusal_names_a_minute_at_which_it_is_open():
    assert Secret(86_400_000).refusal().message.endswith("at 1970-01-02 00:00 UTC.")
    assert Secret(86_400_001).refusal().message.endswith("at 1970-01-02 00:01 UTC.")


async def test_a_secret_game_is_summed_up_for_its_players_alone(site, players):
    ada, stranger = await seat(site, players, "run"), await players.guest(site)
    for step in ("startGame", "resign"):
        await ada.do(step)
    for route in (f"/rooms/{ada.room}/summary", f"/games/{ada.view['gameId']}/summary"):
        for player, status in ((ada, 200), (stranger, 403), (None, 403)):
            headers = {"Authorization": f"Bearer {player.token}"} if player else {}
            assert (await site.http.get(route, headers=headers)).status_code == status
