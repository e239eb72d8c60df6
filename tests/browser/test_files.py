"""What is served, and the page's pure helpers."""

import hashlib

import httpx
import pytest

from antehall_server.http.pages import WEB
from tests.browser.visitors import address

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_files_are_compressed_checked_on_each_use_and_under_a_policy(server):
    async with httpx.AsyncClient(base_url=server.http, trust_env=False) as http:
        script = await http.get("/static/main.js")
        assert script.headers["Content-Encoding"] == "gzip"
        assert script.content == (WEB / "main.js").read_bytes()
        again = await http.get("/static/main.js", headers={"If-None-Match": script.headers["ETag"]})
        assert again.status_code == 304
        for path in ("/", "/r/ABCDEF", "/static/index.html", "/static/icon.svg"):
            assert "default-src 'self'" in (await http.get(path)).headers["Content-Security-Policy"]
        assert (await http.get("/static/%2e%2e/settings.py")).status_code == 404


async def test_the_pages_helpers_are_right(server, visitors):
    ada = await visitors.open(address(server))

    async def call(module, function, arguments):
        script = f"all => import('/static/{module}').then((m) => all.map((one) => {function}))"
        return await ada.page.evaluate(script, arguments)

    texts = ["", "种子 ♠", *("x" * length for length in (55, 56, 64, 256))]
    digests = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert await call("lib/sha256.js", "m.sha256(one)", texts) == digests

    scores = [1.5, 999_999_999, 2.0**53, 1.7976931348623157e308]
    figures = ["1.5", "999,999,999", "9.007e15", "1.798e308"]
    assert await call("lib/format.js", "m.formatNumber(one)", scores) == figures
