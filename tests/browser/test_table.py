import json
import random

import pytest
from playwright.async_api import expect

from antehall_engine import calculate_hand_score
from tests.browser.scenes import stop_the_clock
from tests.browser.visitors import PHONE, card_name
from tests.support.players import ENDLESS

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.also_in_firefox(marks=pytest.mark.slow)
async def test_a_newcomer_plays_by_keyboard_alone(server, visitors, players):
    (seated,) = await players.game(server, **ENDLESS)
    ada = await visitors.take_over(server, seated, settings={})
    keyboard, guide = ada.page.keyboard, ada.page.get_by_role("region", name="Guide")
    await expect(guide).to_be_visible()
    await ada.check_screen()
    await keyboard.press("Escape")
    await expect(guide).to_be_hidden()

    by_suit = sorted(seated.hand, key=lambda code: "SHDC".index(code[-1]))
    await keyboard.press("s")
    assert await ada.hand() == [card_name(code) for code in by_suit]
    while not await ada.cards.first.evaluate("card => card === document.activeElement"):
        await keyboard.press("Tab")
    for key in ("Space", "Shift+ArrowRight", "ArrowLeft", "Enter", "8"):
        await keyboard.press(key)
    chosen = [by_suit[1], by_suit[0], by_suit[7]]
    scored = calculate_hand_score(chosen)
    await expect(ada.page.locator(".hand-type")).to_have_text(scored.hand_type.label)
    await expect(ada.page.locator(".is-mult b")).to_have_text(str(scored.multiplier))

    await keyboard.press("p")
    await expect(ada.page.get_by_role("log")).to_contain_text(f"scores {scored.score}.")
    assert ada.events[-1]["cards"] == chosen
    await expect(ada.cards.first).to_be_focused()

    await keyboard.press("?")
    await expect(ada.dialog).to_contain_text("Keys")
    await ada.check_screen()
    await keyboard.press("Escape")
    await expect(ada.cards.first).to_be_focused()


@pytest.mark.slow
async def test_cards_are_dragged_and_settings_are_kept(server, visitors, players):
    (seated,) = await players.game(server, handSize=16, seed="colours", **ENDLESS)
    ada = await visitors.take_over(server, seated)
    first, second, third, *rest = await ada.hand()
    await ada.drag(ada.button(first), ada.button(third))
    assert await ada.hand() == [second, third, first, *rest]
    await expect(ada.button("Play")).to_be_disabled()
    await ada.cards.last.click()
    await ada.press("Discard")
    dragged = await ada.hand()
    assert dragged[:15] == [second, third, first, *rest[:-1]]

    colours = "cards => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    faces = ada.page.locator(".hand .card")
    assert await faces.evaluate_all(colours) == 2
    await ada.press("Sound")
    await ada.press("Menu")
    await ada.dialog.get_by_label("Four-colour deck").check()
    await ada.check_screen()
    await ada.page.reload()
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert await ada.hand() == dragged
    assert await faces.evaluate_all(colours) == 4

    motion = "card => getComputedStyle(card).animationName"
    assert await ada.cards.first.evaluate(motion) == "none"
    await ada.page.emulate_media(reduced_motion="no-preference")
    assert await ada.cards.first.evaluate(motion) == "deal"


async def test_a_silent_network_shows_at_once_and_the_preview_goes_on(server, visitors, players):
    (seated,) = await players.game(server, **ENDLESS)
    sockets = []

    async def prepare(context):
        await stop_the_clock(context)
        await context.route_web_socket("**/ws", lambda it: sockets.append(it.connect_to_server()))

    ada = await visitors.take_over(server, seated, PHONE, prepare, settings={})
    await ada.sees("Hold a card or an item to read it. Drag one to move it.")
    await ada.page.clock.run_for(1000)
    await ada.round_trip()
    sockets[0].on_message(lambda data: None)
    for key in "123":
        await ada.page.keyboard.press(key)
    await ada.page.clock.run_for(1500)
    await ada.sees("The server is not answering")
    scored = calculate_hand_score(seated.hand[:3])
    await expect(ada.page.locator(".hand-type")).to_have_text(f"{scored.hand_type.label} (a guess)")
    await expect(ada.page.locator(".is-mult b")).to_have_text(str(scored.multiplier))

    # Few ranks and suits, so that the rare hands come up.
    chance, ranks = random.Random(0), ["A", "2", "3", "4", "5", "10", "J", "Q", "K", "A"]
    hands = []
    for _ in range(3000):
        some, suits = chance.choice([ranks[:2], ranks[:5], ranks[5:]]), chance.choice(["S", "SHDC"])
        hands.append([chance.choice(some) + chance.choice(suits) for _ in range(5)])
        hands.append(hands[-1][: chance.randint(1, 4)])
    guess = """async (hands) => {
      const { plainHandType } = await import("/static/lib/plain-hand.js");
      const { readCard } = await import("/static/lib/cards.js");
      return JSON.parse(hands).map((hand) => plainHandType(hand.map(readCard))).join(" ");
    }"""
    types = [calculate_hand_score(hand).hand_type.value for hand in hands]
    assert len(set(types)) == 12
    assert (await ada.page.evaluate(guess, json.dumps(hands))).split() == types
