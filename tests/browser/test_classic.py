import pytest
from playwright.async_api import expect

from tests.browser.visitors import PHONE, address, card_name

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.also_in_firefox
async def test_two_friends_play_a_round_through_a_crash(start_server, store_flags, visitors):
    server = start_server(*store_flags)
    ada = await visitors.open(address(server))
    await ada.create_room("Ada", plays=2, targetScore=100_000, moveSeconds=0)
    bo = await visitors.open(await ada.page.get_by_label("Invitation link").input_value(), PHONE)
    await bo.join("Bo")
    await expect(ada.page.locator(".seat .name")).to_have_text(["Ada", "Bo"])
    await ada.press("Start game")
    assert await ada.hand() == [card_name(code) for code in ada.you["hand"]]

    await ada.move("Play", 5)
    await expect(bo.standing("Ada").locator(".points b")).to_have_text(f"{ada.me['totalScore']:,}")
    await bo.move("Discard", 2)
    hands = await ada.hand(), await bo.hand()

    server.kill()
    await ada.sees("Reconnecting")
    await bo.tap(bo.cards.first)
    await bo.tap(bo.button("Play"))
    assert await bo.hand() == hands[1]
    server.start()

    await expect(ada.standing("Bo")).to_contain_text("1 hand left")
    await expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
    assert await ada.hand() == hands[0]
    await ada.move()
    await bo.settled()
    assert (bo.me["playsLeft"], bo.me["discardsLeft"]) == (1, 2)
    await bo.move()

    for visitor in (ada, bo):
        await expect(visitor.dialog).to_contain_text("The seed matches")
        ranked = [visitor.view["players"][player] for player in visitor.view["ranking"]]
        await expect(visitor.dialog.locator(".name")).to_have_text([p["name"] for p in ranked])
        scores = [f"{player['totalScore']:,}" for player in ranked]
        await expect(visitor.dialog.locator(".final")).to_have_text(scores)
