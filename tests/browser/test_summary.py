"""A game ends on a summary that can be shared."""

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.visitors import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

HEIGHTS = """bars => bars.map((bar) => ["score", "target"].map(
  (name) => Number(bar.style.getPropertyValue(`--${name}`))))"""


async def test_a_lost_run_is_summed_up_and_shared(server, visitors, players):
    start = {"cards": ["AS"] * 30, "jokers": ["egg"], "money": 20}
    (seated,) = await players.game(server, mode="run", deck="blue_deck", start=start)
    await seated.do("selectBlind")
    await seated.play(5)
    for command in ("reroll", "leaveShop", "selectBlind"):
        await seated.do(command)
    await seated.discard(2)
    while not seated.me["gameOver"]:
        await seated.play()
    ada = await visitors.take_over(server, seated, SMALL_PHONE)

    cause = "Fell at Big Blind of ante 1, with 80 against 450."
    summary = ada.page.get_by_role("region", name="Summary")
    await expect(summary).to_contain_text(
        f"{cause}Solo run · House rules · Blue Deck · White Stake"
    )
    await expect(summary.get_by_role("img", name="Egg")).to_be_visible()
    await expect(summary.locator(".best-hand p")).to_have_text("Best hand · Flush Five3,440")
    await expect(summary.locator("dd")).to_have_text(["6", "10", "2", "$5"])
    bars = summary.locator(".score-chart li")
    await expect(bars).to_contain_text(["3,440 / 300 · Beaten", "80 / 450 · Lost"])
    (won, first_target), (lost, second_target) = await bars.evaluate_all(HEIGHTS)
    assert 0 < lost < first_target < second_target < won == 1

    async with ada.page.expect_download() as started:
        await ada.press("Save as a picture")
    with Image.open(await (await started.value).path()) as picture:
        assert picture.size == (1200, 630)
        # The beaten round's bar and the lost one's.
        colours = {colour[:3] for _, colour in picture.getcolors(10**6)}
        assert {(0x2A, 0x8A, 0x5F), (0xBD, 0x35, 0x2E)} <= colours

    shared = await summary.get_by_role("textbox").input_value()
    assert cause in shared
    stranger = await visitors.open(shared.split()[-1])
    await expect(stranger.dialog).to_contain_text(cause)


async def test_in_classic_only_the_best_score_wins(server, visitors, players):
    seated, bo = await players.game(server, server, seed="places", targetScore=1, moveSeconds=0)
    await seated.play(1)
    await bo.play(5)
    assert bo.me["totalScore"] > seated.me["totalScore"]
    ada = await visitors.take_over(server, seated)
    await expect(ada.dialog.get_by_role("heading")).to_have_text("Target reached")
    await ada.sees("2nd of 2 · Classic")
    await ada.dialog.get_by_label("Whose summary").select_option("Bo")
    await ada.sees(f"Scored {bo.me['totalScore']}, against a target of 1.")
    await ada.sees("1st of 2 · Classic")


async def test_a_secret_seed_leaves_the_summary_but_no_way_to_the_cards(server, visitors, players):
    (seated,) = await players.game(server, mode="run", daily=True)
    await seated.do("resign")
    assert "secretUntil" in seated.view
    ada = await visitors.take_over(server, seated)
    await expect(ada.dialog.locator(".cause")).to_contain_text("Resigned.")
    spoilers = ".seed-check, .sharing, a[href*='/g/'], a[download]"
    await expect(ada.dialog.locator(spoilers)).to_have_count(0)
