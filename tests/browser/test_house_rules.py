import re

import pytest
from playwright.async_api import expect

from tests.browser.visitors import PHONE, address

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_host_writes_rules_that_a_guest_reads_and_takes_away(server, visitors):
    ada = await visitors.open(address(server))
    bob = await visitors.open(await ada.create_room("Ada", "Versus"), PHONE)
    await bob.join("Bob")
    scripts = "performance.getEntries().filter(({name}) => name.includes('/house-rules/')).length"
    assert await ada.page.evaluate(scripts) == 0

    await ada.settled()
    await ada.press("House rules")
    await ada.page.get_by_label("Search").fill("the DUO")
    await ada.press("Ban: The Duo")
    await ada.page.get_by_label("Search").fill("")
    await ada.page.get_by_label("Kind").select_option("Bosses")
    await ada.press("Ban all these")
    await ada.page.get_by_label("Kind").select_option("Jokers")
    await ada.press("Start with: Greedy Joker")
    await ada.check_screen()
    await ada.press("Start")
    await ada.dialog.get_by_label("Money").fill("-3")
    await ada.press("Eternal")
    await ada.press("Cards")
    await ada.page.get_by_label("Every card").fill("as ks:glas")
    await ada.press("Mods")
    await ada.page.get_by_role("button", name=re.compile("Use: Rivals", re.IGNORECASE)).click()
    await ada.press("Apply")
    await ada.sees("Did you mean glass?")
    await ada.press("Cards")
    await ada.page.get_by_label("Every card").fill("as ks:glass")
    await ada.press("Hearts")
    await ada.press("Apply")
    assert ada.view["options"]["start"] == {
        "money": -3,
        "jokers": [{"id": "greedy_joker", "eternal": True}],
        "cards": ["AS", "KS:glass", "KH", "AH"],
    }

    await bob.press("House rules In force")
    for words in ("All bosses", "The Duo", "Greedy Joker · Eternal", "$3", "A deck of 4 cards"):
        await expect(bob.dialog).to_contain_text(words)
    await expect(bob.button("Apply")).to_have_count(0)
    await bob.check_screen()
    link = await bob.page.get_by_label("Link to these rules").input_value()

    await ada.press("Start game")
    await expect(bob.page.locator(".blind").last).to_contain_text("Boss Blind")

    cleo = await visitors.open(link[:-9], PHONE, locale="zh-CN")
    await cleo.sees("链接可能不完整")
    await cleo.page.goto(link)
    await cleo.sees("所有首领")
    await cleo.page.get_by_label("在此浏览器中保存为").fill("<b>短牌</b>")
    await cleo.press("保存")
    await cleo.check_screen()
    await cleo.press("清空")
    await cleo.press("载入: <b>短牌</b>")
    await cleo.press("创建")
    rules = ("bans", "start", "mods")
    assert [cleo.view["options"][it] for it in rules] == [ada.view["options"][it] for it in rules]


async def test_a_saved_rule_set_is_deleted_only_after_a_question(server, visitors):
    ada = await visitors.open(address(server), PHONE)
    for label in ("Challenges", "Your own rules", "Overview"):
        await ada.press(label)
    for name in ("Monday", "Friday"):
        await ada.page.get_by_label("Save in this browser as").fill(name)
        await ada.press("Save")

    await ada.press("Delete: Friday")
    await ada.sees("Delete Friday?")
    await expect(ada.button("Cancel")).to_be_focused()
    await ada.check_screen()
    await ada.press("Cancel")
    await expect(ada.button("Load: Friday")).to_be_visible()

    await ada.press("Delete: Friday")
    await ada.press("Delete")
    await expect(ada.dialog.locator(".catalog b")).to_have_text(["Monday"])


async def test_a_challenge_with_a_deck_and_a_seed(server, visitors):
    ada = await visitors.open(address(server), PHONE)
    await ada.press("Challenges")
    await ada.page.get_by_role("radio", name="In the Red").check()
    await ada.dialog.get_by_text("Deck, stake and seed").click()
    await ada.dialog.get_by_role("combobox", name="Deck").select_option("Blue Deck")
    await ada.page.get_by_label("Seed or deal code").fill("friday ")
    await ada.check_screen()
    await ada.press("Play")
    chosen = {"challenge": "in_the_red", "deck": "blue_deck", "seed": "friday"}
    assert ada.view["options"].items() >= chosen.items()
    await ada.sees("\N{MINUS SIGN}$40")
    await ada.press("Menu")
    await ada.press("House rules In force")
    await expect(ada.dialog).to_contain_text("Vagabond · Eternal")


async def test_a_winner_goes_on_and_finishes_later(server, visitors, players):
    start = {"ante": 8, "blind": "boss", "boss": "the_wall", "levels": {"high_card": 500}}
    (seated,) = await players.game(server, mode="run", endless=True, start=start)
    await seated.do("selectBlind")
    ada = await visitors.take_over(server, seated)
    await ada.move()
    await expect(ada.dialog).to_contain_text("You win!")
    await ada.page.reload()
    await ada.press("Go on, endless")
    await ada.sees("9/∞")
    await ada.press("Next round")
    await ada.press("Menu")
    await ada.press("Finish here")
    await ada.press("Finish here")
    await expect(ada.dialog.locator(".cause")).to_be_visible()
    await expect(ada.dialog.get_by_role("heading").first).to_have_text("You win!")
    await expect(ada.dialog).not_to_contain_text("resigned", ignore_case=True)
    await expect(ada.dialog).to_contain_text("Solo run · House rules")
