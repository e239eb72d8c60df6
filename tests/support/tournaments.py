"""Tournaments on a real node, driven through their routes."""

import asyncio
from types import SimpleNamespace

from tests.support.accounts import call
from tests.support.players import ENDLESS
from tests.support.processes import PATIENCE


async def open_cup(server, players, count, **chosen):
    """A tournament that `count` guests have entered."""
    organiser = await players.guest(server, "Org")
    body = {"name": "Cup", "mode": "classic", "system": "swiss", "options": ENDLESS, **chosen}
    status, made = await call(server, "POST", "tournaments", organiser.token, **body)
    assert status == 201, made
    route = f"tournaments/{made['tournamentId']}"
    cup = SimpleNamespace(id=made["tournamentId"], route=route, organiser=organiser, by_id={})

    async def ask(method, path="", sender=organiser, **body):
        status, answer = await call(server, method, route + path, sender.token, **body)
        assert status == 200, answer
        return answer

    async def until(condition):
        async with asyncio.timeout(PATIENCE):
            view = await ask("GET")
            while not condition(view):
                view = await ask("GET", f"?after={view['version']}")
        return view

    async def enter(name):
        guest = await players.guest(server, name)
        cup.by_id[guest.id] = guest
        await ask("POST", "/players", guest)
        return guest

    async def seat(table):
        seated = [cup.by_id[player] for player in table["players"]]
        for player in seated:
            await player.do("joinRoom", room=table["room"])
        for player in seated:
            await player.until(lambda player=player: player.view["gameStatus"] == "playing")
        return seated

    cup.ask, cup.until, cup.enter, cup.seat = ask, until, enter, seat
    for number in range(count):
        await enter(f"Player {number}")
    return cup
