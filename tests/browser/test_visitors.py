"""The tests' own watch for faults, which works differently in each browser."""

import pytest

from tests.browser.visitors import Visitors, address
from tests.support.players import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

MISBEHAVE = """async () => {
  const { onRedraw, redraw } = await import("/static/lib/redraw.js");
  onRedraw(() => [].noSuchMethod());
  redraw();
  document.body.setAttribute("style", "color: red");
}"""


@pytest.mark.also_in_firefox
async def test_an_exception_and_a_breach_of_the_policy_are_noticed(server, browser):
    visitors = Visitors(browser)
    ada = await visitors.open(address(server))
    await ada.page.evaluate(MISBEHAVE)
    for words in ("noSuchMethod", "Security Policy"):
        await eventually(lambda words=words: words in str(visitors.faults), words)
    with pytest.raises(AssertionError):
        await visitors.close()
