"""A node of the first release and one of today's share a Redis."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.support.players import in_step
from tests.support.processes import PATIENCE
from tests.upgrade.releases import OPTIONS, assert_same_game, finish, play_on, start_game


async def stop(node, signal):
    if signal == "SIGTERM":
        assert await asyncio.to_thread(node.terminate) == 0
    else:
        node.kill()


async def test_every_mode_is_played_and_watched_through_the_other_release(
    start, redis_flags, releases, new, stored, players
):
    owner, relay = start(redis_flags, *releases)
    for mode in OPTIONS:
        seated = await start_game(players, mode, owner, relay)
        room = seated[0].room
        watcher = await players.spectator(relay, room, binary=True)
        await play_on(*seated)
        seated[0] = await players.resume(relay, seated[0])
        await play_on(*seated, turns=8)
        await seated[-1].do("chat", text="好")
        assert "obstacles" in await seated[0].do("previewItems")
        await finish(*seated)
        await in_step(watcher, *seated)
        assert {"handScored", "chat", "gameOver"} <= {event["type"] for event in watcher.events}
        for viewer in (watcher, *seated):
            await viewer.assert_in_sync()
        assert stored(room, "owner") == releases[0].name
        new.verify(owner, room)


async def test_a_refusal_crosses_the_relay_to_a_player_who_wants_chinese(
    start, redis_flags, releases, players
):
    owner, relay = start(redis_flags, *releases)
    _, mei = await players.lobby(owner, SimpleNamespace(url=f"{relay.url}?lang=zh"))
    english = "Only the host can do that."
    wanted = f"只有房主可以这样做。（{english}）" if releases[0].name == "old" else english
    assert (await mei.ask("startGame"))["message"] == wanted


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
async def test_games_go_on_through_an_upgrade_and_a_rollback(
    start, redis_flags, old, new, stored, players, signal
):
    leaving, staying = start(redis_flags, old, new)
    games = [await start_game(players, mode, leaving, staying) for mode in OPTIONS]
    for seated in games:
        await play_on(*seated)
    for heir, next_release in ((new, old), (old, new)):
        before = [[player.you for player in seated] for seated in games]
        await stop(leaving, signal)
        for seated, views in zip(games, before, strict=True):
            seated[0] = await players.resume(staying, seated[0])
            for player, view in zip(seated, views, strict=True):
                assert_same_game(player.you, view)
            await play_on(*seated, turns=5)
            assert stored(seated[0].room, "owner") == heir.name
        leaving, (staying,) = staying, start(redis_flags, next_release)
        for seated in games:
            seated[1:] = [await players.resume(staying, player) for player in seated[1:]]
            await in_step(*seated)
    for seated in games:
        await finish(*seated)
        old.verify(leaving, seated[0].room)
        new.verify(staying, seated[0].room)


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
async def test_the_old_release_takes_over_a_classic_game_and_a_lobby(
    start, redis_flags, old, new, stored, players, signal
):
    leaving, staying = start(redis_flags, new, old)
    ada, bo = await start_game(players, "classic", leaving, staying)
    cy, di = await players.lobby(leaving, staying)
    await play_on(ada, bo)
    await stop(leaving, signal)
    ada, cy = [await players.resume(staying, player) for player in (ada, cy)]
    await cy.do("startGame")
    for seated in ((ada, bo), (cy, di)):
        await play_on(*seated, turns=1)
        await finish(*seated)
        assert stored(seated[0].room, "owner") == "old"
        new.verify(staying, seated[0].room)
    assert ada.me["playsLeft"] == bo.me["playsLeft"] == 52 - 5


async def test_clocks_and_bots_run_on_after_a_take_over(start, redis_flags, releases, new, players):
    leaving, staying = start(redis_flags, *releases)
    ada, bo = await players.lobby(leaving, staying, plays=2, moveSeconds=2, graceSeconds=1)
    await ada.do("addBot")
    await ada.do("startGame")
    leaving.kill()
    await bo.until(lambda: bo.view["gameStatus"] == "finished")
    new.verify(staying, bo.room)


async def quick_match(players, mode, *nodes):
    matched = [await players.guest(node) for node in nodes]
    for player in matched:
        await player.do("quickMatch", mode=mode)
    for player in matched:
        await player.until(lambda p=player: p.view and p.view["gameStatus"] == "playing")
    await play_on(*matched, turns=2)
    await finish(*matched)
    return matched


async def test_quick_matches_and_classic_rematches(start, redis_flags, releases, new, players):
    nodes = start(redis_flags, *releases)
    for mode in ("versus", "classic"):
        ada, bo = await quick_match(players, mode, *nodes)
        new.verify(nodes[releases.index(new)], ada.room)  # Either node may have made the room.
    for first, second in ((ada, bo), (bo, ada), (ada, bo)):
        last_room = first.room
        await first.do("rematch")
        await second.do("rematch")
        assert first.room == second.room != last_room
        await first.do("startGame")
        await play_on(ada, bo, turns=1)
        await finish(ada, bo)


async def test_a_rematch_under_newer_rules_is_entered_by_its_code_through_the_old_release(
    tmp_path, running, start, redis_flags, old, new, stored, players
):
    # Not through `start`, which forbids errors in the log: 0.1 reads the room to answer `rematch`.
    old_node, (new_node,) = running(old.node(tmp_path, *redis_flags)), start(redis_flags, new)
    ada, bo = await start_game(players, "versus", old_node, new_node)
    await finish(ada, bo)
    await ada.do("rematch")
    await bo.do("rematch")
    assert stored(ada.room, "format") == "1"
    await ada.do("startGame")
    await finish(ada, bo)

    await bo.do("rematch")
    assert stored(bo.room, "format") == "2"
    assert await ada.refusal("rematch") == "INTERNAL"
    await ada.do("joinRoom", room=ada.view["rematch"])
    await bo.do("startGame")
    await play_on(ada, bo)
    assert ada.room == bo.room


async def test_each_release_lists_and_drains_the_other(start, redis_flags, releases, players):
    first, second = start(redis_flags, *releases)
    (ada,) = await players.lobby(first, public=True)
    assert [room["room"] for room in second.get_json("/api/rooms")["rooms"]] == [ada.room]
    assert ada.id in releases[1].run("room", ada.room, "--json", *redis_flags)
    releases[1].run("drain", releases[0].name, *redis_flags)
    assert await asyncio.to_thread(first.process.wait, PATIENCE) == 0
    await (await players.resume(second, ada)).do("startGame")


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
async def test_the_old_release_never_claims_a_game_under_newer_rules(
    start, redis_flags, old, new, stored, players, signal
):
    owner, relay = start(redis_flags, new, old)
    games = [await start_game(players, mode, owner, relay) for mode in ("run", "versus", "coop")]
    for seated in games:
        seated[0] = await players.resume(relay, seated[0])
        await play_on(*seated)
    rooms = [seated[0].room for seated in games]
    before = [(stored(room, "epoch"), stored(room, "version")) for room in rooms]
    await stop(owner, signal)

    async def refusal(player):
        while "newer Antehall" not in (reply := await player.ask("sync")).get("message", ""):
            assert reply["type"] == "error"
        return reply["code"]

    assert {await refusal(seated[0]) for seated in games} == {"UNAVAILABLE"}
    assert [(stored(room, "epoch"), stored(room, "version")) for room in rooms] == before
    assert {(stored(room, "format"), stored(room, "ruleset")) for room in rooms} == {
        ("2", "base@2")
    }

    (owner,) = start(redis_flags, new)
    for seated in games:
        seated[0] = await players.resume(owner, seated[0])  # That makes the new node claim it.
        await seated[-1].do("sync")
        await play_on(*seated)
        await finish(*seated)
        assert stored(seated[0].room, "owner") == "new"
        new.verify(owner, seated[0].room)
