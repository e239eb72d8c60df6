"""Every screen outside a room fits every size, in both languages."""

import pytest
from playwright.async_api import expect

from antehall_server.records import ratings
from antehall_server.records.database import Records
from antehall_server.records.engines import parse_database_url
from tests.browser.browsers import SECURE_HOST
from tests.browser.geometry import NAMES, call
from tests.browser.visitors import PHONE, address
from tests.support.rated import account

pytestmark = pytest.mark.asyncio(loop_scope="session")

SUBMIT = "dialog .dialog-body > .buttons .gold"


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_the_way_in(server, visitors, screens):
    ada = await visitors.open(address(server), PHONE, locale=screens.language)
    await screens.check(ada, "front", ".start-run .gold")
    for name in ("create", "challenges", "houseRules"):
        await screens.check_dialog(ada, name, SUBMIT)
    await screens.check_dialog(ada, "guide")


@pytest.mark.slow
async def test_the_forms(server, visitors, screens):
    ada = await visitors.open(address(server), PHONE, locale=screens.language)
    await call(ada, "dialog", "openDialog", "houseRules")
    for place, tab in enumerate(("start", "cards", "mods", "overview"), 1):
        await ada.page.locator(".tabs button").nth(place).click()
        await screens.check(ada, f"rules-{tab}", SUBMIT)

    await screens.check_dialog(ada, "account", "dialog .gold")
    for step in ("signIn", "recover", "signUp"):
        await call(ada, "account", "openAccount", step)
        await screens.check(ada, step, "dialog [type=submit]")
    await ada.dialog.locator("[name=username]").fill(f"WWWWWWWWWWWWWWW{screens.language}")
    await ada.dialog.locator("[name=password]").fill("correct horse")
    await ada.dialog.locator("[type=submit]").click()
    await expect(ada.dialog.locator(".link-code")).to_be_visible()
    await screens.check(ada, "recovery-code", "dialog .gold")
    await ada.dialog.locator(".gold").click()
    await call(ada, "account", "openAccount")
    await screens.check(ada, "signed-in", ".dialog-head button")
    await ada.dialog.locator(".account-step .button").nth(1).click()
    await expect(ada.dialog.get_by_role("timer")).to_be_visible()
    await screens.check(ada, "link-code", "dialog .account-step svg[role=img]")


@pytest.mark.slow
async def test_a_busy_server(start_server, tmp_path, visitors, players, screens):
    database_url = f"sqlite:///{tmp_path}/records.db"
    server = start_server("--database-url", database_url, "--no-rate-limits")
    for name in NAMES:
        host = await players.guest(server, name)
        await host.do("createRoom", mode="versus", options={"public": True})
    regular, games = await account(server, players, "W" * 20), []
    for _ in range(5):
        await regular.do("createRoom", mode="run")
        await regular.do("startGame")
        games.append({"room": regular.room, "mode": "run", "ante": 1})
        await regular.close()
        regular = await players.guest(server, token=regular.token)
    engine = Records(parse_database_url(database_url)).engine
    with engine.begin() as connection:
        row = (regular.id, "versus", 2345, 70, 12_345, False)
        connection.execute(ratings.ratings.insert().values(row))
    engine.dispose()

    site = address(server, "", SECURE_HOST)
    saved = {"token": regular.token, "player": regular.id, "games": games}
    ada = await visitors.open(site, PHONE, saved=saved, locale=screens.language)
    await expect(ada.page.locator("[data-room]")).to_have_count(len(NAMES) + len(games))
    await screens.check(ada, "front-busy", f"[data-room='{games[0]['room']}'] button")
    await call(ada, "quick-match", "findMatch", "versus")
    await screens.check(ada, "searching", ".arched .buttons .button")
    await ada.page.goto(f"{site}/r/{host.room}")
    await expect(ada.page.locator(".arched .muted .name")).to_be_visible()
    await screens.check(ada, "invited", ".arched .gold")
    await ada.page.goto(f"{site}/r/ZZZZZZ")
    await screens.check(ada, "no-room", ".arched a.gold")
    await ada.page.goto(f"{site}/leaderboard")
    await expect(ada.page.get_by_role("row")).to_have_count(2)
    await screens.check(ada, "leaderboard", "main a.button")
