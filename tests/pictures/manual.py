"""Takes the pictures of docs/images/ in real games: python -m tests.pictures.manual"""

import asyncio
import tempfile
from collections import Counter
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.browser.browsers import launch_chromium
from tests.browser.geometry import call
from tests.browser.visitors import PHONE, Visitors
from tests.support.players import Players, in_step
from tests.support.processes import Server

IMAGES = Path(__file__).parents[2] / "docs/images"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}
JOKERS = [
    "greedy_joker",
    {"id": "green_joker", "value": 6},
    "fibonacci",
    "droll_joker",
    "the_tribe",
]
START = {"ante": 3, "jokers": JOKERS, "consumables": ["the_chariot", "jupiter"], "money": 23}
FRAME_MS = 60

# The tests install this font, so the pictures have the same one wherever they are made.
USE_FONT = """() => {
  document.documentElement.style.setProperty("--sans", "Noto Sans CJK SC");
  document.documentElement.style.setProperty("--serif", "Noto Serif CJK SC");
  return Promise.all([...document.images].map((image) => image.decode()));
}"""
ADVANCE_ANIMATIONS = """(ms) => document.getAnimations()
  .filter((each) => each.timeline === document.timeline)
  .forEach((each) => (each.currentTime += ms))"""


async def photo(visitor):
    await visitor.page.evaluate(USE_FONT)
    return Image.open(BytesIO(await visitor.page.screenshot())).convert("RGB")


def best_suit(hand):
    """Up to five cards of the suit that it has most of."""
    ((suit, _),) = Counter(card[-1] for card in hand).most_common(1)
    return [card for card in hand if card.endswith(suit)][:5]


async def dealt_diamonds(server, players, count, mode, blind, **options):
    """The players of the first game whose host is dealt five diamonds."""
    for seed in range(1000):
        start = START | {"blind": blind}
        seated = await players.game(
            *[server] * count, mode=mode, seed=str(seed), start=start, **options
        )
        for player in seated:
            await player.do("selectBlind")
        await in_step(*seated)
        if sum(card.endswith("D") for card in seated[0].hand) >= 5:
            return seated
        for player in seated:
            await player.close()
    raise AssertionError("No seed deals five diamonds")


async def select_flush(visitor):
    await visitor.hand()
    for card in best_suit(visitor.you["hand"]):
        await call(visitor, "hand", "toggleCard", card)
    await visitor.round_trip()


async def duel(server, players, visitors):
    host, bo, cy, di = await dealt_diamonds(server, players, 4, "versus", "boss", seats=4)
    await di.do("selectCards", action="play", selectedCards=best_suit(di.hand))
    for rival in (bo, cy, cy, cy, di):
        await rival.play(5)
    ada = await visitors.take_over(server, host, LAPTOP)
    await select_flush(ada)
    await call(ada, "hand", "playSelection", "play")
    (await photo(ada)).save(IMAGES / "duel.webp", quality=85)


async def phones(server, players, visitors):
    (seated,) = await dealt_diamonds(server, players, 1, "run", "small")
    ada = await visitors.take_over(server, seated, SMALL_PHONE)
    await select_flush(ada)
    photos = [await photo(ada)]
    await call(ada, "hand", "playSelection", "play")
    photos.append(await photo(ada))
    await call(ada, "moves", "makeMove", "leaveShop")
    mei = await visitors.take_over(server, seated, SMALL_PHONE, locale="zh-CN")
    await mei.page.locator(".blinds").wait_for()
    photos.append(await photo(mei))
    (width, height), gap = photos[0].size, 30
    row = Image.new("RGBA", (3 * width + 2 * gap, height))
    for place, each in enumerate(photos):
        row.paste(each, (place * (width + gap), 0))
    row.save(IMAGES / "phones.webp", quality=80)


async def scoring(server, players, visitors):
    """The page's timers and animations stand still, and are moved on one frame at a time."""
    (seated,) = await dealt_diamonds(server, players, 1, "run", "big")
    ada = await visitors.take_over(
        server,
        seated,
        {"viewport": {"width": 1100, "height": 620}, "device_scale_factor": 0.8},
        prepare=lambda context: context.clock.install(),
        settings={"hasSeenGuide": True},
        reduced_motion="no-preference",
    )
    await select_flush(ada)
    await ada.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    frames = [await photo(ada)] * 12
    devtools = await ada.page.context.new_cdp_session(ada.page)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 1"))
    await ada.page.keyboard.press("p")
    await ada.page.locator(".played-cards").wait_for()
    while await ada.page.locator(".played-cards").count():
        frames.append(await photo(ada))
        await ada.page.evaluate(ADVANCE_ANIMATIONS, FRAME_MS)
        await ada.page.clock.run_for(FRAME_MS)
    first, *rest = frames + frames[-1:] * 15
    options = {"duration": FRAME_MS, "quality": 60, "minimize_size": True}
    first.save(IMAGES / "scoring.webp", save_all=True, append_images=rest, **options)


async def main(folder):
    with Server(folder, "--no-rate-limits") as server:
        async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
            players, visitors = Players(), Visitors(browser)
            for picture in (duel, phones, scoring):
                await picture(server, players, visitors)
            await players.close()
            await visitors.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
