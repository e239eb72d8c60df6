"""Holds a screen against every size that the page promises to fit, and finds English in Chinese."""

import asyncio
import os
from pathlib import Path

from playwright.async_api import expect

from tests.browser.visitors import is_firefox

_FIND_FAULTS = (Path(__file__).parent / "geometry.js").read_text()
_FIND_ENGLISH = (Path(__file__).parent / "english.js").read_text()
_SET_OPACITY = """(opacity) => document.querySelectorAll("body, dialog").forEach(
  (each) => (each.style.opacity = opacity))"""
_SIDES = ("top", "right", "bottom", "left")
# The width and height, and the safe area's insets.
SIZES = [
    (1366, 650, (0, 0, 0, 0)),  # What a browser leaves of a small laptop's screen.
    (768, 1024, (24, 0, 20, 0)),
    (844, 390, (0, 47, 21, 47)),
    (390, 844, (47, 0, 34, 0)),  # Installed on the home screen.
    (390, 720, (0, 0, 0, 0)),
    (360, 640, (0, 0, 0, 0)),
]
# Chinese takes less room than English, so without $ALL_SIZES it gets the lowest and the narrowest.
TIGHTEST = [SIZES[2], SIZES[-1]]
NAMES = [f"{number} Wolfeschlegelsteinhausenberger" for number in range(6)] + ["W" * 32, "长" * 32]


async def call(visitor, module, function, *arguments):
    """Goes on by the page's own functions, which are the same in every language and size."""
    script = f"""async (all) => {{
      await (await import("/static/state/{module}.js")).{function}(...all);
      (await import("/static/lib/redraw.js")).redraw();
      await new Promise(requestAnimationFrame);
    }}"""
    await visitor.settled()
    await visitor.page.evaluate(script, arguments)
    await visitor.settled()


class Inspector:
    """Collects the faults of one visitor's screens. With $SCREENSHOTS, it saves pictures there."""

    def __init__(self, language):
        self.language, self.faults = language, []

    async def check(self, visitor, name, main_action=None):
        """`main_action` is a CSS selector. axe-core runs at the last size, the smallest."""
        page, main = visitor.page, None
        if main_action:
            await expect(page.locator(main_action).last).to_be_visible()
            main = await page.locator(main_action).last.element_handle()
        await visitor.settled()
        await page.evaluate("scrollTo(0, 0)")
        # In Firefox, taking one adds a style that the page's CSP refuses.
        folder = not is_firefox(page.context) and os.environ.get("SCREENSHOTS")
        # Painting each size would take longer than measuring it.
        await page.evaluate(_SET_OPACITY, "" if folder else "0")
        is_chinese = self.language.startswith("zh")
        sizes = TIGHTEST if is_chinese and not (folder or os.environ.get("ALL_SIZES")) else SIZES
        async for size, insets in _each_size(page, sizes):
            where = f"{name}-{self.language}-{size}"
            found = await page.evaluate(_FIND_FAULTS, [main, list(insets)])
            self.faults += [f"{where}: {fault}" for fault in found]
            if folder:
                await page.screenshot(path=Path(folder) / f"{where}.png", caret="initial")
        await page.evaluate(_SET_OPACITY, "")
        if is_firefox(page.context):
            return  # The rest does not depend on the browser.
        self.faults += [f"{name}: {fault}" for fault in await visitor.accessibility_faults()]
        if is_chinese:
            english = await page.evaluate(_FIND_ENGLISH, _typed_by_users(visitor.view))
            self.faults += [f"{name}: {text!r} is not translated" for text in english]

    async def check_dialog(self, visitor, name, main_action=".dialog-head button"):
        await call(visitor, "dialog", "openDialog", name)
        await self.check(visitor, name, main_action)
        await call(visitor, "dialog", "closeDialog")


async def _each_size(page, sizes):
    """Only Chromium can be given a safe area."""
    devtools = None if is_firefox(page.context) else await page.context.new_cdp_session(page)
    for width, height, insets in sizes:
        steps = [page.set_viewport_size({"width": width, "height": height})]
        if devtools:
            safe_area = {"insets": dict(zip(_SIDES, insets, strict=True))}
            steps.append(devtools.send("Emulation.setSafeAreaInsetsOverride", safe_area))
        await asyncio.gather(*steps)
        yield f"{width}x{height}", insets if devtools else (0, 0, 0, 0)
    if devtools:
        await devtools.detach()


def _typed_by_users(view):
    if not view:
        return []
    return [view["options"].get("seed", ""), *(each["name"] for each in view["players"].values())]
