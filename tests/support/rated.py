"""Accounts that meet in a quick match."""

from tests.support.accounts import call, sign_up
from tests.support.players import eventually


async def account(server, players, username=None):
    made = await sign_up(server, await players.guest(server), username)
    return await players.guest(server, token=made["token"])


async def matched(*pair, status="playing"):
    last = [player.view and player.room for player in pair]
    for player in pair:
        await player.do("quickMatch", mode="versus")
    for player, room in zip(pair, last, strict=True):
        await eventually(lambda p=player, r=room: p.view and p.room != r)
        await eventually(lambda p=player: len(p.view["players"]) == 2)
        await eventually(lambda p=player: p.view["gameStatus"] == status)


async def recorded(server, player):
    """Their game, once it is over and in the records."""
    await player.until(lambda: "gameId" in player.view)
    while (answer := await call(server, "GET", f"games/{player.view['gameId']}"))[0] == 404:
        pass
    return answer[1]
