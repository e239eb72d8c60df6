"""Starts the system's own browsers, so that they reach HOST and no other name."""

import os
import shutil
from pathlib import Path

# Under any name but localhost the page is not a secure context, just as on a LAN.
HOST = "antehall.test"
SECURE_HOST = f"{HOST}.localhost"

CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP {SECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # Headless or not, each window would load its own toolbar, at more cost than our page. This
    # list replaces Playwright's, so it repeats the two entries that matter here.
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "HttpsUpgrades,PaintHolding",
]
FIREFOX_PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
    # Processes that are started ahead, or for each site, cost time and do nothing for a test.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
}


async def launch_chromium(playwright, *, full=False):
    """The headless shell takes a third less CPU than the full browser, but has no notifications."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    names = names if full else ["chromium-headless-shell", *names]
    path = _find("CHROMIUM", *names, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    return await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


async def launch_firefox(playwright):
    """This channel speaks WebDriver BiDi. Playwright's usual one needs a build of its own."""
    path = _find(
        "FIREFOX", "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"
    )
    return await playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX_PREFERENCES
    )


def _find(variable, *names):
    found = next(filter(None, map(shutil.which, [os.environ.get(variable, ""), *names])), None)
    assert found, f"The tests need {variable.title()}. Run `make test`, or set ${variable}."
    return Path(found)
