"""Two deployments on one site, behind the shipped nginx: one at the root, and one under a path."""

import re

import httpx
import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from antehall_client import Client
from antehall_server.http.base_path import parse_base_path
from antehall_server.http.pages import WEB
from antehall_server.protocol.text import parse_room_code
from tests.browser.browsers import SECURE_HOST
from tests.browser.visitors import PHONE, address
from tests.support.nginx import Nginx
from tests.support.processes import Server, antehall

BASE = "/games/antehall"
in_browser_loop = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    flags = ["--base-path", "games/antehall/", "--no-rate-limits"]
    with Server(tmp_path_factory.mktemp("node"), *flags) as node:
        yield node
        node.assert_no_bugs_logged()


@pytest.fixture(scope="module")
def site(server, node):
    with Nginx(node.directory, server, server, paths={BASE: node}) as nginx:
        yield nginx


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("", ""),
        ("/", ""),
        ("games/antehall", BASE),
        ("//games//antehall/", BASE),
        ("https://example.com/games/antehall/", BASE),
        ("/%E6%B8%B8%E6%88%8F/~ada/v1.2", "/游戏/~ada/v1.2"),
    ],
)
def test_the_flag_is_read_as_people_type_it(typed, path):
    assert parse_base_path(typed) == path


@pytest.mark.parametrize("typed", ["/a/../b", "/a b", "/a?b", '/"a"', "/{a}"])
def test_what_cannot_be_a_path_is_refused(typed):
    with pytest.raises(ValueError, match="is not a name"):
        parse_base_path(typed)


def test_an_invitation_is_read_under_any_path():
    assert parse_room_code("https://example.com/r/cards/r/K7QX2M") == "K7QX2M"


def test_the_pages_code_names_no_address_from_the_root():
    from_root = re.compile(r"""(href: |src: |fetch\(|import\(|url\(|callApi\()["'`]/""")
    files = [path for path in WEB.rglob("*") if path.suffix in (".js", ".css")]
    assert [path.name for path in files if from_root.search(path.read_text())] == []


def test_only_the_probes_stay_at_the_root(node):
    assert f"Antehall is at {node.http}{BASE}/\n" in node.output
    for path in ("/healthz", "/readyz", f"{BASE}/readyz", f"{BASE}/R/K7QX2M"):
        assert node.get(path)[0] == 200
    for path in ("/", "/api/rooms", "/static/main.js", f"{BASE}2/"):
        status, reason = node.get(path)
        assert (status, f"is at {BASE}/." in reason) == (404, True)
    assert '"NOT_FOUND"' in node.get(f"{BASE}/api/nothing")[1]
    moved = httpx.get(f"{node.http}{BASE}?from=mail", trust_env=False)
    assert moved.headers["Location"] == f"{BASE}/?from=mail"


@in_browser_loop
async def test_programs_reach_it_by_its_socket_or_its_front_page(site, node):
    for url in (f"ws://127.0.0.1:{site.port}{BASE}/ws", f"{site.http}{BASE}/"):
        async with Client(url) as ada:
            room = await ada.create_room(mode="classic", public=True)
            assert room in [each["room"] for each in await ada.public_rooms()]
    with pytest.raises(InvalidStatus) as refused:
        await connect(node.url, proxy=None)
    assert f"is at {BASE}/ws".encode() in refused.value.response.body
    flags = "--players 2 --seconds 1 --ramp-up 0 --think 0.01 --processes 1 --max-errors 0"
    result = antehall("loadtest", "--url", f"{site.http}{BASE}", *flags.split())
    assert result.returncode == 0, result.stderr


@in_browser_loop
async def test_friends_play_under_a_path_and_nothing_leaves_it(site, visitors):
    front = address(site, f"{BASE}/")
    ada = await visitors.open(address(site))
    await ada.create_room("At the root")
    player_at_root = ada.you["playerId"]

    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    await ada.page.goto(address(site, BASE))
    await expect(ada.page.get_by_label("Name")).to_be_empty()
    asked.clear()
    await ada.page.reload()
    await ada.create_room("Ada", plays=1, moveSeconds=0)
    assert ada.you["playerId"] != player_at_root
    invitation = await ada.page.get_by_label("Invitation link").input_value()
    assert invitation == ada.page.url == f"{front}r/{ada.view['room']}"

    bo = await visitors.open(invitation, PHONE)
    await bo.sees("Ada")
    await bo.join("Bo")
    await ada.press("Start game")
    await ada.move()
    await bo.move()
    await expect(ada.dialog).to_contain_text("The seed matches")
    links = await ada.page.locator("a[href]").evaluate_all("links => links.map((a) => a.href)")
    assert f"{front}g/{ada.view['gameId']}?seat=0" in links
    await ada.page.goto(f"{front}p/{ada.you['playerId']}")
    await ada.page.locator(f"a[href='{front}g/{ada.view['gameId']}?seat=0']").click()
    await expect(ada.page.get_by_role("slider")).to_be_visible()
    await ada.page.keyboard.press("h")
    await expect(ada.dialog).to_contain_text("Poker hands")
    await ada.page.goto(f"{front}collection?q=blueprint")
    await expect(ada.page.locator(".collection img.is-loaded").first).to_be_visible()
    assert [url for url in asked + links if not url.startswith(front)] == []

    use_the_sdk = """async (front) => {
      const { Client } = await import(`${front}static/client/index.js`);
      const client = new Client({ url: front });
      await client.send("ping");
      await client.account.signUp("under_a_path", "correct horse");
      return (await client.account.linkCode(front)).url;
    }"""
    assert (await ada.page.evaluate(use_the_sdk, front)).startswith(f"{front}#link=")


@in_browser_loop
@pytest.mark.parametrize("base", ["", BASE])
async def test_it_installs_to_a_home_screen_from_either_place(site, visitors, base):
    front = address(site, f"{base}/", SECURE_HOST)
    ada = await visitors.open(f"{front}leaderboard")
    devtools = await ada.page.context.new_cdp_session(ada.page)
    found = await devtools.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == front
    measure = """async (src) => {
      const picture = Object.assign(new Image(), { src });
      await picture.decode();
      return `${picture.width}x${picture.height}`;
    }"""
    icons = found["manifest"]["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert icon["url"].startswith(front)
        assert await ada.page.evaluate(measure, icon["url"]) == icon["sizes"]
