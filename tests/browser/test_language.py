"""Choosing a language, and what a Chinese player reads."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.setups import shopper
from tests.browser.visitors import SMALL_PHONE, address

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_chinese_is_chosen_on_the_front_page_and_kept(server, visitors):
    mei = await visitors.open(address(server), SMALL_PHONE)
    await mei.button("中文").click()
    await mei.press("创建房间")
    await mei.dialog.get_by_role("radio", name="对战").check()
    await mei.press("创建")
    await mei.press("困难电脑")
    await mei.sees("困难电脑 1")
    await mei.sees(re.compile("^游客 [0-9A-Z]{4}$"))

    again = await visitors.open_tab(mei.page.context, address(server, "/leaderboard"))
    await expect(again.page.locator("html")).to_have_attribute("lang", "zh-Hans")


async def test_the_menu_changes_the_language_in_a_game(server, visitors, players):
    seated = await shopper(server, players, startingMoney=0, start={"jokers": ["blueprint"]})
    mei = await visitors.take_over(server, seated)
    await mei.press("Menu")
    await mei.dialog.get_by_role("radio", name="中文").click()
    await expect(mei.page.locator("[aria-label*='照图施工']").first).to_be_visible()
    voucher = mei.page.locator("[data-kind=voucher]").get_by_role("button").last
    await expect(voucher).to_be_disabled()
    await voucher.focus()
    await expect(mei.tooltip).to_contain_text("这需要 $10，而你只能花 $")
    await mei.press("菜单")
    await mei.check_screen()
