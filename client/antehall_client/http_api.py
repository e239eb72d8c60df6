"""Calls a server's HTTP routes, which are beside its WebSocket."""

import asyncio
import threading
from base64 import b64encode
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qsl, quote
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
from websockets.headers import build_host
from websockets.uri import parse_uri

from antehall_client.connection import LOOPBACK, with_language
from antehall_client.errors import Refused, Unreachable

_SERVER_FAULTS = ("UNAVAILABLE", "INTERNAL")


class _Error(msgspec.Struct):
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class ApiCall:
    method: str
    route: str  # After `/api/`.
    body: Mapping[str, Any] | None = None
    token: str | None = None
    is_text: bool = False  # The answer is no JSON, and is returned as `text`.


async def call_api(socket_urls: Sequence[str], call: ApiCall, timeout: float) -> dict[str, Any]:
    """Asks each server in turn, until one answers or may have acted on the request."""
    try:
        data = None if call.body is None else msgspec.json.encode(call.body)
    except (TypeError, ValueError) as error:
        raise Refused("BAD_MESSAGE", f"This body cannot be sent as JSON: {error}") from None
    causes = []
    for socket_url in socket_urls:
        try:
            return await _send_in_thread(socket_url, call, data, timeout)
        except (OSError, HTTPException, ValueError, msgspec.DecodeError) as error:
            causes.append(f"{socket_url} ({error})")
            never_sent = type(error) is URLError
            if call.method != "GET" and not never_sent:
                break
    raise Unreachable(f"Cannot {call.method.lower()} /api/{call.route} from {' or '.join(causes)}.")


def in_path(text: str) -> str:
    return quote(text, safe="", errors="replace")


async def _send_in_thread(
    socket_url: str, call: ApiCall, data: bytes | None, timeout: float
) -> dict[str, Any]:
    """Not in asyncio's pool: a few long polls would fill that, and hold up the program's exit."""
    answer: Future[dict[str, Any]] = Future()

    def send() -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(_send(socket_url, call, data, timeout))
            except Exception as error:
                answer.set_exception(error)

    threading.Thread(target=send, daemon=True).start()
    return await asyncio.wrap_future(answer)


def _send(socket_url: str, call: ApiCall, data: bytes | None, timeout: float) -> dict[str, Any]:
    uri = parse_uri(socket_url)
    site = f"{'https' if uri.secure else 'http'}://{build_host(uri.host, uri.port, uri.secure)}"
    url = f"{site}{uri.path.removesuffix('/ws')}/api/{call.route}"
    url = with_language(url, dict(parse_qsl(uri.query)).get("lang"))
    request = Request(url, data, {"Content-Type": "application/json"}, method=call.method)
    if uri.user_info:
        credentials = b64encode(":".join(uri.user_info).encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
        if call.token:
            request.add_unredirected_header("Antehall-Token", call.token)
    elif call.token:
        request.add_unredirected_header("Authorization", f"Bearer {call.token}")
    opener = build_opener(ProxyHandler({} if uri.host in LOOPBACK else None))
    try:
        with opener.open(request, timeout=timeout) as response:
            body = b"{}" if response.status == 204 else response.read()
            if call.is_text:
                return {"text": body.decode()}
            return msgspec.json.decode(body, type=dict[str, Any])
    except HTTPError as error:
        with error:
            if error.headers.get_content_type() != "application/json":
                raise
            refusal = msgspec.json.decode(error.read(), type=_Error)
            if refusal.code in _SERVER_FAULTS:
                raise
        raise Refused(refusal.code, refusal.message) from None
