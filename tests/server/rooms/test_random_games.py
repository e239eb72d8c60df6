import random

import pytest

from tests.support.players import in_step


@pytest.mark.parametrize("seed", range(6))
async def test_for_each_viewer_and_version_the_patches_equal_a_snapshot(server, players, seed):
    chance = random.Random(seed)
    options = {"seats": 4, "handSize": chance.randint(5, 16), "seed": str(seed), "targetScore": 200}
    seated = await players.lobby(*[server] * chance.randint(2, 4), **options)
    watcher = await players.spectator(server, seated[0].room, binary=True)
    while watcher.view["gameStatus"] != "finished":
        index = chance.randrange(len(seated))
        player, roll = seated[index], chance.random()
        if roll < 0.1:
            seated[index] = await players.resume(server, player)
        elif roll < 0.15:
            await player.do("leaveRoom")
            await player.do("joinRoom", room=watcher.room)
        elif not player.hand:
            await player.ask(chance.choice(["startGame", "addEntropy"]), entropy=str(roll))
        else:
            cards = chance.sample(player.hand, chance.randint(1, min(5, len(player.hand))))
            action = chance.choice(["play", "discard"])
            await player.ask("selectCards", action=action, selectedCards=cards)
        await in_step(watcher, *seated)
        for viewer in (watcher, *seated):
            await viewer.assert_in_sync()
