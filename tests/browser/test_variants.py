"""The versus variants, their options and handicaps, on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.geometry import Inspector
from tests.browser.visitors import PHONE, address
from tests.support.players import in_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

SUBMIT = "dialog .buttons .gold"


async def test_a_host_sets_up_a_showdown_with_own_decks_and_a_handicap(server, visitors, players):
    ada = await visitors.open(address(server), PHONE)
    await ada.press("Create a room")
    await ada.dialog.get_by_role("radio", name="Versus").check()
    await ada.dialog.get_by_role("radio", name="Survival").check()
    await expect(ada.dialog.get_by_label("Lives")).to_have_value("1")
    await ada.dialog.get_by_role("radio", name="Showdown").check()
    await ada.dialog.get_by_text("More options").click()
    for label in ("Each player chooses a deck", "A failed blind costs no life"):
        await ada.dialog.get_by_label(label).check()
    await ada.press("Create")
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Showdown")
    expected = {"lives": 4, "firstDuelAnte": 3, "ownDecks": True, "failedBlindCostsLife": False}
    assert ada.view["options"].items() >= expected.items()
    assert not ada.view["options"].keys() & {"hiddenScores", "comebackMoney"}
    await ada.sees("A failed blind costs no life")
    assert server.get_json(f"/api/rooms/{ada.view['room']}")["variant"] == "showdown"

    bo = await players.guest(server, "Bo")
    await bo.do("joinRoom", room=ada.view["room"])
    await ada.page.get_by_label("Your deck").select_option("blue_deck")
    await ada.press("Handicap for Bo")
    await ada.dialog.get_by_role("spinbutton", name="Lives").fill("-4")
    await ada.press("Apply")
    await expect(ada.dialog).to_contain_text("The nearest is -3")
    for name in ("Lives: one more", "Starting money: one more", "Hands: one less"):
        await ada.press(name)
    await ada.press("Apply")
    await ada.sees("\N{MINUS SIGN}3 lives · +$1 · \N{MINUS SIGN}1 hand")

    shown_clocks = await ada.page.locator("dl.options dd").all_inner_texts()
    await ada.press("Start game")
    mark = ada.standing("Bo").get_by_role("img", name="Handicap \N{MINUS SIGN}3 lives")
    await expect(mark).to_be_attached()
    await bo.until(lambda: bo.view["gameStatus"] == "playing")
    assert (bo.me["lives"], bo.you["money"], bo.me["playsLeft"]) == (1, 5, 3)
    assert (ada.me["startingDeck"], ada.me["playsLeft"]) == ("blue_deck", 5)
    clocks = ("moveSeconds", "catchUpSeconds", "graceSeconds")
    assert shown_clocks[-3:] == [str(bo.view["options"][name]) for name in clocks]


async def test_a_host_changes_the_options_in_the_lobby(server, visitors, players):
    rules = {"failedBlindCostsLife": False, "ownDecks": True, "moveSeconds": 30, "bans": ["baron"]}
    host, bo = await players.lobby(server, server, mode="versus", seats=3, **rules)
    await host.do("leaveSeat")
    ada = await visitors.take_over(server, host, PHONE)
    await ada.press("Change options")
    await expect(ada.dialog.get_by_label("A failed blind costs no life")).to_be_checked()
    await ada.dialog.get_by_label("Seats").fill("8")
    await ada.page.keyboard.press("Escape")

    await ada.press("Change options")
    await expect(ada.dialog.get_by_label("Seats")).to_have_value("3")
    await ada.dialog.get_by_role("radio", name="Survival").check()
    await expect(ada.dialog.get_by_label("Lives")).to_have_value("1")
    await ada.dialog.get_by_label("Lives").fill("4")
    await ada.dialog.locator("[name=deck]").select_option("yellow_deck")
    await ada.dialog.locator("[name=moveSeconds]").clear()
    await ada.press("Apply")
    await bo.until(lambda: bo.view["options"].get("variant") == "survival")
    options = bo.view["options"]
    expected = {"seats": 3, "lives": 4, "startingMoney": 14, "ownDecks": True, "bans": ["baron"]}
    assert options.items() >= expected.items()
    assert not options.keys() & {"failedBlindCostsLife", "moveSeconds"}
    await ada.press("House rules In force")
    await ada.press("Start")
    await ada.dialog.get_by_label("Money").fill("50")
    await ada.press("Apply")
    await expect(ada.page.locator("dl.options").first).to_contain_text("Starting money50")


async def test_a_hidden_score_is_a_question_mark_to_all_but_its_owner(server, visitors, players):
    rules = {"variant": "showdown", "firstDuelAnte": 1, "hiddenScores": True, "seats": 3}
    start = {"cards": ["AS"] * 30}
    host, bo, cy = await players.game(server, server, server, mode="versus", start=start, **rules)
    for player in (host, bo, cy):
        await player.do("selectBlind")
    await in_step(host, bo, cy)
    await bo.play(2)
    ada = await visitors.take_over(server, host, PHONE)
    bos_points = ada.standing(bo.me["name"]).locator(".points")
    await ada.move()
    await expect(ada.page.locator(".goal .total")).to_have_text("16")
    await expect(ada.page.locator(".goal .target b")).to_have_text("?")
    await expect(bos_points).to_have_text("?")
    await cy.play()
    await expect(bos_points).to_have_text("64")
    await ada.sees("Neck and neck")


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
async def test_their_screens_fit(server, visitors, players, language):
    screens = Inspector(language)
    rules = {"variant": "showdown", "firstDuelAnte": 1, "hiddenScores": True, "ownDecks": True}
    rules |= {"differentSeeds": True, "comebackMoney": False, "rewardAfterLoss": False}
    host, *others = await players.lobby(*[server] * 8, mode="versus", seats=8, **rules)
    for player in others:
        await host.do("setHandicap", playerId=player.id, lives=12, money=-999, hands=2, discards=-1)
    ada = await visitors.take_over(server, host, PHONE, locale=language)
    await screens.check(ada, "showdown-lobby", ".lobby .gold")
    await ada.page.locator(".seat .button").nth(1).click()
    await screens.check(ada, "handicap", SUBMIT)
    await ada.page.keyboard.press("Escape")
    await ada.page.locator(".lobby .panel .buttons .button").first.click()
    await screens.check(ada, "change-options", SUBMIT)
    await ada.page.keyboard.press("Escape")
    await ada.page.locator(".lobby .gold").click()
    await screens.check(ada, "showdown-blinds", "[aria-keyshortcuts=N]")
    assert not screens.faults, "\n".join(screens.faults)
