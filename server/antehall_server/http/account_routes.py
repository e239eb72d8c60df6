"""The routes of accounts, sessions and link codes. docs/accounts.md describes them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated

import msgspec
import segno
from msgspec import Meta, Struct
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from antehall_engine.rejection import Message
from antehall_server.accounts.access_control import Bearer
from antehall_server.accounts.accounts import Accounts
from antehall_server.accounts.errors import AccountError
from antehall_server.http.documents import Document, make_document, send_document
from antehall_server.http.job_queue import JobQueue
from antehall_server.http.requests import (
    ApiError,
    address_of,
    read_json,
    require_bearer,
    require_player,
)
from antehall_server.http.secret_games import secrets_in_force
from antehall_server.players.profiles import guest_name
from antehall_server.protocol.errors import Code
from antehall_server.records.accounts import rows_about
from antehall_server.records.errors import NoRecords
from antehall_server.sessions.services import Services
from antehall_server.store.errors import StoreUnavailable
from antehall_server.throttle import Throttle

_PRIVATE = {"Cache-Control": "no-store"}
_STATUSES: dict[str, int] = {
    Code.BAD_CREDENTIALS: 401,
    Code.BAD_TOKEN: 401,
    Code.BANNED: 403,
    Code.HAS_ACCOUNT: 409,
    Code.USERNAME_TAKEN: 409,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
    Code.UPGRADING: 503,
}


class _SignUp(Struct):
    username: str
    password: str


class _SignIn(Struct, rename="camel"):
    username: str | None = None
    password: str | None = None
    link_code: str | None = None


class _NewPassword(Struct, rename="camel"):
    password: str
    new_password: str


class _Recovery(Struct, rename="camel"):
    username: str
    recovery_code: str
    new_password: str


class _Deletion(Struct):
    password: str | None = None


class _LinkCodeWanted(Struct):
    # Behind a proxy, only the client knows the address by which people reach the page.
    site: Annotated[str, Meta(max_length=200, pattern="^https?://[!-~]+$")] | None = None


def account_routes(services: Services) -> list[Route]:
    api = _AccountApi(services)
    return [
        _route("GET", "/account", api.account),
        _route("POST", "/account", api.sign_up),
        _route("DELETE", "/account", api.delete),
        _route("GET", "/account/data", api.data),
        _route("POST", "/account/password", api.change_password),
        _route("POST", "/account/recovery", api.recover),
        _route("POST", "/sessions", api.sign_in),
        _route("DELETE", "/sessions/current", api.sign_out),
        _route("POST", "/link-codes", api.link_code),
    ]


def _route(method: str, path: str, handle: Callable[[Request], Awaitable[Response]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return await handle(request)
        except AccountError as error:
            code, message = error.refusal.code, error.refusal.message
            raise ApiError(_STATUSES.get(code, 400), code, message) from None

    return Route(path, endpoint, methods=[method])


class _AccountApi:
    def __init__(self, services: Services) -> None:
        self._services, self._throttle = services, Throttle()
        self._downloads = JobQueue[Document]()

    @property
    def _accounts(self) -> Accounts:
        if not self._services.accounts:
            raise NoRecords
        return self._services.accounts

    async def account(self, request: Request) -> Response:
        self._services.require_records()
        caller = await require_player(self._services, request)
        named = {"username": caller.username} if caller.username else {}
        rooms = await self._services.profiles.seats_of(caller.player_id)
        return _answer({"playerId": caller.player_id, "name": caller.name, "rooms": rooms, **named})

    async def sign_up(self, request: Request) -> Response:
        accounts, guest = self._accounts, await require_bearer(self._services, request)
        body = await read_json(request, _SignUp)
        done = await accounts.sign_up(guest, body.username, body.password, address_of(request))
        with suppress(StoreUnavailable):  # The answer has the only copy of the recovery code.
            await self._services.tournaments.name_account(done.player_id, done.username or "")
        return _answer(done, 201)

    async def sign_in(self, request: Request) -> Response:
        accounts, address = self._accounts, address_of(request)
        match await read_json(request, _SignIn):
            case _SignIn(str(username), str(password), None):
                return _answer(await accounts.sign_in(username, password, address), 201)
            case _SignIn(None, None, str(link_code)):
                return _answer(await accounts.use_link_code(link_code, address), 201)
        raise ApiError(
            400, Code.BAD_MESSAGE, Message("Send either username and password, or linkCode.")
        )

    async def sign_out(self, request: Request) -> Response:
        await self._accounts.sign_out(await self._even_if_banned(request), address_of(request))
        return Response(status_code=204)

    async def change_password(self, request: Request) -> Response:
        accounts, bearer = self._accounts, await self._even_if_banned(request)
        body, address = await read_json(request, _NewPassword), address_of(request)
        done = await accounts.change_password(bearer, body.password, body.new_password, address)
        return _answer(done)

    async def recover(self, request: Request) -> Response:
        accounts, address = self._accounts, address_of(request)
        body = await read_json(request, _Recovery)
        done = await accounts.recover(body.username, body.recovery_code, body.new_password, address)
        return _answer(done)

    async def link_code(self, request: Request) -> Response:
        accounts, bearer = self._accounts, await require_bearer(self._services, request)
        site = (await read_json(request, _LinkCodeWanted)).site
        code, expires_at = await accounts.make_link_code(bearer, address_of(request))
        answer: dict[str, object] = {"linkCode": code, "expiresAt": expires_at}
        if site:
            # In the fragment, which reaches no server's log.
            url = f"{site.rstrip('/')}/#link={code}"
            answer |= {"url": url, "qrCode": await self._throttle.run(_qr_rows, url)}
        return _answer(answer, 201)

    async def data(self, request: Request) -> Response:
        records, bearer = self._services.require_records(), await self._even_if_banned(request)
        player_id, access = bearer.player_id, bearer.access

        async def build() -> Document:
            profile = await self._services.profiles.load(player_id)
            rows = await records.read(rows_about, player_id)
            played = {row["game_id"]: row for row in rows.get("game_players", ())}
            for game_id in await secrets_in_force(self._services, list(played)):
                played[game_id]["jokers"] = []
            everything = {
                "playerId": player_id,
                "name": access.username or (profile.name if profile else guest_name(player_id)),
                "username": access.username,
                "lastRooms": profile.rooms if profile else (),
                "sessions": len(access.credentials),
                "ban": access.ban and asdict(access.ban),
                "mute": access.mute and asdict(access.mute),
                "records": rows,
            }
            return await make_document(self._throttle, everything)

        saved_as = {"Content-Disposition": f'attachment; filename="antehall-{player_id}.json"'}
        document = await self._downloads.run(player_id, build)
        return send_document(self._throttle, request, document, saved_as | _PRIVATE)

    async def delete(self, request: Request) -> Response:
        accounts, bearer = self._accounts, await self._even_if_banned(request)
        body = await read_json(request, _Deletion)
        await accounts.delete(bearer, body.password or "", address_of(request))
        with suppress(StoreUnavailable):  # Their name then expires with each tournament.
            await self._services.tournaments.erase_player(bearer.player_id)
        return Response(status_code=204)

    async def _even_if_banned(self, request: Request) -> Bearer:
        return await require_bearer(self._services, request, even_if_banned=True)


def _answer(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, _PRIVATE, "application/json")


def _qr_rows(url: str) -> list[str]:
    """A `1` for each dark module, with the quiet zone around them."""
    return ["".join(map(str, row)) for row in segno.make_qr(url).matrix_iter()]
