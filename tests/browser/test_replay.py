"""The replay viewer at /g/ID."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitors import SMALL_PHONE, address, card_name
from tests.support.players import in_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

EASY = {"targetMultiplier": 0.001, "startingMoney": 50, "seed": "replay"}


async def test_a_run_is_played_back_stepped_through_and_linked_to(server, players, visitors):
    (ada,) = await players.game(server, mode="run", finalAnte=2, **EASY)
    hands = []
    while ada.view["gameStatus"] != "finished":
        await ada.do("selectBlind")
        hands.append([card_name(code) for code in ada.hand])
        await ada.play(5)
        await ada.ask("leaveShop")
    visitor = await visitors.take_over(server, ada)
    page, caption = visitor.page, visitor.page.locator(".replay-caption")
    await visitor.settled()
    await page.get_by_role("link", name="Watch").click()
    await expect(caption).to_have_text("0 of 17 The game begins")
    await visitor.sees("Verified")

    await page.keyboard.press("ArrowRight")
    await expect(caption).to_have_text("1 of 17 Ada selects the blind")
    assert await visitor.hand() == hands[0]
    await expect(page.locator(".hand [aria-pressed=true]")).to_have_count(5)
    await visitor.check_screen()
    await visitor.button("Ante 2").click()
    await expect(caption).to_contain_text("8 of 17")
    await page.wait_for_url("**?seat=0&move=8")
    await page.reload()
    await expect(caption).to_contain_text("8 of 17")
    await page.get_by_label("Timeline").fill("15")
    await visitor.button("Play").click()
    await expect(caption).to_have_text("17 of 17 Ada plays a hand")
    await expect(visitor.button("Pause")).to_have_count(0)


@pytest.mark.slow
async def test_any_seat_can_be_watched_on_a_phone_in_chinese(server, players, visitors):
    ada, bo = await players.game(server, server, plays=1)
    hand = bo.hand
    await ada.play()
    await bo.play()
    await in_step(ada, bo)
    link = address(server, f"/g/{ada.view['gameId']}")
    visitor = await visitors.open(link, SMALL_PHONE, locale="zh-CN")
    await visitor.page.get_by_label("从谁的座位观看").select_option("1")
    for place, code in enumerate(hand):
        await expect(visitor.cards.nth(place)).to_have_attribute("data-id", code)
    await visitor.check_screen()
    await expect(visitor.page.get_by_role("link", name="Ada")).to_have_attribute(
        "href", re.compile(f"/p/{ada.id}$")
    )
    await visitor.page.keyboard.press("v")
    await expect(visitor.dialog.locator(".is-drawn")).to_have_count(len(hand))
    await visitor.page.goto(address(server, "/g/unknown"))
    await visitor.sees("没有这局游戏")
