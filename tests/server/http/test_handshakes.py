"""The limits on a request's headers, and the log of refused connections."""

import asyncio
import json

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from antehall_server.transport.http_protocol import MAX_HEADER_BYTES

UPGRADE = "GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"


def refusals(node):
    lines = [json.loads(line) for line in node.output.splitlines() if line.startswith("{")]
    return [line for line in lines if line["level"] == "warning"]


async def statuses(node, http, headers):
    """Of the page and of the socket."""
    page = await http.get(node.http, headers=headers)
    try:
        async with connect(node.url, proxy=None, additional_headers=headers):
            return page.status_code, 101
    except InvalidStatus as refusal:
        return page.status_code, refusal.response.status_code


async def status_of(node, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    writer.write(request.encode())
    status = (await reader.readline()).split()[1]
    writer.close()
    return int(status)


async def test_the_page_and_the_socket_have_one_limit_on_headers(start_server, http):
    node = start_server()
    for size in (9 * 1024, MAX_HEADER_BYTES - 1024):
        assert await statuses(node, http, {"Cookie": "a=" + "b" * size}) == (200, 101)
    assert refusals(node) == []
    for size in (MAX_HEADER_BYTES, 1_000_000):
        assert await statuses(node, http, {"Cookie": "a=" + "b" * size}) == (431, 431)
    assert await statuses(node, http, {f"X-{n}": "1" for n in range(130)}) == (431, 431)
    (line,) = refusals(node)
    assert (line["status"], line["address"]) == (431, "127.0.0.1")
    assert "64 KiB" in line["reason"]


async def test_each_kind_of_refused_handshake_is_logged_once_with_its_cause(start_server, players):
    node = start_server("--sockets-per-address", 1)
    await players.guest(node)
    valid = UPGRADE + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22 + "==\r\n"
    cases = [
        (UPGRADE, 400, "Sec-WebSocket-Key"),
        (valid + "Origin: https://other.example\r\n", 403, "https://other.example"),
        (valid.replace("/ws", "/static/ws"), 404, "/static/ws"),
        ("GET /ws HTTP/1.1\r\nHost: x\r\n", 426, "Upgrade"),
        (valid, 429, "Too many"),
    ]
    for request, status, _ in cases * 3:
        assert await status_of(node, request + "\r\n") == status
    for line, (_, status, cause) in zip(refusals(node), cases, strict=True):
        assert (line["status"], cause in line["reason"]) == (status, True)


async def test_what_is_not_http_is_refused_and_does_not_hold_up_shutdown(start_server):
    node = start_server()
    bad_body = "GET /api/rooms HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
    for request in ("\x16\x03\x01 hello\r\n\r\n", bad_body):
        assert await status_of(node, request) == 400
    assert [line["status"] for line in refusals(node)] == [400]
    assert node.terminate() == 0
