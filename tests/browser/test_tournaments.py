"""Tournaments from the form to the winner, on one node with the default store, under a path."""

import csv
import re
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import expect

from antehall_client import Client
from antehall_server.competition.tournaments.state import Entrant
from antehall_server.rooms import tables
from tests.browser.geometry import Inspector
from tests.browser.test_attention import SET_HIDDEN
from tests.browser.visitors import LAPTOP, PHONE, address
from tests.server.conftest import in_this_process
from tests.support.processes import PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="session")

BASE = "/games"
A_TABLE = re.compile(f"{BASE}/r/")


@pytest_asyncio.fixture(loop_scope="session")
async def site(tmp_path, monkeypatch, visitors):
    monkeypatch.setattr(tables, "_STARTS_IN_MS", 1)
    async with in_this_process(tmp_path, base_path=BASE) as server:
        server.port = urlsplit(server.url).port
        server.front = address(server, f"{BASE}/")
        server.client = lambda name: Client(server.url.replace("/ws", f"{BASE}/ws"), name=name)
        server.visit = lambda path="", device=LAPTOP, **options: visitors.open(
            server.front + path, device, base_path=BASE, **options
        )
        yield server
        server.node.services.tournaments.store.release_waiters()


async def follow(visitor, link):
    await visitor.page.get_by_role("link", name=link).last.click()
    await visitor.settled()


async def fill_in(visitor, name, **numbers):
    """The form for a new tournament."""
    await visitor.page.get_by_label("Tournament name").fill(name)
    await visitor.page.get_by_text("More options").click()
    for field, value in numbers.items():
        await visitor.page.locator(f"[name={field}]").fill(str(value))


async def phone_of(site, client, path):
    return await site.visit(path, PHONE, saved={"token": client.token, "player": client.player_id})


async def test_a_swiss_from_its_form_to_its_spreadsheet(site):
    english, chinese = Inspector("en"), Inspector("zh")
    ada = await site.visit()
    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    await follow(ada, "Create a tournament")
    await fill_in(ada, "<i>Friday</i> cup", rounds=2, plays=1, targetScore=1, breakSeconds=0)
    await ada.page.get_by_label("Name", exact=True).fill("=Ada")
    await ada.page.get_by_label("List it on the front page").check()
    await ada.page.get_by_label("Deal the same cards").check()
    await english.check(ada, "tournament-form")
    await ada.press("Create")
    await ada.sees("You have entered")
    link = await ada.page.get_by_label("Invitation link").input_value()
    assert link == ada.page.url

    lin = await site.visit("", PHONE, locale="zh-CN")
    await lin.sees("<i>Friday</i> cup")
    await chinese.check(lin, "front-tournaments")
    await follow(lin, "查看")
    await lin.page.get_by_role("textbox").first.fill("林")
    await chinese.check(lin, "tournament-open")
    await lin.press("报名")
    await lin.sees("你已报名")
    await lin.page.evaluate(SET_HIDDEN, True)

    # A hidden tab is called, and is not taken to a game whose clocks would run.
    await expect(ada.page.locator("tbody tr")).to_have_count(2)
    await ada.press("Start")
    await ada.sees("Whoever is missing forfeits in")
    await english.check(ada, "table-lobby")
    await expect(lin.page).to_have_title("● 你的牌桌已就绪 · Antehall")
    assert lin.page.url == link
    await lin.page.evaluate(SET_HIDDEN, False)
    await ada.move()
    await ada.page.evaluate(SET_HIDDEN, True)
    await lin.move("出牌")

    # Lin is taken on from the results, and Ada goes by way of the tournament's page.
    await expect(ada.dialog).to_contain_text("Round 1 · Table 1")
    await expect(ada.dialog).to_contain_text("Your table is ready")
    await english.check(ada, "table-results")
    await follow(ada, "Back to the tournament")
    await ada.page.evaluate(SET_HIDDEN, False)
    await ada.move()
    await lin.move("出牌")
    await expect(ada.dialog).to_contain_text("The seed matches")
    await follow(ada, "Back to the tournament")
    await ada.sees("The tournament is over.")
    await english.check(ada, "tournament-over")

    async with ada.page.expect_download() as download:
        await follow(ada, "Download as CSV")
    sheet = Path(await (await download.value).path()).read_text("utf-8-sig")
    assert {"'=Ada", "林"} < {cell for row in csv.reader(sheet.splitlines()) for cell in row}
    await ada.press("Tables")
    await ada.press("Round 1")
    await follow(ada, "Replay")
    await expect(ada.page.get_by_role("slider")).to_be_visible()
    assert [url for url in asked if not url.startswith(site.front)] == []
    assert english.faults + chinese.faults == []


@pytest.mark.parametrize("count", [8, pytest.param(256, marks=pytest.mark.slow)])
async def test_an_organiser_runs_a_knockout_on_a_phone(site, count):
    english, chinese = Inspector("en"), Inspector("zh")
    async with site.client("W" * 32) as organiser:
        id = await organiser.tournaments.create(
            "W" * 80, "classic", "knockout", sameSeed=True, maxPlayers=count
        )
        for number in range(count):
            entrant = Entrant(f"{'W' * 30}{number % 100}", None)
            await site.node.services.tournaments.enter(id, f"p_{number:016x}", entrant)
        org = await phone_of(site, organiser, f"t/{id.upper()}.")
        lin = await site.visit(f"t/{id}", PHONE, locale="zh-CN")
        await lin.sees("名额已满")
        await org.press("Start")
        await org.press("Pause")
        await org.sees(f"Tables still playing: {count // 2} of {count // 2}. A pause follows")
        await org.sees("watching and replays wait for the round's end")
        await english.check(org, f"bracket-{count}")
        await lin.press("排名")
        await chinese.check(lin, f"standings-{count}")

        first = org.page.locator(".table-card").first
        await first.get_by_role("button", name="Set result").click()
        await org.dialog.get_by_role("combobox").first.select_option("Forfeit")
        await english.check(org, "set-result")
        await org.press("Save")
        await expect(first).to_contain_text(re.compile("Forfeit.*Won.*Organiser's result"))
        goes_on = await first.get_by_role("link").nth(1).get_attribute("href")
        second_round = org.page.locator(".bracket-round").nth(1)
        await expect(second_round.get_by_role("link")).to_have_attribute("href", goes_on)

        await org.press("Standings")
        await org.page.locator("tbody").get_by_role("button").first.click()
        await org.press("Remove")
        await expect(lin.page.locator("tbody tr").last).to_contain_text("已移出")
        await org.press("Resume")
        await org.press("End it")
        await org.dialog.get_by_role("button", name="End it").click()
        await lin.sees("主办人提前结束了锦标赛")
    assert english.faults + chinese.faults == []


@pytest.mark.slow
async def test_house_rules_late_entry_watching_and_a_cancelled_table(site):
    inspector = Inspector("en")
    ada = await site.visit("t/new")
    await ada.page.get_by_role("radio", name="Versus").check()
    await fill_in(ada, "House cup", rounds=3, breakSeconds=0)
    await ada.page.get_by_label("I play too").uncheck()
    await ada.press("House rules")
    await ada.press("Start")
    await ada.dialog.get_by_label("Money").fill("77")
    await ada.press("Done")
    await inspector.check(ada, "tournament-form-versus")
    await ada.press("Create")
    await ada.press("Rules")
    await ada.sees("$77")
    await inspector.check(ada, "tournament-rules")
    link = ada.page.url
    id = link.rpartition("/")[2]

    async with site.client("Bo") as bo, site.client("Cy") as cy:
        for client in (bo, cy):
            await client.tournaments.enter(id)
        await ada.sees("2 players")
        await ada.press("Start")
        await ada.press("Tables")
        await ada.press("Watch")
        await ada.sees("Not here: 2")
        (table,) = (await bo.tournaments.get(id))["tables"]
        for client in (bo, cy):
            await client.join_room(table["room"])
        await ada.sees("You are watching")
        assert ada.view["options"]["start"] == {"money": 77}
        await follow(ada, "Back to the tournament")

        await ada.sees("You would play from the next round on")
        await ada.press("Enter")
        await cy.tournaments.withdraw(id)
        await expect(ada.page).to_have_url(A_TABLE)
        await ada.sees("Round 2 · Table 1")
        await bo.tournaments.withdraw(id)
        await ada.sees("This game will not be played.")
        await inspector.check(ada, "table-cancelled")
    await follow(ada, "Back to the tournament")
    await ada.sees("The tournament is over.")
    await follow(ada, "Antehall")
    await ada.sees("House cup")
    await expect(ada.page.locator("[data-room]")).to_have_count(0)
    assert inspector.faults == []


async def test_the_results_say_how_the_organiser_decided_a_table(site):
    async with site.client("Bo") as bo, site.client("Ada") as player:
        id = await bo.tournaments.create("Cup", "versus", "knockout", sameSeed=True)
        for client in (bo, player):
            await client.tournaments.enter(id)
        (table,) = (await bo.tournaments.start(id))["tables"]
        await bo.join_room(table["room"])
        ada = await phone_of(site, player, f"t/{id}")
        await ada.press("Select")

        visitor = await site.visit(f"r/{table['room']}", PHONE)
        await visitor.sees("it can be watched only once they are over")
        await visitor.press("Watch")
        await visitor.sees("Watching, replays and rematches open when the round ends")

        await bo.tournaments.correct(id, 1, 1, {player.player_id: 1, bo.player_id: 2})
        await expect(ada.dialog).to_contain_text("Organiser's result")
        await expect(ada.dialog).to_contain_text("Ada wins the table. The tournament is over.")
        await expect(ada.dialog).to_contain_text("The tournament stopped your game.")
        await expect(ada.dialog.get_by_role("heading").first).to_have_text("Game over")
        watch = ada.dialog.get_by_role("link", name="Watch again")
        await expect(watch).to_have_attribute("href", re.compile(r"seat=1$"))
        assert (await bo.tournaments.finished(id))["tables"][0]["gameId"] == ada.view["gameId"]
        inspector = Inspector("en")
        await inspector.check(ada, "table-corrected")
    assert inspector.faults == []


async def test_a_player_withdraws_and_enters_again(site):
    async with site.client("Bo") as bo, site.client("Cy") as cy, site.client("Ada") as player:
        id = await bo.tournaments.create("Cup", "classic", "swiss", rounds=2)
        for client in (bo, cy, player):
            await client.tournaments.enter(id)
        (table,) = (await bo.tournaments.start(id))["tables"]
        resting = next(each for each in (bo, cy, player) if each.player_id not in table["players"])
        ada = await phone_of(site, resting, f"t/{id}")
        await ada.sees("You have a bye")
        await ada.press("Withdraw")
        await ada.dialog.get_by_role("button", name="Withdraw").click()
        await ada.sees("You are withdrawn")
        await ada.press("Enter again")
        await ada.sees("You have entered")
    await ada.page.goto(f"{site.front}t/{id[:-1]}")
    await ada.sees("Tournament not found")


@pytest.mark.slow
async def test_a_call_to_the_table_costs_no_solo_run_and_the_round_s_end_is_announced(site):
    async with site.client("Bo") as bo, site.client("Ada") as player:
        id = await bo.tournaments.create("Cup", "classic", "knockout", roundSeconds=600)
        for client in (bo, player):
            await client.tournaments.enter(id)
        ada = await phone_of(site, player, f"t/{id}")
        await ada.sees("You have entered")
        await follow(ada, "Antehall")
        await ada.press("Start a solo run")
        run = ada.view["room"]
        await ada.page.evaluate(SET_HIDDEN, True)
        (table,) = (await bo.tournaments.start(id))["tables"]
        await bo.join_room(table["room"])
        await ada.sees("You forfeit in")
        await ada.page.clock.install()
        await ada.page.clock.pause_at(time.time() + PATIENCE)
        await ada.page.evaluate(SET_HIDDEN, False)
        await ada.press("Not yet")
        await ada.page.clock.fast_forward("00:06")
        await ada.page.clock.resume()
        await ada.sees("You forfeit in")
        await ada.press("Go to your table")
        await expect(ada.page).to_have_url(f"{site.front}r/{table['room']}")
        await ada.hand()
        assert (await bo.room_info(run))["gameStatus"] == "playing"
        await ada.page.clock.fast_forward("08:00")
        await ada.sees("The round ends in 5 minutes")


async def test_the_manual_s_script_holds_a_tournament(site):
    manual = (Path(__file__).parents[2] / "docs/tournaments.md").read_text()
    example = re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1]
    script = """async (url) => {
      const { Client } = await import(`${url}static/client/index.js`);
      const [client, rival] = ["Ada", "Bo"].map((name) => new Client({ url, name }));
      async function playGame(bot, view) {
        const move = { action: "play", selectedCards: view.you.hand.slice(0, 1) };
        if (bot === rival) await bot.send("selectCards", move);
        await bot.send("resign");
      }
      EXAMPLE
      return [winner === rival.identity.playerId, standings.map((it) => [it.name, it.points])];
    }"""
    visitor = await site.visit("healthz")
    outcome = await visitor.page.evaluate(script.replace("EXAMPLE", example), site.front)
    assert outcome == [True, [["Bo", 1], ["Ada", 0]]]
