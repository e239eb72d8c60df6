"""Links, Back, rematches and deals: every way in leads somewhere."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitors import address
from tests.support.players import ENDLESS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_links_and_codes_find_the_room_as_people_write_them(server, visitors, players):
    (host,) = await players.lobby(server)
    code = host.room
    ada = await visitors.open(address(server, f"/r/{code}."))
    await ada.sees("You are invited")
    await ada.page.goto(address(server, f"/R/{code.lower()}"))
    await ada.sees("You are invited")

    typed = ["#K7QX2M", "k7q x2m", "(http://a.test/r/k7qx2m).", "/r/K7QX2M%E3%80%82", "/r/K7QX2M%"]
    typed += ["\uff2b7QX2M", "please join a.test/R/K7QX2M?from=chat&x=1 thanks", "/r/K7QX2M/"]
    find = "all => import('/static/lib/room-code.js').then((it) => all.map(it.findRoomCode))"
    assert await ada.page.evaluate(find, typed) == ["K7QX2M"] * len(typed)

    await ada.page.goto(address(server, "/r/222222"))
    await expect(ada.page.get_by_role("heading")).to_have_text("Room not found")
    for path in ("/r/", "/x"):
        await ada.page.goto(address(server, path))
        await ada.sees("There is no page at this address")
    await ada.check_screen()
    await ada.page.get_by_label("Room code").fill(f"#{code}")
    await ada.press("Go")
    await expect(ada.page).to_have_url(address(server, f"/r/{code}"))


async def test_a_link_to_a_started_or_finished_game_invites_nobody(server, visitors, players):
    (ada,) = await players.game(server, mode="run")
    stranger = await visitors.open(address(server, f"/r/{ada.room}"))
    await stranger.sees("is lost with that browser's site data")
    await expect(stranger.button("Join")).to_be_hidden()
    await ada.do("resign")
    await stranger.page.reload()
    await expect(stranger.page.get_by_role("heading")).to_have_text("This game is over")
    await stranger.press("See the results")
    await expect(stranger.dialog).to_contain_text("Resigned")


async def test_back_closes_a_dialog_first_and_needs_no_server(start_server, visitors):
    server = start_server()
    ada = await visitors.open(address(server))
    await ada.press("Start a solo run")
    await ada.press("Deck")
    await ada.page.go_back()
    await expect(ada.dialog).to_be_hidden()
    await expect(ada.button("Select")).to_be_visible()

    # A dialog that was closed by hand leaves no step behind for Back to be spent on.
    await ada.press("Deck")
    await ada.press("Close")
    server.kill()
    await ada.page.evaluate("history.back()")
    await expect(ada.button("Continue")).to_be_visible()
    await ada.page.go_forward()
    await ada.sees("Finding your seat")
    server.start()
    await expect(ada.button("Select")).to_be_visible()


async def test_a_cleared_name_joins_as_a_guest(server, visitors):
    ada = await visitors.open(address(server))
    await ada.create_room("Ada")
    await ada.press("Leave")
    await ada.create_room("")
    await expect(ada.page.locator(".seat .name")).to_have_text(re.compile(r"^Guest \w{4}$"))


@pytest.mark.slow
async def test_a_rematch_is_followed_as_it_really_stands(server, visitors, players):
    first, second = await players.game(server, server, seats=2, public=True, **ENDLESS)
    ada, bo = await visitors.take_over(server, first), await visitors.take_over(server, second)
    watcher = await visitors.open(address(server, f"/r/{first.room}"))
    await watcher.press("Watch")
    for visitor in (ada, bo):
        for step in ("Menu", "Resign", "Resign"):
            await visitor.press(step)

    await ada.press("Rematch")
    await ada.sees("1 seat kept for the last game's players")
    await expect(ada.page.get_by_text("free seat")).to_be_hidden()
    await bo.sees("A rematch is waiting for you.")
    await watcher.press("Watch the rematch")
    await expect(watcher.page).to_have_url(ada.page.url)
    await watcher.page.get_by_role("link", name="Antehall").click()
    listed = watcher.page.locator(f"[data-room='{ada.view['room']}']")
    await expect(listed.get_by_role("button")).to_have_text("Watch")

    await ada.press("Start game")
    await bo.sees("The rematch has started.")
    await expect(bo.button("Rematch")).to_be_hidden()


async def test_a_rematch_that_was_left_waits_for_nobody(server, visitors, players):
    ada, seated = await players.game(server, server, **ENDLESS)
    for player in (ada, seated):
        await player.do("resign")
    await ada.do("rematch")
    await ada.do("leaveRoom")
    bo = await visitors.take_over(server, seated)
    await bo.sees("A rematch was asked for, but nobody is there now.")


@pytest.mark.slow
async def test_the_deal_code_deals_a_game_again_and_a_new_game_does_not(server, visitors):
    async def first_hand_then_resign():
        await ada.press("Select")
        hand = await ada.hand()
        for step in ("Menu", "Resign", "Resign"):
            await ada.press(step)
        return hand, ada.view["dealCode"]

    ada = await visitors.open(address(server))
    await ada.press("Start a solo run")
    first = await first_hand_then_resign()
    await ada.dialog.get_by_text("Play or share this deal").click()
    code = await ada.page.get_by_label("Deal code").input_value()
    await ada.check_screen()
    await ada.press("Front page")
    await ada.create_room("Ada", "Solo run", seed=f"{code} ")
    assert await first_hand_then_resign() == first
    await ada.press("Same deal again")
    assert await first_hand_then_resign() == first
    await ada.press("New game")
    assert not {"seed", "dealCode"} & set(ada.view["options"])
