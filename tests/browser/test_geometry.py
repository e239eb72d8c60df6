"""Every screen of a room fits every size, in both languages, when it is as full as it gets."""

import pytest
from playwright.async_api import expect

from tests.browser.browsers import SECURE_HOST
from tests.browser.geometry import NAMES, call
from tests.browser.visitors import PHONE, address
from tests.support.players import in_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

JOKERS = [
    {"id": "turtle_bean", "value": 8},  # With it, the hand has 16 cards.
    *("blueprint", "baron", "ride_the_bus", "green_joker", "supernova", "fibonacci"),
    *("golden_joker", "rocket", "cloud_9", "constellation", "hologram"),
]
FULL = {
    "jokers": JOKERS,
    "consumables": ["the_chariot", "jupiter"],
    "vouchers": ["overstock", "overstock_plus", "telescope"],
    "money": 12_345,
}
UNHURRIED = {"moveSeconds": 600, "seed": "geometry"}
GOLD = "dialog .dialog-body > .buttons .gold"
CONFIRM = "dialog .red"
PLAY = "[aria-keyshortcuts=P]"
NEXT = "[aria-keyshortcuts=N]"


async def full_room(server, players, mode="versus", seats=8, **options):
    seated = [await players.guest(server, name) for name in NAMES[-seats:]]
    await seated[0].do("createRoom", mode=mode, options={"seats": seats} | UNHURRIED | options)
    for player in seated[1:]:
        await player.do("joinRoom", room=seated[0].room)
    await in_step(*seated)
    return seated


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_a_full_table(server, visitors, players, screens):
    start = FULL | {"tags": ["charm_tag", "investment_tag"], "blind": "big"}
    options = {"start": start, "firstDuelAnte": 1, "targetMultiplier": 0.001, "lives": 16}
    host, *others = await full_room(server, players, catchUpSeconds=0, **options)
    newcomer = {"speed": 0}
    ada = await visitors.take_over(server, host, PHONE, settings=newcomer, locale=screens.language)
    await screens.check(ada, "lobby", ".lobby .gold")
    await call(ada, "session", "sendAction", "startGame")
    await screens.check(ada, "pack", ".pack-head .button")
    await call(ada, "moves", "makeMove", "skipPack")
    await screens.check(ada, "blinds", NEXT)
    await call(ada, "moves", "makeMove", "selectBlind")
    await expect(ada.cards).to_have_count(16)
    await expect(ada.page.locator(".jokers .tile")).to_have_count(12)
    await screens.check(ada, "first-round", PLAY)
    await ada.page.locator(".tutorial .button").click()
    for name in ("deck", "hands", "chat"):
        await screens.check_dialog(ada, name)

    async def play():
        for card in ada.you["hand"][:5]:
            await call(ada, "hand", "toggleCard", card)
        await call(ada, "hand", "playSelection", "play")

    await play()
    await screens.check(ada, "shop", NEXT)
    await call(ada, "moves", "makeMove", "leaveShop")
    await screens.check(ada, "before-the-duel", NEXT)
    for player in others:
        for command in ("skipPack", "selectBlind"):
            await player.do(command)
        await player.play(5)
        for command in ("leaveShop", "selectBlind"):
            await player.do(command)
    await call(ada, "moves", "makeMove", "selectBlind")
    for player in others:
        await player.until(lambda player=player: "selectCards" in player.you["legal"])
        await player.play(5)
    await play()
    await screens.check(ada, "duel", PLAY)

    bo = await visitors.open(address(server, f"/r/{host.room}"), PHONE, locale=screens.language)
    await screens.check(bo, "invitation", ".arched .gold")
    await bo.page.locator(".arched .gold").click()
    await expect(bo.page.locator(".player-panel")).to_have_count(8)
    await screens.check(bo, "watching")

    for player in others:
        await player.do("resign")
    await screens.check(ada, "results", GOLD)
    await bo.page.goto(address(server, f"/g/{ada.view['gameId']}?seat=0&move=4"))
    await screens.check(bo, "replay", ".replay-controls " + PLAY)
    await ada.page.goto(address(server, f"/p/{host.id}"))
    await screens.check(ada, "profile", "main .buttons .button, main a.button")


@pytest.mark.slow
async def test_a_guest_in_a_team(server, visitors, players, screens):
    options = {"start": FULL | {"blind": "boss"}, "targetMultiplier": 100}
    host, *others, guest = await full_room(server, players, "coop", 4, **options)
    ada = await visitors.take_over(server, guest, PHONE, host=SECURE_HOST, locale=screens.language)
    for player in others:
        await player.do("chat", text="长" * 200)
    await screens.check(ada, "guest-lobby", ".lobby > .buttons .button")
    await screens.check_dialog(ada, "houseRules")
    await host.do("startGame")
    await expect(ada.page.locator(NEXT)).to_be_visible()
    await call(ada, "moves", "makeMove", "selectBlind")
    await screens.check(ada, "team-ready")
    for player in (host, *others):
        await player.do("selectBlind")
    await screens.check(ada, "team-round", PLAY)
    await ada.page.locator(".consumables .tile").first.focus()
    await expect(ada.tooltip).to_be_visible()
    await screens.check(ada, "tooltip")
    await ada.page.locator(".consumables .tile").first.click()
    await screens.check(ada, "consumable", ".inspector .gold")
    await ada.page.locator(".jokers .tile").nth(1).press("Enter")
    await screens.check(ada, "joker", ".inspector .buttons .button")
    await screens.check_dialog(ada, "menu")
    await screens.check_dialog(ada, "stepAway", CONFIRM)

    await visitors.open_tab(ada.page.context, ada.page.url)
    await screens.check(ada, "other-tab", ".arched .gold")


async def test_a_classic_round(server, visitors, players, screens):
    options = {"handSize": 16, "plays": 1, "targetScore": 10**9}
    host, *others = await full_room(server, players, "classic", **options)
    ada = await visitors.take_over(server, host, PHONE, locale=screens.language)
    await call(ada, "dialog", "openDialog", "kick", others[-2].id)
    await screens.check(ada, "kick", CONFIRM)
    await call(ada, "session", "sendAction", "startGame")
    await screens.check(ada, "classic", PLAY)
    await call(ada, "hand", "toggleCard", ada.you["hand"][0])
    await call(ada, "hand", "playSelection", "play")
    await screens.check(ada, "out-of-hands")
