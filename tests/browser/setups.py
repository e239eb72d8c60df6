"""Brings a game to where a test needs it, through the protocol and without a browser."""

EASY = {"seed": "browser", "targetMultiplier": 0.001, "startingMoney": 100_000}


async def shopper(server, players, **options):
    (ada,) = await players.game(server, mode="run", **EASY | options)
    await ada.do("selectBlind")
    await ada.play(5)
    return ada


async def buy(player, *keys):
    """Rerolls until each of these is on sale."""
    for key in keys:
        while not (found := [item for item in player.you["shop"] if item["key"] == key]):
            await player.do("reroll")
        await player.do("buy", item=found[0]["item"])


async def facing(server, players, boss):
    """A run at the boss of ante 2, from the first seed that has this one there."""
    for seed in range(200):
        ada = await shopper(server, players, seed=str(seed))
        while not ada.me["gameOver"] and (ada.me["ante"], ada.me["blind"]) != (2, "boss"):
            await ada.do("leaveShop")
            await ada.do("selectBlind")
            while "selectCards" in ada.you["legal"]:
                await ada.play(5)
        if ada.you["blinds"]["boss"]["key"] == boss:
            return ada
    raise AssertionError(f"No seed has {boss} in ante 2")


async def in_a_round(server, players, *bought, **options):
    ada = await shopper(server, players, **options)
    await buy(ada, *bought)
    await ada.do("leaveShop")
    await ada.do("selectBlind")
    return ada


async def reach_the_boss(player):
    for _ in ("small", "big"):
        await player.do("selectBlind")
        await player.play()
        await player.do("leaveShop")
