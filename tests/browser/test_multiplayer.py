import re

import pytest
from playwright.async_api import expect

from tests.browser.setups import reach_the_boss
from tests.browser.visitors import PHONE, address
from tests.support.players import ENDLESS
from tests.support.processes import antehall

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_a_versus_duel_shows_the_margin_and_ends_in_a_replay_and_a_rematch(
    server, visitors, players
):
    rules = {"lives": 1, "firstDuelAnte": 1, "targetMultiplier": 0.001, "moveSeconds": 600}
    seated = await players.game(server, server, mode="versus", seed="duel", **rules)
    for player in seated:
        await reach_the_boss(player)
    ada = await visitors.take_over(server, seated[0])
    bo = await visitors.take_over(server, seated[1], PHONE)
    await expect(ada.standing("Bo")).to_contain_text("Ante 1 · Duel")
    await expect(ada.standing("Bo").get_by_role("img", name="1 life")).to_be_visible()

    for step in ("Ready", "Not yet", "Ready"):
        await ada.press(step)
    await expect(ada.button("Not yet")).to_be_disabled()
    await bo.sees("Reach the duel, or lose a life")
    await expect(bo.standing("Ada")).to_contain_text("Ready")
    await bo.press("Ready")
    await ada.move("Play", 5)
    await ada.sees(f"You lead by {ada.me['totalScore']}")
    await bo.sees(f"You trail by {ada.me['totalScore']}")
    await bo.check_screen()

    # Bo plays his lowest card each time, and Ada stays ahead.
    await ada.move("Play", 5)
    await ada.move("Play", 5)
    for _ in range(bo.me["playsLeft"]):
        await bo.tap(bo.cards.last)
        await bo.press("Play")
    await expect(ada.dialog).to_contain_text("You win!")
    await expect(bo.dialog.locator(".name")).to_have_text(["Ada", "Bo"])
    await bo.check_screen()

    async with ada.page.expect_download() as started:
        await ada.dialog.get_by_role("link", name="Replay file").click()
    assert antehall("verify", await (await started.value).path()).returncode == 0

    await ada.press("Rematch, same deal")
    await bo.sees("A rematch is waiting for you.")
    await bo.press("Rematch, same deal")
    await expect(ada.page.locator(".seat .name")).to_have_text(["Ada", "Bo"])
    assert bo.page.url == ada.page.url != address(server, f"/r/{seated[0].room}")


async def test_a_coop_blind_is_beaten_by_the_pooled_score(server, visitors, players):
    rules = {"seed": "team", "targetMultiplier": 0.05, "moveSeconds": 0}
    seated = await players.game(server, server, mode="coop", **rules)
    ada = await visitors.take_over(server, seated[0])
    bo = await visitors.take_over(server, seated[1], PHONE)
    await bo.press("Vote to skip")
    await expect(ada.standing("Bo")).to_contain_text("Votes to skip")
    await bo.press("Ready")
    await ada.press("Ready")

    await ada.move()
    team = ada.view["team"]
    await expect(bo.page.locator(".score b")).to_have_text([str(team["totalScore"]), "30"])
    await expect(bo.page.get_by_role("progressbar", name="team")).to_have_attribute(
        "aria-valuenow", str(100 * team["totalScore"] // 30)
    )
    await ada.check_screen()
    while bo.me["phase"] == "playing":
        await bo.move()
    for visitor in (ada, bo):
        await expect(visitor.button("Next round")).to_be_visible()


async def test_a_spectator_follows_eight_players(server, visitors, players):
    seated = await players.game(*[server] * 8, seats=8, **ENDLESS | {"moveSeconds": 600})
    watcher = await visitors.open(address(server, f"/r/{seated[0].room}"), PHONE)
    await watcher.sees("This game has already started, but you can watch.")
    await watcher.press("Watch")
    await watcher.page.reload()
    await watcher.sees("You are watching")

    await seated[2].play(3)
    seated[7].vanish()
    await expect(watcher.standing("Cy")).to_contain_text(f"+{seated[2].me['totalScore']}")
    await expect(watcher.standing("Cy").locator(".card")).to_have_count(3)
    await expect(watcher.standing("Hal")).to_contain_text("Away")
    await expect(watcher.standing("Ada").get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))
    await expect(watcher.cards).to_have_count(0)
    await watcher.check_screen()


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_the_lobby_has_bots_kicks_and_chat_that_stays_text(server, visitors, players):
    ada = await visitors.open(address(server))
    await ada.press("Create a room")
    await ada.check_screen()
    await ada.page.keyboard.press("Escape")
    await ada.create_room("Ada", targetScore=100_000, moveSeconds=0)
    await ada.press("Copy link")
    await ada.sees("Link copied")
    await ada.page.get_by_label("Message").press("ControlOrMeta+v")
    await ada.page.keyboard.press("Enter")
    await expect(ada.page.get_by_role("log", name="Chat")).to_contain_text(ada.page.url)

    guest = await players.guest(server, MARKUP)
    await guest.do("joinRoom", room=ada.view["room"])
    await guest.do("chat", text=MARKUP)
    await expect(ada.page.get_by_role("log", name="Chat")).to_contain_text(f"{MARKUP} {MARKUP}")
    await expect(ada.page.locator("img")).to_have_count(0)
    await ada.press("Easy bot")
    await ada.press("Hard bot")
    await ada.check_screen()
    await ada.press("Remove Hard Bot 1")
    await ada.press("Remove")
    await expect(ada.page.locator(".seat .name")).to_have_text(["Ada", MARKUP, "Easy Bot 1"])

    await ada.press("Start game")
    await guest.do("chat", text="Good luck")
    await expect(ada.standing(MARKUP)).to_contain_text("Good luck")
    await ada.press("Chat")
    await expect(ada.dialog).to_contain_text("Good luck")
    await ada.check_screen()


async def test_a_public_room_is_joined_from_the_front_page_in_chinese(server, visitors, players):
    (host,) = await players.lobby(server, public=True, **ENDLESS)
    await host.do("addBot")
    mei = await visitors.open(address(server), PHONE, locale="zh-CN")
    await expect(mei.page.locator("html")).to_have_attribute("lang", "zh-Hans")
    await mei.page.get_by_label("昵称").fill("小梅")
    await mei.page.locator(f"[data-room='{host.room}']").get_by_role("button", name="加入").click()
    await mei.sees("等待房主开始游戏")
    await host.do("kick", playerId=mei.you["playerId"])
    await mei.sees("房主把你移出了座位")
    await expect(mei.button("入座")).to_be_disabled()

    # A reloaded page learns it again from the refusal.
    await mei.page.reload()
    await mei.press("入座")
    await mei.sees("房主把你移出了座位")
    await expect(mei.button("入座")).to_be_disabled()


@pytest.mark.slow
async def test_one_who_is_stood_up_searches_on_with_the_same_ticket(server, visitors, players):
    ada = await visitors.open(address(server))
    await ada.press("Versus")
    bo, cy = await players.guest(server, "Bo"), await players.guest(server, "Cy")
    await bo.do("quickMatch", mode="versus")
    await bo.until(lambda: bo.view and len(bo.view["players"]) == 2)
    await bo.do("leaveRoom")
    await ada.sees("Your opponent has gone.")
    await ada.sees("Looking for an opponent")
    await cy.do("quickMatch", mode="versus")
    await ada.sees("Opponent found.")
    assert [frame["type"] for frame in ada.sent].count("quickMatch") == 1


@pytest.mark.slow
async def test_quick_match_outlives_a_restart_and_offers_a_bot(start_server, visitors, players):
    server = start_server()
    ada = await visitors.open(address(server))
    await ada.press("Classic")
    await ada.sees("Looking for an opponent")
    await ada.check_screen()
    server.kill()
    server.start()
    bo = await players.guest(server, "Bo")
    await bo.do("quickMatch", mode="classic")
    await expect(ada.standing("Bo")).to_be_visible()

    await ada.page.clock.install()
    await ada.page.goto(address(server))
    await ada.press("Versus")
    await ada.page.clock.fast_forward(8000)
    await ada.press("Take on a bot")
    await expect(ada.standing("Hard Bot 1")).to_be_visible()
    await expect(ada.button("Select")).to_be_visible()


async def test_one_who_is_out_of_lives_first_is_not_told_that_they_lost(server, visitors, players):
    rules = {"lives": 1, "targetMultiplier": 100, "moveSeconds": 0}
    first, second = await players.game(server, server, mode="versus", **rules)
    await first.do("selectBlind")
    while first.me["lives"]:
        await first.play()
    ada, bo = await visitors.take_over(server, first), await visitors.take_over(server, second)
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("Out of lives")
    await expect(bo.standing("Ada")).to_contain_text("Out of lives")
    await bo.sees("Get further than your rival did")
