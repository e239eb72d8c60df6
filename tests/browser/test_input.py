"""Input that was meant for one thing never does another, and typed text is never lost."""

import pytest
from playwright.async_api import expect

from tests.browser.setups import EASY, buy, in_a_round, shopper
from tests.browser.visitors import PHONE, SMALL_PHONE, address, centre
from tests.support.players import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_tap_outside_a_dialog_only_closes_it(server, visitors, players):
    ada = await visitors.take_over(server, await in_a_round(server, players), PHONE)
    await ada.cards.first.tap()
    await ada.freeze_time()
    for covered in ("Play", "Discard"):
        spot = await centre(ada.button(covered))
        await ada.button("Deck").tap()
        await expect(ada.dialog).to_be_visible()
        await ada.page.touchscreen.tap(*spot)
        await expect(ada.dialog).to_be_hidden()
        await expect(ada.button(covered)).to_have_attribute("data-locked", "")
        await ada.page.clock.run_for(700)
        await ada.page.touchscreen.tap(*spot)
    await ada.round_trip()
    assert ada.commands() == []


async def test_a_second_click_or_key_does_not_hit_what_the_first_brought_up(
    server, visitors, players
):
    ada = await visitors.take_over(server, await in_a_round(server, players))
    await ada.cards.first.click()
    spot = await centre(ada.button("Play"))
    await ada.freeze_time()
    await ada.press("Play")
    under = "([x, y]) => document.elementFromPoint(x, y).textContent"
    await ada.page.clock.run_for(700)
    await ada.page.mouse.click(*spot)
    await ada.round_trip()
    assert "reroll" not in ada.commands()

    # Once the player has had time to see it, the same click is meant for it.
    await ada.page.clock.run_for(600)
    assert "Reroll" in await ada.page.evaluate(under, spot)
    await ada.page.mouse.click(*spot)
    await eventually(lambda: ada.commands()[-1] == "reroll")
    await ada.settled()

    await ada.page.keyboard.press("n")
    await expect(ada.button("Select")).to_be_visible()
    await ada.settled()
    await ada.page.keyboard.press("n")
    await ada.round_trip()
    assert ada.commands()[-1] == "leaveShop"


async def test_enter_again_neither_skips_a_pack_nor_leaves_the_shop(server, visitors, players):
    ada = await visitors.take_over(server, await shopper(server, players))
    await ada.freeze_time()
    for kind in ("voucher", "pack"):
        await ada.page.locator(f"[data-kind={kind}]").get_by_role("button").first.focus()
        for _ in range(2):
            await ada.page.keyboard.press("Enter")
            await ada.round_trip()
            await ada.page.clock.run_for(2000)
    await expect(ada.button("Skip the pack")).to_be_visible()
    assert ada.commands() == ["buy", "buy"]


async def test_a_held_key_acts_once(server, visitors, players):
    ada = await visitors.take_over(server, await shopper(server, players))
    await ada.page.get_by_role("button", name="Reroll").focus()
    for _ in range(3):
        await ada.page.keyboard.down("Enter")
        await ada.round_trip()
    assert ada.commands() == ["reroll"]


async def test_input_aimed_at_a_screen_that_another_player_changed_is_dropped(
    server, visitors, players
):
    seated, bo = await players.game(server, server, mode="coop", **EASY, moveSeconds=0)
    for player in (seated, bo):
        await player.do("selectBlind")
    ada = await visitors.take_over(server, seated)
    spot = await centre(ada.button("Discard"))
    await ada.freeze_time()
    await bo.play(5)
    await expect(ada.button("Next round")).to_be_visible()

    # Keys that keep coming keep the page locked, and so does a press that began meanwhile.
    for key in "12n":
        await ada.page.keyboard.press(key)
        await ada.page.clock.run_for(400)
    await ada.page.mouse.click(*spot)
    await ada.page.mouse.down()
    await ada.page.clock.run_for(1000)
    await ada.page.mouse.up()
    await ada.round_trip()
    assert ada.commands() == []
    await ada.page.mouse.click(*spot)
    await eventually(lambda: ada.commands() == ["leaveShop"])


async def test_typing_goes_on_through_the_start_and_the_end_of_a_game(server, visitors, players):
    host, seated = await players.lobby(server, server, mode="versus", moveSeconds=0)
    bo = await visitors.take_over(server, seated)
    field, keyboard = bo.page.get_by_label("Message"), bo.page.keyboard
    await field.click()
    await keyboard.type("we ")
    await host.do("startGame")
    await expect(bo.dialog).to_be_visible()
    await keyboard.type("need 1 or 2 min please")
    await expect(field).to_have_value("we need 1 or 2 min please")

    await host.do("resign")
    await bo.sees("You win!")
    await keyboard.type(", oh\n")
    await expect(bo.page.get_by_role("log", name="Chat")).to_contain_text(
        "Bo we need 1 or 2 min please, oh"
    )
    assert bo.commands() == ["chat"]

    # The results come next, and stray keys leave them open.
    await bo.settled()
    await keyboard.press("Escape")
    await expect(bo.dialog).to_contain_text("Resigned")
    await keyboard.type("gg \n")
    await expect(bo.dialog).to_contain_text("Resigned")


async def test_nothing_covers_the_hand_in_a_large_pack_on_a_small_phone(server, visitors, players):
    for seed in range(200):
        seated = await shopper(server, players, seed=str(seed))
        if any(item["key"] == "jumbo_arcana_pack" for item in seated.you["shop"]):
            break
    await buy(seated, "jumbo_arcana_pack")
    ada = await visitors.take_over(server, seated, SMALL_PHONE)
    await expect(ada.cards).to_have_count(8)
    uncovered = """cards => cards.filter((card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return card.contains(document.elementFromPoint(x + width / 3, y + height / 2));
    }).length"""
    assert await ada.cards.evaluate_all(uncovered) == 8
    await ada.check_screen()


async def test_the_form_for_a_room_keeps_what_was_typed_and_says_what_is_wrong(server, visitors):
    ada = await visitors.open(address(server))
    more, ante = ada.dialog.get_by_text("More options"), ada.page.get_by_label("Final ante")
    await ada.press("Create a room")
    await more.click()
    await ada.page.get_by_label("Seed").fill(" s1 ")
    await ada.dialog.get_by_role("radio", name="Solo run").check()
    await ante.fill("0")
    await ada.page.keyboard.press("Escape")
    await ada.press("Create a room")
    await more.click()
    await expect(ante).to_be_hidden()
    await ada.press("Create")
    await ada.sees("Final ante must be a whole number from 1 to 38.")
    await ante.fill("2")
    await ada.press("Create")
    assert (ada.view["options"]["seed"], ada.view["options"]["finalAnte"]) == ("s1", 2)
