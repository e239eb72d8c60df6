import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.setups import shopper
from tests.browser.visitors import PHONE
from tests.support.processes import Server

EXAMPLE = Path(__file__).parents[2] / "docs/examples/night"

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_mods_joker_has_its_picture_and_its_chinese_name(server, visitors, players):
    player = await shopper(server, players, mods=["rivals"], start={"jokers": ["pacifist"]})
    ada = await visitors.take_over(server, player, PHONE, locale="zh-CN")
    picture = ada.page.locator("img[src*='/pacifist?']")
    await expect(picture).to_be_visible()
    await picture.evaluate("image => image.decode()")
    await expect(ada.page.locator("[aria-label*='和平主义者']").first).to_be_visible()


async def test_a_mods_deck_has_its_picture_and_each_text_its_language(visitors, players, tmp_path):
    (info := tmp_path / "night-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: night\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[antehall.mods]\nnight=antehall_night:mod\n")
    path = os.pathsep.join(map(str, [tmp_path, EXAMPLE]))
    with Server(tmp_path, env={"PYTHONPATH": path}) as server:
        player = await shopper(server, players, mods=["night"], deck="night_deck")
        ada = await visitors.take_over(server, player, PHONE, locale="zh-CN")
        await ada.press("牌组")
        await expect(ada.page.locator("img[src*='/night_deck?']")).to_be_visible()
        texts = ada.page.locator("dialog .details [lang=zh-Hans]")
        await expect(texts).to_contain_text(["开局拥有夜班", "基本规则"])
        await ada.page.close()
