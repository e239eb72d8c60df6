import asyncio
import ssl
from contextlib import suppress

import pytest
import trustme
from playwright.async_api import expect

from tests.browser.visitors import HOST, PHONE, address
from tests.support.players import ENDLESS
from tests.support.processes import antehall

pytestmark = pytest.mark.asyncio(loop_scope="session")

OLD_SECRET, NEW_SECRET = "o" * 32, "n" * 32


async def test_a_frozen_tab_catches_up_on_waking_after_a_restart(start_server, visitors, players):
    server = start_server()
    seated, bo = await players.game(server, server, **ENDLESS)
    ada = await visitors.take_over(server, seated, PHONE)
    await ada.cards.first.tap()
    lifecycle = await ada.page.context.new_cdp_session(ada.page)
    await lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    server.kill()
    server.start()
    bo = await players.resume(server, bo)
    await bo.play()

    await lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    await expect(ada.standing("Bo")).to_contain_text("51 hands left")
    await expect(ada.cards.first).to_have_attribute("aria-pressed", "true")


async def test_an_unlocked_phone_replaces_a_socket_that_died_silently(server, visitors, players):
    seated, bo = await players.game(server, server, **ENDLESS)
    sockets = []

    async def prepare(context):
        await context.clock.install(time=0)
        await context.clock.pause_at(3600)
        await context.route_web_socket("**/ws", lambda it: sockets.append(it.connect_to_server()))

    ada = await visitors.take_over(server, seated, PHONE, prepare)
    await ada.settled()
    sockets[0].on_message(lambda data: None)
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await bo.play()
    # Too short a time for the routine ping to have noticed.
    for _ in range(3):
        await ada.page.clock.run_for(1300)
    await expect(ada.standing("Bo")).to_contain_text("51 hands left")
    assert len(sockets) == 2


async def test_a_second_tab_takes_the_game_and_the_first_says_so(server, visitors, players):
    (seated,) = await players.game(server, **ENDLESS)
    first = await visitors.take_over(server, seated)
    second = await visitors.open_tab(first.page.context, first.page.url)
    await first.sees("The game moved to another tab")
    await first.check_screen()
    await second.move()
    hand = await second.hand()

    await first.press("Continue here")
    assert await first.hand() == hand
    await second.sees("The game moved to another tab")


async def test_refusals_are_put_in_plain_words(server, visitors, players):
    (host,) = await players.lobby(server, seats=1)
    bo = await visitors.open(address(server, f"/r/{host.room.lower()}"))
    await bo.check_screen()
    await bo.join("Bo")
    await bo.sees("Every seat is taken, but you can watch.")

    await bo.page.goto(address(server))
    await bo.page.get_by_label("Room code").fill("nope")
    await bo.press("Go")
    await expect(bo.page.get_by_role("alert")).to_contain_text("There is no such room.")

    # The whole link does for a code, and the offer to watch comes with its button.
    await bo.page.get_by_label("Room code").fill(address(server, f"/r/{host.room}"))
    await bo.press("Go")
    await bo.sees("Every seat is taken, but you can watch.")
    await bo.press("Watch")
    await expect(bo.button("Take a seat")).to_be_disabled()


async def test_a_seat_outlives_a_new_token_secret_and_a_lost_one_is_explained(
    start_server, visitors, players
):
    server = start_server("--token-secret", OLD_SECRET)
    (seated,) = await players.game(server, **ENDLESS)
    ada = await visitors.take_over(server, seated)

    server.flags = ["--token-secret", f"{NEW_SECRET},{OLD_SECRET}"]
    server.terminate()
    await ada.page.evaluate("localStorage['antehall.games'] = '[{\"room\": \"OTHER2\"}]'")
    server.start()
    await ada.move()
    assert ada.me["playsLeft"] == 51
    assert seated.token not in await ada.page.evaluate("localStorage['antehall.token']")
    assert "OTHER2" in await ada.page.evaluate("localStorage['antehall.games']")

    await ada.page.evaluate("localStorage['antehall.token'] = '\"stale\"'")
    await ada.page.reload()
    await ada.sees("The server no longer knows you")
    await expect(ada.button("Watch")).to_be_visible()
    assert await ada.page.evaluate("localStorage['antehall.games']") == "[]"


@pytest.mark.slow
async def test_a_slow_reader_comes_back_and_a_closed_room_says_so(
    server, shared_redis, visitors, players
):
    (seated,) = await players.game(server, **ENDLESS)
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    async def prepare(context):
        await context.clock.install()
        await context.route_web_socket("**/ws", relay)

    ada = await visitors.take_over(server, seated, prepare=prepare)
    await sockets[0].close(code=4002)
    await ada.move()
    await expect(ada.page.locator(".is-handsLeft dd")).to_have_text("51")

    closing = ["close", seated.room, "--yes", "--redis-url", shared_redis.url]
    assert (await asyncio.to_thread(antehall, *closing)).returncode == 0
    await ada.sees("The server's operator has closed that room.")
    await ada.page.clock.fast_forward(60_000)
    await ada.sees("The server's operator has closed that room.")
    await expect(ada.button("Start a solo run")).to_be_visible()
    await expect(ada.button("Continue")).to_be_hidden()


async def test_the_page_works_behind_a_proxy_that_ends_tls(server, visitors):
    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(pump(reader, upstream_writer), pump(upstream_reader, writer))

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(HOST).configure_cert(tls)
    proxy = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls)
    try:
        origin = f"https://{HOST}:{proxy.sockets[0].getsockname()[1]}"
        ada = await visitors.open(origin, ignore_https_errors=True)
        await ada.create_room("Ada")
        link = ada.page.get_by_label("Invitation link")
        await expect(link).to_have_value(f"{origin}/r/{ada.view['room']}")
    finally:
        proxy.close()
