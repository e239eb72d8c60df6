"""Nobody is left to guess what became of a seat, or what was said before they came."""

import pytest
from playwright.async_api import expect

from tests.browser.scenes import sit_down
from tests.browser.test_absence import overlap
from tests.browser.visitors import SMALL_PHONE, address
from tests.support.players import ENDLESS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_one_who_is_invited_learns_the_terms_the_chat_and_of_a_new_host(
    server, visitors, players
):
    (host,) = await players.lobby(server, mode="versus", moveSeconds=45)
    await host.do("chat", text="Anyone?")
    bo = await visitors.open(address(server, f"/r/{host.room}"))
    await bo.sees("Versus · Ada")
    await expect(bo.page.locator(".options dd")).to_have_text(["45", "150", "180"])
    await bo.join("Bo")
    lines = bo.page.get_by_role("log", name="Chat").locator("p")
    await expect(lines).to_have_text(["Ada Anyone?"])

    await host.do("chat", text="Bye")
    await host.do("leaveRoom")
    await bo.sees("You are now the host.")
    await bo.page.reload()
    await expect(lines).to_have_text(["Ada Anyone?", "Ada Bye"])


async def test_a_forced_move_and_a_forfeit_are_told(server, visitors, players):
    options = ENDLESS | {"seats": 3, "moveSeconds": 2, "graceSeconds": 1}
    seated, _, cy = await players.lobby(server, server, server, **options)
    ada = await sit_down(visitors, server, seated, SMALL_PHONE)
    cy.vanish()
    await ada.sees("Away")
    await ada.button("Start game").click()
    await ada.sees("Your time ran out, and a move was made for you.")
    await ada.sees("Bo ran out of time, and a move was made for them.")
    await ada.sees("Cy was away for too long, and forfeited.")
    for width, height in ((390, 720), (844, 390)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        for clocks in (".scoreboard", ".rivals"):
            assert not await overlap(ada.page.get_by_role("alert"), ada.page.locator(clocks))


@pytest.mark.slow
async def test_a_bot_s_turn_in_a_seat_is_told_to_its_team_and_its_owner(server, visitors, players):
    seated = await players.game(server, server, mode="coop", moveSeconds=0, graceSeconds=1)
    ada, bo = [await visitors.take_over(server, player) for player in seated]
    await ada.press("Ready")
    room = bo.page.url
    await bo.page.goto(address(server, "/healthz"))
    await ada.sees("A bot now plays for Bo.")
    await ada.hand()
    await bo.page.goto(room)
    await bo.sees("While you were away, moves were made for you.")
    await ada.sees("Bo is back, and takes over from the bot.")
