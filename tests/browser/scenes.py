"""Steps through what the page presents, on a clock that moves only when a test says so."""

from tests.browser.visitors import LAPTOP

WATCHING = {"hasSeenGuide": True}
_SHOWN = """() => Object.fromEntries(Object.entries({
  scene: ".played:not(.is-counted), .duel-board, .payout, .outcome, .shop, dialog[open]",
  acting: ".is-acting .effect",
  total: ".goal .total",
  money: ".counter.is-money dd",
  clock: ".goal [role=timer]",
}).map(([name, selector]) => {
  const found = document.querySelector(selector);
  return [name, name === "scene" ? found?.classList[0] : found?.textContent];
}))"""


async def stop_the_clock(context):
    await context.clock.install(time=0)
    await context.clock.pause_at(1)


async def sit_down(visitors, server, seated, device=LAPTOP, **options):
    """At the usual scoring speed."""
    visitor = await visitors.take_over(
        server, seated, device, stop_the_clock, settings=WATCHING, **options
    )
    await visitor.page.clock.run_for(1000)
    return visitor


async def play(visitor, count=1):
    for place in range(count):
        await visitor.page.keyboard.press(str(place + 1))
    await visitor.page.keyboard.press("p")
    await visitor.round_trip()


async def watch_until(visitor, **wanted):
    """Returns what was shown on the way, a quarter of a second apart."""
    seen = []
    for _ in range(60):
        seen.append(await visitor.page.evaluate(_SHOWN))
        if wanted.items() <= seen[-1].items():
            return seen
        await visitor.page.clock.run_for(250)
    raise AssertionError(f"Never {wanted}, but {seen}")


def changes(seen, name):
    """The values that one part of the screen took, in order."""
    return list(dict.fromkeys(each[name] for each in seen))
