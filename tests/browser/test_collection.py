"""The collection page, and what an item says of itself on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.geometry import Inspector
from tests.browser.setups import in_a_round
from tests.browser.visitors import PHONE, address

pytestmark = pytest.mark.asyncio(loop_scope="session")

BROKEN_PICTURES = """(images) => Promise.all(images.map((image) => {
  image.loading = "eager";
  return image.decode().then(() => [], () => [image.src]);
})).then((found) => found.flat())"""


def titles(visitor):
    return visitor.page.locator(".collection .title > b")


async def test_it_lists_everything_and_is_searched_in_either_language(server, visitors):
    ada = await visitors.open(address(server), PHONE)
    await ada.page.get_by_role("link", name="Collection").click()
    await ada.page.get_by_label("Kind").select_option("jokers")
    await ada.page.get_by_label("From").select_option("base")
    await ada.sees("150 entries")
    pictures = ada.page.locator(".collection img")
    await expect(pictures).to_have_count(150)
    assert await pictures.evaluate_all(BROKEN_PICTURES) == []

    search = ada.page.get_by_role("searchbox")
    for typed, found in [(" SEANCE", "Séance"), ("照图", "Blueprint"), ("钢板牌", "Steel Joker")]:
        await search.fill(typed)
        await expect(titles(ada)).to_have_text([found])
    await ada.page.locator(".term-names").get_by_text("Steel Card").focus()
    await expect(ada.tooltip).to_contain_text("1.5 Mult if it stays in your hand")

    await search.fill("pacifist")
    await ada.sees("Nothing matches.")
    await ada.page.get_by_label("From").select_option("Rivals")
    await expect(titles(ada)).to_have_text(["Pacifist"])
    await expect(ada.page).to_have_url(
        address(server, "/collection?q=pacifist&kind=jokers&from=rivals")
    )


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
async def test_it_fits_and_credits_the_icons(server, visitors, language):
    screens = Inspector(language)
    ada = await visitors.open(address(server, "/collection?q=steel"), PHONE, locale=language)
    await expect(titles(ada)).to_have_count(4)
    await ada.page.locator(".signs summary").click()
    await screens.check(ada, "collection")
    assert not screens.faults, "\n".join(screens.faults)
    await expect(ada.page.get_by_role("link", name="CC BY 3.0")).to_be_visible()


async def test_a_joker_shows_its_name_and_value_and_explains_its_terms(server, visitors, players):
    start = {"jokers": ["green_joker", "steel_joker"]}
    ada = await visitors.take_over(server, await in_a_round(server, players, start=start), PHONE)
    jokers = ada.page.locator(".jokers .tile")
    await expect(jokers.locator(".name-label")).to_have_text(["Green", "Steel"])
    await expect(jokers.first.locator(".status-label")).to_have_text("+1")
    await ada.move("Discard")
    await expect(jokers.first.locator(".status-label")).to_have_text("+0")
    await jokers.last.hover()
    await expect(ada.tooltip.locator(".terms")).to_contain_text("Steel Card")
