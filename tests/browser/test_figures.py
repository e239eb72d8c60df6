"""The figures that the page shows are those that count."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.setups import EASY, facing, in_a_round, reach_the_boss, shopper
from tests.browser.visitors import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_receipt_has_the_rent_and_adds_up(server, visitors, players):
    seated = await shopper(server, players, stake="gold_stake")
    while not (rented := [item for item in seated.you["shop"] if item.get("rental")]):
        await seated.do("reroll")
    await seated.do("buy", item=rented[0]["item"])
    await seated.do("leaveShop")
    await seated.do("selectBlind")
    ada = await visitors.take_over(server, seated, SMALL_PHONE)
    before = ada.you["money"]
    await ada.move()
    lines = ada.page.locator(".receipt div")
    await expect(lines.first).to_have_text(re.compile(r"^Rent: [A-Z].*\u2212\$3$"))
    await expect(lines.last).to_have_text(f"Earned${ada.you['money'] - before}")
    await ada.check_screen()


@pytest.mark.slow
async def test_what_a_boss_blocks_or_debuffs_promises_no_score(server, visitors, players):
    async def against(boss):
        seated = await facing(server, players, boss)
        await seated.do("leaveShop")
        await seated.do("selectBlind")
        return await visitors.take_over(server, seated)

    ada = await against("the_psychic")
    for place in range(2):
        await ada.cards.nth(place).click()
    await ada.sees("The boss blocks this")
    await expect(ada.page.locator(".factor b")).to_have_text(["0", "0"])

    ada = await against("the_head")
    await ada.page.get_by_role("button", name="Debuffed").first.hover()
    await expect(ada.tooltip).to_contain_text("It scores nothing")
    await expect(ada.tooltip).not_to_contain_text("Chips")


async def test_a_stone_card_is_sorted_last_and_shows_no_suit(server, visitors, players):
    seated = await in_a_round(server, players, "the_tower")
    tower = seated.you["consumables"][0]["item"]
    await seated.do("use", item=tower, selectedCards=seated.hand[:1])
    held_back = asyncio.Queue()
    ada = await visitors.take_over(
        server, seated, prepare=lambda context: context.route("**/api/catalog", held_back.put)
    )
    await ada.hand()
    await (await held_back.get()).continue_()  # The catalog comes after the hand.
    await expect(ada.cards.last).to_have_accessible_name("Stone Card")
    await ada.press("Suit")
    assert (await ada.hand())[-1] == "Stone Card"
    await ada.press("Deck")
    await expect(ada.dialog.get_by_role("group", name="No suit").get_by_role("img")).to_have_count(
        1
    )


async def test_a_duel_of_three_measures_the_distance_to_the_lower_half(server, visitors, players):
    rules = EASY | {"firstDuelAnte": 1, "moveSeconds": 0, "seats": 3}
    seated = await players.game(server, server, server, mode="versus", **rules)
    for player in seated:
        await reach_the_boss(player)
    for player in seated:
        await player.do("selectBlind")
    for hands, player in enumerate(seated, start=1):
        await player.until(lambda player=player: player.hand)
        for _ in range(hands):
            await player.play()
    low, middle, _ = (player.me["totalScore"] for player in seated)
    await (await visitors.take_over(server, seated[1])).sees(f"You are safe by {middle - low}")
    last = await visitors.take_over(server, seated[0], SMALL_PHONE)
    await last.sees(f"You are {middle - low} short of safety")


async def test_a_tag_s_notice_waits_for_that_of_a_lost_life(server, visitors, players):
    rules = EASY | {"seed": "s3", "firstDuelAnte": 1, "moveSeconds": 0}
    winner, seated = await players.game(server, server, mode="versus", **rules)
    for player in (winner, seated):
        await player.do("selectBlind")
        await player.play()
        for command in ("leaveShop", "skipBlind", "selectBlind"):
            await player.do(command)
    while seated.me["playsLeft"]:
        await seated.do("selectCards", action="play", selectedCards=seated.hand[-1:])
    bo = await visitors.take_over(server, seated)
    await bo.freeze_time()
    while winner.me["phase"] != "shop":
        await winner.play(5)
    await expect(bo.page.locator(".duel-board")).to_contain_text("You lost the duel, and a life.")
    await bo.page.clock.run_for(4000)
    await bo.sees("took effect.")
