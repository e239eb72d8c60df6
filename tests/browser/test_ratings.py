import re

import pytest
from playwright.async_api import expect

from antehall_server.records import accounts, ratings
from antehall_server.records.database import Records
from antehall_server.records.engines import parse_database_url
from tests.browser.visitors import PHONE, address
from tests.support.rated import account

pytestmark = pytest.mark.asyncio(loop_scope="session")


def settle(database_url, username):
    """Leaves the account one game short of the leaderboard."""
    engine = Records(parse_database_url(database_url)).engine
    with engine.begin() as connection:
        player_id = accounts.account_named(connection, username).player_id
        row = (player_id, "versus", 1500, 70, 4, True)
        connection.execute(ratings.ratings.insert().values(row))
    engine.dispose()


async def test_a_rated_game_leads_to_the_profile_and_the_leaderboard(
    start_server, tmp_path, visitors, players
):
    database_url = f"sqlite:///{tmp_path}/records.db"
    server = start_server("--database-url", database_url)
    player, bo = await account(server, players, "Ada"), await account(server, players, "Bobbie")
    settle(database_url, "Ada")
    saved = {"token": player.token, "player": player.id}
    ada = await visitors.open(address(server), PHONE, saved=saved)
    page = ada.page
    await page.get_by_role("link", name="Leaderboard").click()
    await ada.sees("Nobody is on the leaderboard yet")
    await page.go_back()

    await ada.press("Versus")
    await bo.do("quickMatch", mode="versus")
    await expect(ada.standing("Bobbie")).to_contain_text("New")
    await bo.until(lambda: bo.view and bo.view["gameStatus"] == "playing")
    await bo.do("selectBlind")
    await bo.do("resign")
    await expect(ada.dialog.locator(".rating").first).to_have_text("1502+2")
    await ada.check_screen()
    link = ada.dialog.get_by_role("link", name="Bobbie")
    await expect(link).to_have_attribute("href", address(server, f"/p/{bo.id}"))

    await page.goto(address(server, "/leaderboard"))
    await expect(page.get_by_role("row")).to_have_text([re.compile("Rating"), "1AdaYou15025"])
    await ada.check_screen()
    await page.get_by_role("link", name="Ada").click()
    await expect(page.get_by_role("img", name="from 1500 to 1502")).to_be_visible()
    game = page.get_by_role("link", name=re.compile("Won.*Bobbie"))
    own_seat = f"/g/{bo.view['gameId']}?seat={1 - bo.me['seat']}"
    await expect(game).to_have_attribute("href", address(server, own_seat))
    await ada.check_screen()

    reader = await visitors.open(address(server, f"/p/{bo.id}"), locale="zh-CN")
    await reader.sees("定级中")
    await reader.page.goto(address(server, "/p/nobody"))
    await reader.sees("没有这个玩家")
