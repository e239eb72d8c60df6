"""Reads a request to the API: who sent it, and its body. What is wrong raises `ApiError`."""

import asyncio
from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request

from antehall_engine.rejection import Message, Rejected
from antehall_engine.validation import explain
from antehall_server.accounts.access_control import Bearer
from antehall_server.players.profiles import guest_name
from antehall_server.protocol.errors import Code
from antehall_server.sessions.limits import client_address
from antehall_server.sessions.services import Services

MAX_BODY_BYTES = 16 * 1024
_BODY_SECONDS = 10

T = TypeVar("T")


class ApiError(Exception):
    """Ends a request with this status and the body `{"code", "message"}`."""

    def __init__(self, status: int, code: str, message: Message) -> None:
        super().__init__(message)
        self.status, self.refusal = status, Rejected(code, message)


class Caller(Struct, frozen=True):
    player_id: str
    name: str
    username: str | None
    token: str


def address_of(request: Request) -> str:
    return client_address(request.client.host if request.client else "")


async def require_player(services: Services, request: Request) -> Caller:
    bearer = await require_bearer(services, request)
    player_id, username = bearer.player_id, bearer.access.username
    profile = None if username else await services.profiles.load(player_id)
    name = username or (profile.name if profile else guest_name(player_id))
    return Caller(player_id, name, username, bearer.token)


async def optional_player(services: Services, request: Request) -> Caller | None:
    """None without a token. A token that is not good is an error all the same."""
    return None if bearer_token(request) is None else await require_player(services, request)


async def require_bearer(
    services: Services, request: Request, *, even_if_banned: bool = False
) -> Bearer:
    if (given := bearer_token(request)) is None:
        raise ApiError(401, Code.BAD_TOKEN, Message("Send the header Authorization: Bearer TOKEN."))
    bearer = await services.access.authenticate(services.tokens, given)
    if isinstance(bearer, Rejected):
        raise ApiError(401, bearer.code, bearer.message)
    if not even_if_banned and (refusal := bearer.access.banned(services.now())):
        raise ApiError(403, refusal.code, refusal.message)
    return bearer


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Behind a proxy that asks for a password, Authorization is taken.
    return token.strip() if scheme.lower() == "bearer" else request.headers.get("Antehall-Token")


async def read_json(request: Request, shape: type[T]) -> T:
    """The body as a `msgspec` type. An empty body counts as `{}`."""
    try:
        given = msgspec.json.decode(await _read_body(request) or b"{}")
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        message = Message("The body is not valid JSON ({error}).", error=str(error)[:120])
        raise ApiError(400, Code.BAD_MESSAGE, message) from None
    try:
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        message = Message("Bad request body: {cause}", cause=explain(error, shape, given))
        raise ApiError(400, Code.BAD_MESSAGE, message) from None


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for part in request.stream():
                body += part
                if len(body) > MAX_BODY_BYTES:
                    message = Message(
                        "A body may take {max_body_bytes} KiB.",
                        max_body_bytes=MAX_BODY_BYTES // 1024,
                    )
                    raise ApiError(413, Code.BAD_MESSAGE, message)
    except (TimeoutError, ClientDisconnect):
        message = Message(
            "The body did not arrive within {body_seconds} seconds.", body_seconds=_BODY_SECONDS
        )
        raise ApiError(408, Code.BAD_MESSAGE, message) from None
    return bytes(body)
