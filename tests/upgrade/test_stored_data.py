"""What the first release left on disk opens today."""

import pytest

from tests.upgrade.releases import OPTIONS, assert_same_game, finish, play_on, start_game


@pytest.mark.parametrize("way", ["folder", "folder after a crash", "export", "export to Redis"])
async def test_games_of_the_first_release_play_on(
    start, tmp_path, redis_flags, old, new, players, way
):
    flags = ["--data-dir", tmp_path / "old"]
    (node,) = start(flags, old)
    games = [await start_game(players, mode, node, node) for mode in OPTIONS]
    ended = await start_game(players, "versus", node, node)
    for seated in (*games, ended):
        await play_on(*seated)
    await finish(*ended)
    replay = node.get_json(f"/api/rooms/{ended[0].room}/replay")
    (host,) = await players.lobby(node, mode="run", **OPTIONS["run"])
    node.kill() if "crash" in way else node.terminate()

    if way.startswith("export"):
        old.run("export", "--all", "-o", tmp_path / "all.jsonl", *flags)
        flags = redis_flags if "Redis" in way else ["--data-dir", tmp_path / "new"]
        new.run("import", tmp_path / "all.jsonl", *flags)
    (node,) = start(flags, new)

    today = node.get_json(f"/api/rooms/{ended[0].room}/replay")
    assert today["commands"][: len(replay["commands"])] == replay["commands"]
    assert today["players"] == replay["players"]
    old.verify(node, ended[0].room)
    host = await players.resume(node, host)
    await host.do("startGame")
    for before in (*games, [host]):
        seated = [await players.resume(node, player) for player in before]
        for player, earlier in zip(seated, before, strict=True):
            assert_same_game(player.you, earlier.you)
        await play_on(*seated, turns=8)
        await finish(*seated)
        old.verify(node, seated[0].room)
        new.verify(node, seated[0].room)
