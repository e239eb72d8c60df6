"""Accounts, mutes and announcements, as a player reaches them."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.accounts import PASSWORD, new_username
from tests.support.players import ENDLESS
from tests.support.processes import antehall

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def open_account(visitor):
    await visitor.press("Menu")
    await visitor.dialog.get_by_role("button", name="Account").click()


async def test_a_guest_signs_up_in_a_game_and_goes_on_with_it_on_a_phone(server, visitors, players):
    (guest,), username = await players.game(server, **ENDLESS), new_username()
    earlier = guest.room
    await guest.do("createRoom", mode="classic", options=ENDLESS)
    await guest.do("startGame")
    ada = await visitors.take_over(server, guest)
    await open_account(ada)
    await ada.press("Sign up")
    await ada.page.get_by_label("Username").fill(username)
    await ada.page.get_by_label("Password").fill("short")
    await ada.press("Sign up")
    await ada.sees("A password has 8")
    await ada.page.get_by_label("Password").fill(PASSWORD)
    await ada.press("Sign up")
    await expect(ada.page.get_by_label("Your recovery code")).not_to_be_empty()
    await ada.press("I have saved it")
    await ada.move("Play")
    assert (ada.you["playerId"], ada.me["username"]) == (guest.id, username)

    await open_account(ada)
    await ada.press("Play on another device")
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_visible()
    link = await ada.page.get_by_label("Link for your other device").input_value()
    phone = await visitors.open(link, PHONE, locale="zh-CN")
    await expect(phone.dialog).to_contain_text("关联码")
    await phone.check_screen()
    await phone.press("登录")
    for room in (earlier, guest.room):
        await expect(phone.page.locator(f"[data-room='{room}']")).to_be_visible()
    await phone.press("账号")
    async with phone.page.expect_download() as started:
        await phone.press("下载我的数据")
    assert json.loads((await (await started.value).path()).read_text())["username"] == username
    await phone.press("退出登录")

    await phone.press("注册或登录")
    await phone.press("登录")
    await phone.page.get_by_label("用户名").fill(username.upper())
    await phone.page.get_by_label("密码", exact=True).fill(PASSWORD)
    await phone.press("登录")
    await phone.press("账号")
    await phone.press("删除我的数据")
    await phone.page.get_by_label("密码", exact=True).fill(PASSWORD)
    await phone.press("永久删除")
    await expect(phone.button("注册或登录")).to_be_visible()
    await ada.sees("The server no longer knows you")


@pytest.mark.slow
async def test_a_host_tells_twins_apart_mutes_them_and_is_banned(start_server, visitors, players):
    server = start_server("--no-rate-limits")
    (host,) = await players.lobby(server, seats=3)
    ada = await visitors.take_over(server, host, PHONE)
    bo, twin = [await players.guest(server, name) for name in ("Bo", "BO")]
    for player in (bo, twin):
        await player.do("joinRoom", room=host.room)
    await expect(ada.page.locator(".seat").last).to_contain_text(f"BO #{twin.id[-4:].upper()}")
    await ada.settled()
    await ada.press("Host without playing")

    await twin.do("chat", text="Noise")
    await ada.sees("Noise")
    await ada.page.get_by_text("Mute somebody").click()
    await ada.settled()
    await ada.button("Hide for me").last.click()
    await bo.do("chat", text="Hello")
    await ada.sees("Hello")
    await expect(ada.page.get_by_text("Noise")).to_have_count(0)
    await ada.button("Mute for all").last.click()
    await ada.sees("Muted")
    assert await twin.refusal("chat", text="More noise") == "MUTED"

    assert antehall("announce", "<b>Restart</b> soon", cwd=server.directory).returncode == 0
    await ada.sees("<b>Restart</b> soon")
    await ada.check_screen()
    await ada.press("Dismiss")
    await ada.press("Start game")
    await bo.until(lambda: bo.view["gameStatus"] == "playing")
    assert antehall("ban", host.id, "--reason", "Rude", cwd=server.directory).returncode == 0
    await ada.sees("You are banned from this server: Rude")
