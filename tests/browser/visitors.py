"""People at a browser. They find things as a screen reader would, by role and name."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.browser.browsers import HOST
from tests.support.processes import PATIENCE
from tests.support.views import merge_patch

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
REGULAR = {"hasSeenGuide": True, "speed": 0}
PRESET = """if (location.hostname) for (const [name, value] of Object.entries(%s)) {
  localStorage[`antehall%s.${name}`] ??= JSON.stringify(value);
}"""
# Firefox tells its driver neither what crosses a socket nor what the CSP blocks, so the page does.
REPORT_TO_CONSOLE = """window.WebSocket = class extends WebSocket {
  constructor(...all) {
    super(...all);
    this.addEventListener("message", ({ data }) => console.debug(`framereceived ${data}`));
  }
  send(data) {
    console.debug(`framesent ${data}`);
    super.send(data);
  }
};
document.addEventListener("securitypolicyviolation", ({ violatedDirective }) =>
  console.error(`Content Security Policy: ${violatedDirective}`));"""

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


def address(server, path="/", host=HOST):
    return f"http://{host}:{server.port}{path}"


def is_firefox(context):
    return context.browser.browser_type.name == "firefox"


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def card_name(code):
    return f"{RANKS.get(code[:-1], code[:-1])} of {SUITS[code[-1]]}"


class Visitor:
    """One tab. `view` and `events` are read off its socket, to hold the page against."""

    def __init__(self, page, faults):
        self.page = page
        self.view, self.events, self.sent = None, [], []
        self.cards = page.locator(".hand").get_by_role("button")
        self.dialog = page.get_by_role("dialog")
        self.tooltip = page.get_by_role("tooltip")
        page.on("websocket", self._listen)
        page.on("console", self._read_logged_frame)
        # Firefox counts a socket that drops as an error of the page.
        page.on("pageerror", lambda error: "ws://" in error.message or faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def _listen(self, socket):
        socket.on("framesent", lambda data: self.sent.append(json.loads(data)))
        socket.on("framereceived", lambda data: self._receive(json.loads(data)))

    def _read_logged_frame(self, line):
        kind, _, data = line.text.partition(" ")
        if kind == "framesent":
            self.sent.append(json.loads(data))
        elif kind == "framereceived":
            self._receive(json.loads(data))

    def _receive(self, frame):
        if frame["type"] in ("snapshot", "update"):
            self.view = frame.get("state") or merge_patch(self.view, frame["patch"])
            self.events += frame.get("events", [])

    @property
    def you(self):
        return self.view["you"]

    @property
    def me(self):
        return self.view["players"][self.you["playerId"]]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def standing(self, name):
        return self.page.locator(".player-panel", has=self.page.get_by_text(name, exact=True))

    async def sees(self, words):
        await expect(self.page.get_by_text(words).first).to_be_visible()

    async def press(self, name):
        """Clicks a button, and waits for the answer to whatever it sent."""
        await self.button(name).click()
        await self.settled()

    async def tap(self, locator):
        """Firefox's driver has no finger, so there it is a click."""
        await (locator.click() if is_firefox(self.page.context) else locator.tap())

    async def retype(self, field, value):
        """In Firefox, `fill` adds to what a number field holds."""
        await field.press("ControlOrMeta+a")
        await self.page.keyboard.type(str(value))

    async def settled(self):
        """Waits for the answer to the last action, and until the page takes input again."""
        ready = "body:not([data-locked]) .app:not([aria-busy=true])"
        await expect(self.page.locator(ready)).to_be_attached()

    def commands(self):
        """The types of what it has sent to change a room."""
        return [it["type"] for it in self.sent if "seq" in it and it["type"] != "addEntropy"]

    async def freeze_time(self):
        """Stops the page's timers, so that a test decides how soon one input follows another."""
        await self.round_trip()
        await self.page.clock.install(time=0)
        await self.page.clock.pause_at(3600)

    async def round_trip(self):
        """Whatever the page had decided to send is answered by the end of this."""
        ping = "import('/static/state/session.js').then((session) => session.send('ping'))"
        await self.page.evaluate(ping)

    async def create_room(self, name, mode="Classic", **options):
        await self.page.get_by_label("Name").fill(name)
        await self.press("Create a room")
        await self.dialog.get_by_role("radio", name=mode).check()
        await self.dialog.get_by_text("More options").click()
        for option, value in options.items():
            await self.retype(self.dialog.locator(f"[name={option}]"), value)
        await self.press("Create")
        await expect(self.page).to_have_url(re.compile("/r/"))
        return self.page.url

    async def join(self, name):
        await self.page.get_by_label("Name").fill(name)
        await self.press("Join")

    async def hand(self):
        await expect(self.cards.first).to_be_visible()
        return await self.cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    async def move(self, action="Play", count=1):
        for place in range(count):
            # In a large hand, the next card covers this one's middle.
            await self.cards.nth(place).click(position={"x": 10, "y": 30})
        await self.press(action)

    async def drag(self, piece, onto):
        await piece.hover()
        await self.page.mouse.down()
        box = await onto.bounding_box()
        await self.page.mouse.move(box["x"] + box["width"] / 2, box["y"], steps=3)
        await self.page.mouse.up()

    async def accessibility_faults(self):
        """Whatever axe-core finds that is serious."""
        if not await self.page.evaluate("'axe' in window"):
            assert AXE.exists(), "The tests need axe-core. Run `npm ci`."
            await self.page.evaluate(AXE.read_text())
        report = await self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in report["violations"]
            if violation["impact"] in ("serious", "critical")
        ]

    async def check_screen(self):
        """axe-core finds nothing serious, and nothing sticks out sideways."""
        assert not await self.accessibility_faults()
        width = await self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]


class Visitors:
    """Opens browsers. The test fails if a page threw or broke its CSP, which allows one host."""

    def __init__(self, browser):
        self._launched = browser
        self._contexts, self.faults = [], []

    async def open(self, url, device=LAPTOP, **options):
        """A browser with storage of its own, and so a player of its own."""
        return await self.open_tab(await self._browser(device, **options), url)

    async def take_over(self, server, player, device=LAPTOP, prepare=None, host=HOST, **options):
        """A browser that comes back to the seat of a player whom the test has brought so far."""
        url = address(server, f"/r/{player.room}", host)
        saved = {"token": player.token, "player": player.id, "games": [{"room": player.room}]}
        context = await self._browser(device, saved=saved, **options)
        if prepare:
            await prepare(context)
        visitor = await self.open_tab(context, url)
        await expect(visitor.page.locator(".room-label")).to_contain_text(player.room)
        await expect(visitor.page.locator(".app:not([aria-busy=true])")).to_be_attached()
        return visitor

    async def _browser(self, device, settings=REGULAR, saved=None, base_path="", **options):
        usual = {"locale": "en-US", "reduced_motion": "reduce"}
        context = await self._launched.new_context(**usual | device | options)
        preset = json.dumps({"settings": settings, **(saved or {})})
        await context.add_init_script(PRESET % (preset, base_path))
        if is_firefox(context):
            await context.add_init_script(REPORT_TO_CONSOLE)
        context.set_default_timeout(PATIENCE * 1000)
        self._contexts.append(context)
        return context

    async def open_tab(self, context, url):
        visitor = Visitor(await context.new_page(), self.faults)
        await visitor.page.goto(url)
        return visitor

    async def close(self):
        for context in self._contexts:
            await context.close()
        assert not self.faults, self.faults
