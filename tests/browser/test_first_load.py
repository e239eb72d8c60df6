"""What a first visit downloads, and what it leaves for later."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.setups import in_a_round
from tests.browser.visitors import PHONE, address

pytestmark = pytest.mark.asyncio(loop_scope="session")

LIMIT = 200_000
# A size is the compressed body and 300 bytes for the headers.
_SIZES = """() => performance.getEntries()
  .filter((entry) => entry.transferSize)
  .map((entry) => [entry.name, entry.transferSize])"""
LAZY_FOLDERS = (
    "account",
    "collection",
    "house-rules",
    "players",
    "replay",
    "run",
    "scenes",
    "summary",
)


async def downloads(visitor):
    await visitor.page.wait_for_load_state("networkidle")
    loaded = [(urlsplit(url), size) for url, size in await visitor.page.evaluate(_SIZES)]
    assert len(loaded) < 250, "The browser keeps no more entries, so some are missing."
    return loaded


def pictures(loaded):
    names = [url.path.rpartition("/")[2] for url, _ in loaded if "/pictures/" in url.path]
    return {name.removesuffix(".svg") for name in names}


@pytest.mark.parametrize(
    ("locale", "words", "query"), [("en-US", "en.js", ""), ("zh-CN", "zh-Hans.js", "lang=zh-Hans")]
)
async def test_the_front_page_is_light_and_in_one_language(server, visitors, locale, words, query):
    loaded = await downloads(await visitors.open(address(server), PHONE, locale=locale))
    total = sum(size for _, size in loaded)
    print(f"{len(loaded)} requests, {total} bytes")
    assert total < LIMIT
    paths = [url.path for url, _ in loaded]
    assert {path for path in paths if "/text/" in path} == {
        f"/static/text/{name}" for name in ("index.js", words)
    }
    assert [url.query for url, _ in loaded if url.path == "/api/catalog"] == [query]
    assert pictures(loaded) == {"joker", "the_star", "saturn"}
    assert [path for path in paths if path.split("/")[-2] in LAZY_FOLDERS] == []
    assert {path for path in paths if "/static/tournaments/" in path} == {
        f"/static/tournaments/{name}.js" for name in ("links", "followed")
    }


async def test_an_invitation_is_light_too(server, visitors, players):
    (host,) = await players.lobby(server)
    bo = await visitors.open(address(server, f"/r/{host.room}"), PHONE, locale="zh-CN")
    await bo.sees("Ada")
    assert sum(size for _, size in await downloads(bo)) < LIMIT


async def test_a_table_loads_the_pictures_of_what_is_on_it(server, visitors, players):
    seated = await in_a_round(server, players, start={"jokers": ["baron", "rocket"]})
    ada = await visitors.take_over(server, seated, PHONE)
    await expect(ada.page.locator(".jokers img")).to_have_count(2)
    await ada.page.locator(".jokers img").evaluate_all(
        "(images) => Promise.all(images.map((image) => image.decode()))"
    )
    loaded = await downloads(ada)
    print(f"{len(loaded)} requests, {sum(size for _, size in loaded)} bytes")
    assert pictures(loaded) == {"baron", "rocket"}


async def test_the_collection_loads_pictures_as_they_are_scrolled_to(server, visitors):
    ada = await visitors.open(address(server, "/collection"), PHONE)
    images = ada.page.locator(".collection img")
    await images.first.scroll_into_view_if_needed()
    await images.first.evaluate("(image) => image.decode()")
    fetched = await images.evaluate_all("(all) => all.filter((it) => it.naturalWidth).length")
    await images.last.scroll_into_view_if_needed()
    await images.last.evaluate("(image) => image.decode()")
    assert 0 < fetched < await images.count() / 2
