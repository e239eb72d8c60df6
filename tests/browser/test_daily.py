"""The daily run, on a node whose clock can be set."""

from datetime import date
from hashlib import sha256
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import expect

from antehall_client import Client
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.rooms.daily import end_of
from tests.browser.geometry import Inspector
from tests.browser.visitors import PHONE, address
from tests.server.conftest import in_this_process

pytestmark = pytest.mark.asyncio(loop_scope="session")

MIDNIGHT = end_of(date(2031, 2, 28))


@pytest_asyncio.fixture(loop_scope="session")
async def site(tmp_path):
    clock = SimpleNamespace(at=MIDNIGHT - 90 * 60_000)
    async with in_this_process(tmp_path, system=ClockAndRandom(lambda: clock.at)) as server:
        server.clock, server.port = clock, urlsplit(server.url).port
        yield server


async def test_a_day_from_the_first_attempt_to_its_replay(site, visitors):
    inspector = Inspector("en")
    async with Client(site.url) as bo:
        await bo.account.sign_up("Bobbie", "correct horse")
        await bo.create_room("run", daily=True)
        await bo.start_game()
        await bo.resign()
        hash = (await bo.daily())["seedHash"]

    ada = await visitors.open(address(site))
    page = ada.page
    await ada.sees("1 h 30 min left")
    await ada.sees(hash[:8])
    await page.get_by_label("Name").fill("<b>Ada</b>")
    await inspector.check(ada, "front-daily")
    await ada.press("Play today's run")
    await ada.sees("This attempt counts")
    await ada.press("Select")
    await ada.move()
    room = ada.view["room"]
    await page.get_by_role("link", name="Antehall").click()
    await ada.sees("Go on with your attempt")
    await expect(ada.button("Practise")).to_have_count(0)
    await ada.press("Go on with your attempt")
    await expect(page).to_have_url(address(site, f"/r/{room}"))
    await ada.press("Menu")
    await ada.press("Resign")
    await ada.press("Resign")

    await expect(ada.dialog).to_contain_text("Your rank is 1 of 2.")
    await expect(ada.dialog).not_to_contain_text("does not match")
    await expect(ada.dialog.locator("a[href*='/g/'], a[download]")).to_have_count(0)
    await ada.sees("Best hand")
    await expect(ada.button("Save as a picture")).to_have_count(0)
    score = ada.me["settlement"]["finalScore"]
    await expect(ada.dialog.get_by_label("Your result")).to_have_value(
        f"Antehall daily 2031-02-28 🟥⬜⬜⬜⬜⬜⬜⬜ Ante 1, Small Blind · {score:,} "
        + address(site, "/daily")
    )
    await inspector.check(ada, "daily-result")
    await ada.press("Practise")
    await ada.sees("This run is practice")

    await page.goto(address(site, "/daily"))
    rows = page.locator("tbody tr")
    await expect(rows).to_contain_text(["<b>Ada</b>Guest", "Bobbie"])
    await expect(rows.locator("a[href*='/g/']")).to_have_count(0)
    await inspector.check(ada, "daily")
    await page.get_by_label("Accounts only").check()
    await expect(rows.first).to_contain_text("1Bobbie")

    site.clock.at = MIDNIGHT
    lin = await visitors.open(address(site, "/daily"), PHONE, locale="zh-CN")
    await lin.sees("2031-03-01")
    await lin.page.get_by_role("link", name="前一天").click()
    await expect(lin.page.locator("tbody tr")).to_have_count(2)
    await lin.page.locator("summary").click()
    seed = await lin.page.locator("dd").first.inner_text()
    assert sha256(seed.encode()).hexdigest() == hash
    chinese = Inspector("zh")
    await chinese.check(lin, "daily-over")
    await lin.page.locator("tbody a[href*='/g/']").first.click()
    await expect(lin.page.get_by_role("slider")).to_be_visible()
    assert inspector.faults + chinese.faults == []
