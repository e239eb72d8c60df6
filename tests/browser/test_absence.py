"""What the page says of being away, and what becomes of things that wait to be sent."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.setups import buy, shopper
from tests.browser.visitors import SMALL_PHONE, address

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_the_cost_of_being_away_follows_the_room_s_clocks(start_server, visitors, players):
    server = start_server()
    seated, bo = await players.game(server, server, mode="versus", moveSeconds=600)
    ada = await visitors.take_over(server, seated, SMALL_PHONE)
    terms = re.compile("After 10 minutes without a move.*After 3 minutes away, you forfeit.")
    await ada.press("Menu")
    await expect(ada.dialog).to_contain_text(terms)
    await ada.dialog.get_by_role("link", name="Front page").click()
    await ada.sees("It is going on without you. After 3 minutes away, you forfeit.")
    await bo.until(lambda: not bo.view["players"][seated.id]["connected"])
    await ada.check_screen()
    await ada.press("Go back")

    # Neither Back nor the logo leaves without a word.
    await ada.page.go_back()
    await expect(ada.dialog).to_contain_text(terms)
    await ada.press("Cancel")
    await ada.page.get_by_role("link", name="Antehall").click()
    await expect(ada.dialog).to_contain_text(terms)
    await ada.press("Cancel")

    await ada.page.get_by_role("button", name="Select").first.click()
    await ada.hand()
    await bo.close()
    await expect(ada.page.locator(".player-panel")).to_contain_text(re.compile("Forfeits in [23]:"))

    server.kill()
    banner = ada.page.locator(".banner")
    await expect(banner).to_contain_text(terms)
    for width, height in ((390, 720), (844, 390)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        for part in (".top-bar", ".scoreboard", ".rivals", ".hand"):
            assert not await overlap(banner, ada.page.locator(part)), (part, width)


async def overlap(one, other):
    a, b = await one.bounding_box(), await other.bounding_box()
    spans = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in spans)


async def test_one_who_forfeited_is_told_why(server, visitors, players):
    seated, bo = await players.game(server, server, mode="versus", graceSeconds=1)
    ada = await visitors.take_over(server, seated)
    await ada.page.goto(address(server))
    await bo.until(lambda: bo.view["gameStatus"] == "finished")
    await ada.sees("It ended while you were away.")
    await ada.press("Results")
    await expect(ada.dialog).to_contain_text("You were away for too long, and forfeited.")


class Network:
    """Stands between a page and the server, and loses frames in either direction on request."""

    def __init__(self):
        self.loses_commands = self.loses_replies = False
        self.sockets = []

    async def attach(self, context):
        await context.route_web_socket("**/ws", self._relay)

    def _relay(self, page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda data: self.loses_commands or server_side.send(data))
        server_side.on_message(lambda data: self.loses_replies or page_side.send(data))
        self.sockets.append(page_side)


@pytest.mark.parametrize("lost", ["loses_commands", "loses_replies"])
async def test_a_waiting_move_shows_outlives_a_reload_and_counts_once(
    server, visitors, players, lost
):
    seated, network = await shopper(server, players), Network()
    ada = await visitors.take_over(server, seated, prepare=network.attach)
    await ada.round_trip()
    setattr(network, lost, True)
    await ada.page.get_by_role("button", name="Reroll $5").click()
    await ada.sees("Waiting for the server to answer your last action")
    await network.sockets[0].close()
    await ada.sees("Your last action is waiting to be sent. Your game is saved, and waits for you.")

    await ada.page.goto("about:blank")
    setattr(network, lost, False)
    await ada.page.goto(address(server, f"/r/{seated.room}"))
    await expect(ada.button("Reroll $6")).to_be_enabled()
    await ada.round_trip()
    await expect(ada.button("Reroll $6")).to_be_enabled()
    await expect(ada.page.locator(".notice")).to_have_count(0)


async def test_a_move_chosen_offline_is_not_made_in_a_later_turn(server, visitors, players):
    seated, network = await shopper(server, players), Network()
    ada = await visitors.take_over(server, seated, prepare=network.attach)
    await ada.round_trip()
    network.loses_commands = True
    await ada.button("Reroll $5").click()
    await ada.page.goto("about:blank")

    seated = await players.resume(server, seated)
    await seated.do("leaveShop")
    await seated.do("selectBlind")
    await seated.play(5)
    network.loses_commands = False
    await ada.page.goto(address(server, f"/r/{seated.room}"))
    await ada.sees("The game has moved on since you chose that.")
    await expect(ada.button("Reroll $5")).to_be_enabled()


async def test_chat_that_is_not_sent_stays_in_the_field(start_server, visitors, players):
    server = start_server()
    (seated,) = await players.lobby(server)
    ada = await visitors.take_over(server, seated)
    field = ada.page.get_by_label("Message")
    for count in range(100):
        await field.fill(f"line {count}")
        await field.press("Enter")
        await ada.round_trip()
        if await field.input_value():
            break
    await ada.sees("You are chatting too fast.")
    await ada.page.reload()
    await expect(field).to_have_value(f"line {count}")
    await ada.settled()

    server.kill()
    await ada.sees("Reconnecting")
    await field.press("Enter")
    await ada.sees("You are offline.")
    await expect(field).to_have_value(f"line {count}")


@pytest.mark.slow
async def test_a_search_goes_on_after_a_reload(server, visitors, players):
    ada = await visitors.open(address(server))
    await ada.press("Classic")
    await ada.page.reload()
    await ada.sees("Looking for an opponent")
    await (await players.guest(server, "Bo")).do("quickMatch", mode="classic")
    await expect(ada.standing("Bo")).to_be_visible()


async def test_finished_games_never_push_out_an_unfinished_one(server, visitors, players):
    seated = await shopper(server, players, seed="s1")
    await buy(seated, "hieroglyph")
    ada = await visitors.take_over(server, seated)
    await ada.page.get_by_role("link", name="Antehall").click()
    await ada.page.evaluate("""() => {
      const finished = Array.from({ length: 12 }, (_, n) => ({ room: `OVER${n}`, isOver: true }));
      const games = [...finished, ...JSON.parse(localStorage["antehall.games"])];
      localStorage["antehall.games"] = JSON.stringify(games);
    }""")
    await ada.press("Start a solo run")
    await ada.press("Menu")
    await ada.press("Resign")
    await expect(ada.dialog).to_contain_text("Give up this game? It ends here.")
    await ada.press("Resign")
    await ada.press("Front page")
    saved = ada.page.locator(f"[data-room='{seated.room}'] small")
    await expect(saved).to_have_text([re.compile("^Ante 0 · "), re.compile(f" · {seated.room}$")])
