import re

import pytest
from playwright.async_api import expect

from tests.browser.setups import EASY, buy, facing, shopper
from tests.browser.visitors import LAPTOP, PHONE, address, card_name

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.also_in_firefox
async def test_a_solo_run_through_shop_pack_and_boss(server, visitors, device):
    bosses = {boss["key"]: boss for boss in server.get_json("/api/catalog")["bosses"]}
    ada = await visitors.open(address(server), device)
    await ada.create_room("Ada", "Solo run", finalAnte=1, **EASY)
    boss = bosses[ada.you["blinds"]["boss"]["key"]]
    await expect(ada.page.locator(".blind").last).to_contain_text(boss["text"])
    await ada.check_screen()

    await ada.press("Select")
    await ada.move("Play", 2)
    (cash_out,) = [event for event in ada.events if event["type"] == "cashOut"]
    amounts = [*(line["money"] for line in cash_out["lines"]), cash_out["total"]]
    await expect(ada.page.locator(".receipt dd")).to_have_text([f"${n}" for n in amounts])
    await ada.check_screen()

    await ada.page.get_by_role("button", name=re.compile("Buy .*Buffoon")).click()
    await ada.sees("Choose 1")
    await ada.check_screen()
    await ada.page.get_by_role("button", name="Take").first.click()
    await expect(ada.page.get_by_role("region", name="Jokers")).to_contain_text("Jokers 1/5")

    await ada.press("Next round")
    await ada.press("Select")
    await ada.move()
    await ada.press("Next round")
    await ada.press("Select")
    await expect(ada.page.locator(".goal")).to_contain_text(boss["name"])
    await ada.check_screen()
    await ada.move("Play", 5)
    await expect(ada.dialog).to_contain_text("You win!")


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_one_click_starts_a_run_and_another_continues_it(server, visitors):
    ada = await visitors.open(address(server))
    await ada.press("Start a solo run")
    await ada.press("Select")
    await ada.move("Discard", 3)
    hand = await ada.hand()

    await ada.page.reload()
    assert await ada.hand() == hand
    await ada.page.get_by_role("link", name="Antehall").click()
    await ada.press("Continue")
    assert await ada.hand() == hand

    await ada.press("Deck")
    await expect(ada.dialog.get_by_role("img", name="drawn")).to_have_count(11)
    await ada.check_screen()
    await ada.page.keyboard.press("Escape")
    await ada.press("Poker hands")
    await expect(ada.dialog.get_by_role("row", name="Two Pair 1 20 2 0")).to_be_visible()
    await ada.check_screen()


async def test_a_consumable_says_what_it_needs_and_changes_its_target(server, visitors, players):
    seated = await shopper(server, players)
    await buy(seated, "the_chariot")
    await seated.do("leaveShop")
    await seated.do("selectBlind")
    ada = await visitors.take_over(server, seated, PHONE)

    await ada.button("The Chariot").tap()
    use = ada.button("Use: The Chariot")
    await expect(use).to_be_disabled()
    await use.tap(force=True)
    await expect(ada.tooltip).to_contain_text("Select 1 card in your hand.")
    await ada.check_screen()
    target = card_name(ada.you["hand"][2])
    await ada.button(target).tap()
    await use.tap()

    # A long press explains the card, and does not select it.
    steel = ada.button(f"{target}, Steel Card")
    box = await steel.bounding_box()
    touch = await ada.page.context.new_cdp_session(ada.page)
    finger = [{"x": box["x"] + box["width"] / 3, "y": box["y"] + box["height"] / 2}]
    await touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    await expect(ada.tooltip).to_contain_text("if it stays in your hand")
    await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await ada.cards.first.tap()
    await expect(ada.page.get_by_role("button", pressed=True, name=" of ")).to_have_count(1)
    await expect(steel).to_have_attribute("aria-pressed", "false")


async def test_face_down_cards_keep_their_secret_in_the_preview_too(server, visitors, players):
    seated = await facing(server, players, "the_house")
    await seated.do("leaveShop")
    ada = await visitors.take_over(server, seated)
    await ada.press("Select")
    assert await ada.hand() == ["Face-down card"] * 8
    await ada.cards.first.click()
    await ada.sees("Unknown hand")
    await expect(ada.page.locator(".factor b")).to_have_text(["?", "?"])
    await ada.press("Discard")
    assert (await ada.hand())[1:] == ["Face-down card"] * 7


async def test_what_is_too_dear_says_why_and_a_blind_is_skipped(server, visitors, players):
    seated = await shopper(server, players, startingMoney=0)
    ada = await visitors.take_over(server, seated)
    voucher = ada.page.locator("[data-kind=voucher]").get_by_role("button")
    await expect(voucher).to_be_disabled()
    await voucher.focus()
    await expect(ada.tooltip).to_contain_text("That costs $10, and you can spend $")

    await ada.press("Next round")
    await ada.press("Skip")
    await expect(ada.page.locator(".goal")).not_to_contain_text("Big Blind")
    assert ada.you["record"]["blindsSkipped"] == 1


async def test_between_rounds_and_on_the_front_page_a_run_shows_what_it_holds(
    server, visitors, players
):
    start = {"jokers": ["baron"], "vouchers": ["telescope"], "tags": ["investment_tag"]}
    seated = await shopper(server, players, start=start, deck="blue_deck", stake="red_stake")
    ada = await visitors.take_over(server, seated, PHONE)
    for leaves_by in ("Next round", "Skip"):
        for held in ("Telescope", "Investment Tag"):
            await expect(ada.page.get_by_role("img", name=held)).to_be_in_viewport()
        await ada.press(leaves_by)
    await expect(ada.page.locator(".blind-outcome:visible")).to_have_text(["Played", "Skipped"])

    await ada.page.get_by_role("link", name="Antehall").click()
    saved = ada.page.locator(f"[data-room='{seated.room}']")
    await expect(saved).to_contain_text(
        re.compile(r"Ante 1 · Boss · .* Blue Deck · Red StakeBaron")
    )
    await ada.press("Deck, stake and seed")
    await ada.dialog.locator("select[name=deck]").select_option("Yellow Deck")
    await ada.press("Create")
    assert (ada.view["mode"], ada.view["options"]["deck"]) == ("run", "yellow_deck")


async def test_jokers_are_rearranged_and_score_one_by_one(server, visitors, players):
    seated = await shopper(server, players)
    await buy(seated, "joker", "half_joker")
    await seated.do("leaveShop")
    await seated.do("selectBlind")
    ada = await visitors.take_over(
        server, seated, settings={"hasSeenGuide": True}, prepare=lambda it: it.clock.install(time=0)
    )
    jokers = ada.page.get_by_role("region", name="Jokers").get_by_role("button")
    await ada.button("Joker").hover()
    await expect(ada.tooltip).to_contain_text("+4 Mult")
    await ada.drag(ada.button("Joker"), ada.button("Half Joker"))
    await expect(jokers).to_have_text(["Half", "Joker"])

    await ada.page.clock.pause_at(3600)
    await ada.move()
    (scored,) = [event for event in ada.events if event["type"] == "handScored"]
    acting = ada.page.locator(".is-acting")
    for expected in (f"+{scored['baseScore'] - 5}", "Half+20 Mult", "Joker+4 Mult"):
        await ada.page.clock.run_for(300)
        await expect(acting).to_contain_text(expected)
    await expect(ada.page.locator(".factor b")).to_have_text([str(scored["baseScore"]), "25"])

    # A double click pays for one reroll.
    await ada.page.keyboard.press("Escape")
    await ada.page.clock.resume()
    await ada.page.get_by_role("button", name="Reroll").dblclick(delay=100)
    await ada.press("Next round")
    assert [frame["type"] for frame in ada.sent].count("reroll") == 1
