"""Renders icon.svg as the PNG files that home screens want: python -m tests.pictures.icons"""

import asyncio
from io import BytesIO

from PIL import Image
from playwright.async_api import async_playwright

from antehall_server.http.pages import WEB
from tests.browser.browsers import launch_chromium

# A phone cuts its own shape out of some, so those fill their corners and keep a margin.
CUT = "background: #0a1719; padding: 12vw"
ICONS = {"192": (192, ""), "512": (512, ""), "maskable": (512, CUT), "apple": (180, CUT)}


async def main():
    drawing = (WEB / "icon.svg").read_text()
    async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
        for name, (side, style) in ICONS.items():
            page = await browser.new_page(viewport={"width": side, "height": side})
            await page.set_content(f'<body style="margin: 0; {style}">{drawing}')
            picture = Image.open(BytesIO(await page.screenshot(omit_background=True)))
            picture.quantize(32).save(WEB / f"icons/{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
