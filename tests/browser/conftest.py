"""One of each browser for all the tests of a worker, so they share one event loop too."""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browser.browsers import launch_chromium, launch_firefox
from tests.browser.geometry import Inspector
from tests.browser.visitors import Visitors
from tests.support.players import Players
from tests.support.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("also_in_firefox"):
        firefox = pytest.param("firefox", **marker.kwargs)
        metafunc.parametrize("browser", ["chromium", firefox], indirect=True)


def pytest_collection_modifyitems(items):
    """Firefox is slower, so it runs a test with the first of its other parameters only."""
    firsts = {}
    for item in [item for item in items if item.get_closest_marker("also_in_firefox")]:
        in_firefox = item.callspec.params["browser"] == "firefox"
        if in_firefox and firsts.setdefault(item.function, item) is not item:
            items.remove(item)
    items.sort(key=lambda item: item not in firsts.values())  # So only one worker starts Firefox.


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    async with async_playwright() as started:
        yield started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright):
    async with await launch_chromium(playwright) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def full_chromium(playwright):
    async with await launch_chromium(playwright, full=True) as browser:
        yield browser


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def firefox(playwright):
    async with await launch_firefox(playwright) as browser:
        yield browser


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest_asyncio.fixture(loop_scope="session")
async def visitors(browser):
    made = Visitors(browser)
    yield made
    await made.close()


@pytest_asyncio.fixture(loop_scope="session")
async def players():
    made = Players()
    yield made
    await made.close()


@pytest.fixture(params=["en-US", "zh-CN"])
def screens(request):
    inspector = Inspector(request.param)
    yield inspector
    assert not inspector.faults, "\n".join(inspector.faults)
