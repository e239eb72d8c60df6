"""The page shows what happened, in order, without holding up the game."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.geometry import Inspector, call
from tests.browser.scenes import WATCHING, changes, play, sit_down, watch_until
from tests.browser.setups import EASY
from tests.browser.test_attention import SET_HIDDEN
from tests.browser.test_geometry import FULL, PLAY, full_room
from tests.browser.visitors import PHONE, SMALL_PHONE, address
from tests.support.players import in_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

STEEL = ["AS", "KS:steel", "5H", "4H", "3D", "2C"]


async def run_with(server, players, **start):
    options = {"seed": "scenes", "moveSeconds": 600, "start": start}
    (ada,) = await players.game(server, mode="run", **options)
    await ada.do("selectBlind")
    return ada


async def test_the_winning_hand_is_counted_and_paid_before_the_shop(server, visitors, players):
    jokers = ["half_joker", "golden_joker"]
    seated = await run_with(server, players, cards=STEEL, jokers=jokers, money=10)
    ada = await sit_down(visitors, server, seated, SMALL_PHONE)
    await play(ada)
    assert ada.me["phase"] == "shop"
    await expect(ada.cards).to_have_count(5)
    seen = await watch_until(ada, scene="shop")

    assert changes(seen, "scene") == ["played", "payout", "shop"]
    assert changes(seen, "acting") == [None, "+11", "×1.5", "+20 Mult"]  # noqa: RUF001
    counting = [each for each in seen if each["scene"] == "played"]
    assert (changes(counting, "total"), changes(counting, "money")) == (["0", "344"], ["$10"])
    assert changes(seen, "money") == ["$10", "$13", "$16", "$20", "$22"]
    assert all(each["clock"] for each in seen)
    assert len(changes(seen, "clock")) > 3

    await ada.page.reload()
    lines = ["Blind$3", "Spare hands$3", "Golden Joker$4", "Interest$2", "Earned$12"]
    await expect(ada.page.locator(".receipt div")).to_have_text(lines)


async def test_a_player_plays_on_through_a_count_or_hurries_it(server, visitors, players):
    seated = await run_with(server, players, cards=["AS"] * 20, jokers=["stuntman"])
    ada = await sit_down(visitors, server, seated)
    await play(ada)
    await expect(ada.button("Hurry")).to_be_visible()
    # Stuntman's 266 are short of 300, so there is a next hand, and no time passes before it.
    await ada.cards.last.click()
    await ada.button("Play").click()
    await ada.round_trip()
    assert ada.commands().count("selectCards") == 2

    await ada.page.locator(".hurry-area").click()
    await expect(ada.page.locator(".payout")).to_contain_text("Small Blind beaten")
    await ada.page.keyboard.press("n")
    await expect(ada.button("Next round")).to_be_visible()
    # One press too many does not leave the shop.
    await ada.page.keyboard.press("n")
    await ada.round_trip()
    assert "leaveShop" not in ada.commands()


async def test_nothing_is_presented_to_one_whose_clock_is_short(server, visitors, players):
    (seated,) = await players.game(server, mode="run", **EASY, moveSeconds=600)
    await seated.do("selectBlind")
    ada = await sit_down(visitors, server, seated)
    await play(ada, 5)
    await expect(ada.page.locator(".played")).to_be_visible()
    await ada.page.clock.set_system_time(595)
    await ada.page.clock.run_for(300)
    await expect(ada.button("Next round")).to_be_visible()


async def test_the_wheel_of_fortune_and_mr_bones_say_what_they_did(server, visitors, players):
    start = {"jokers": ["mr_bones", "egg"], "consumables": ["the_wheel_of_fortune"] * 2}
    seated = await run_with(server, players, cards=["AS"] * 20, **start)
    ada = await sit_down(visitors, server, seated)
    outcome = ada.page.locator(".outcome .notes")
    for told in (re.compile(" · Foil$"), "Nothing happened this time."):
        await ada.button("The Wheel of Fortune").last.press("Enter")
        await ada.button("Use: The Wheel of Fortune").press("Enter")
        await expect(outcome).to_have_text(told)
    assert [joker.get("edition") for joker in ada.you["jokers"]].count("foil") == 1

    for _ in range(4):
        await play(ada)
    await ada.page.keyboard.press("n")
    await expect(outcome).to_have_text("You missed the target, but are saved.")


async def test_a_pack_s_last_pick_shows_its_effect(server, visitors, players):
    bans = [each["key"] for each in server.get_json("/api/catalog")["spectrals"]]
    bans.remove("grim")
    start = {"tags": ["ethereal_tag"]}
    (seated,) = await players.game(server, mode="run", **EASY, start=start, bans=bans)
    ada = await sit_down(visitors, server, seated)
    await ada.button("Use: Grim").first.click()
    await expect(ada.page.locator(".outcome .is-gone .card")).to_have_count(1)
    await expect(ada.page.locator(".outcome .change:not(.is-gone) .card")).to_have_count(2)
    assert "pack" not in ada.you
    await expect(ada.page.get_by_role("log")).to_contain_text(
        re.compile("Grim — Gone: .* New: Ace")
    )
    await ada.page.keyboard.press("Escape")
    await expect(ada.button("Select")).to_be_visible()


async def test_a_duel_ends_on_a_scoreboard_for_players_and_watchers(server, visitors, players):
    start = {"blind": "boss", "cards": ["AS"] * 20}
    rules = {"firstDuelAnte": 1, "moveSeconds": 0, "start": start}
    seated, bo = await players.game(server, server, mode="versus", **rules)
    for player in (seated, bo):
        await player.do("selectBlind")
    for player in (bo, bo, bo, bo, seated, seated, seated):
        await player.play(2 if player is bo else 1)
    ada = await sit_down(visitors, server, seated, PHONE)
    watcher = await visitors.open(address(server, f"/r/{bo.room}"))
    await watcher.press("Watch")
    await play(ada)

    assert changes(await watch_until(ada, scene="duel-board"), "scene") == ["played", "duel-board"]
    for visitor, headline in (
        (ada, "You lost the duel, and a life."),
        (watcher, "Ada lost a life."),
    ):
        board = visitor.page.get_by_role("region", name="The duel's final scores")
        await expect(board.get_by_role("heading")).to_have_text(headline)
        await expect(board.locator(".points")).to_have_text(["256", "64"])
        await expect(board.locator(".has-lost")).to_contain_text("AdaLoses a life")
    assert changes(await watch_until(ada, scene="shop"), "scene")[1:] == ["payout", "shop"]


@pytest.mark.slow
async def test_every_scene_fits_a_full_table(server, visitors, players):
    screens = Inspector("zh-CN")
    start = FULL | {"blind": "boss", "consumables": ["immolate"]}
    host, *others = await full_room(server, players, start=start, firstDuelAnte=1)
    await host.do("startGame")
    for player in (host, *others):
        await player.do("selectBlind")
    await in_step(host, *others)
    for count, player in enumerate(others):
        for _ in range(4):
            await player.play(1 + count % 5)
    for _ in range(3):
        await host.play()
    # axe-core needs a running clock, so the scenes are slowed down and not stopped.
    slow = WATCHING | {"speed": 0.001}
    ada = await visitors.take_over(server, host, PHONE, settings=slow, locale=screens.language)
    page, hurry = ada.page, ada.page.locator(".hurry")

    await call(ada, "items", "doItemAction", "use", ada.you["consumables"][0])
    await expect(page.locator(".outcome .is-gone .card")).to_have_count(5)
    await screens.check(ada, "outcome", PLAY)
    await play(ada, 5)
    await screens.check(ada, "counting", ".hurry")
    # The scoreboard waits for one who is looking elsewhere.
    await page.evaluate(SET_HIDDEN, True)
    await hurry.click()
    await expect(page.locator(".duel-board li")).to_have_count(8)
    await screens.check(ada, "duel-board", ".hurry")
    await page.evaluate(SET_HIDDEN, False)
    await page.evaluate("document.querySelector('.duel-board + .hurry-area')?.click()")
    await expect(page.locator(".payout")).to_be_visible()
    await screens.check(ada, "payout", ".hurry")
    assert not screens.faults, "\n".join(screens.faults)
