"""A player who looks at another tab is called back."""

import pytest
from playwright.async_api import expect

from tests.browser.browsers import SECURE_HOST
from tests.browser.setups import EASY

pytestmark = pytest.mark.asyncio(loop_scope="session")

# To a browser under test, every tab is in front.
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Chromium forgets a notification if the list is read while it is being shown, so both take a lock.
LOCK_WHILE_SHOWING = """() => {
  const { showNotification } = ServiceWorkerRegistration.prototype;
  ServiceWorkerRegistration.prototype.showNotification = function (...args) {
    return navigator.locks.request("notifications", () => showNotification.apply(this, args));
  };
}"""
AWAIT_NOTIFICATIONS = """async (wanted) => {
  for (;;) {
    const worker = await navigator.serviceWorker.getRegistration("/static/");
    const list = () => worker?.getNotifications() ?? [];
    const shown = await navigator.locks.request("notifications", list);
    if (String(shown.map(({ title }) => title)) === String(wanted)) return true;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""
AT_THE_DUEL = {"firstDuelAnte": 1, "start": {"blind": "boss"}}


@pytest.mark.parametrize("browser", ["full_chromium"], indirect=True)
async def test_the_title_and_a_notification_say_what_waits(server, visitors, players):
    host, seated = await players.lobby(server, server, mode="versus", **EASY | AT_THE_DUEL)
    bo = await visitors.take_over(server, seated, host=SECURE_HOST, permissions=["notifications"])
    await bo.page.evaluate(LOCK_WHILE_SHOWING)
    icon = bo.page.locator("link[rel=icon]")
    usual_icon = await icon.evaluate("(link) => link.href")

    async def is_called(words):
        await expect(bo.page).to_have_title(f"● {words} · Antehall" if words else "Antehall")
        await bo.page.wait_for_function(AWAIT_NOTIFICATIONS, arg=[words] if words else [])
        assert (await icon.evaluate("(link) => link.href") != usual_icon) == bool(words)

    await bo.press("Menu")
    await bo.dialog.get_by_label("Notify me").check()
    await bo.page.wait_for_function(
        "() => JSON.parse(localStorage['antehall.settings']).notifications"
    )
    await bo.press("Close")

    await bo.page.evaluate(SET_HIDDEN, True)
    await host.do("startGame")
    await is_called("Your game has started")
    await host.do("selectBlind")
    await is_called("A rival is waiting for you")
    await bo.page.evaluate(SET_HIDDEN, False)
    await is_called(None)

    await host.do("withdraw")
    await bo.press("Ready")
    await bo.page.evaluate(SET_HIDDEN, True)
    await is_called(None)
    await host.do("selectBlind")
    await is_called("Your duel has begun")
    await host.do("resign")
    await is_called(None)


async def test_refused_notifications_are_explained(server, visitors, players):
    (seated,) = await players.lobby(server)
    ada = await visitors.take_over(server, seated, host=SECURE_HOST, permissions=[])
    await ada.press("Menu")
    await ada.dialog.get_by_label("Notify me").click()
    await ada.sees("Your browser blocks this site's notifications")
    await expect(ada.dialog.get_by_label("Notify me")).not_to_be_checked()
