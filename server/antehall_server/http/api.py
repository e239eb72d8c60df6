"""The routes under `/api`. docs/http.md describes them."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from antehall_engine.rejection import Message, Rejected
from antehall_server.http.account_routes import account_routes
from antehall_server.http.catalog import CatalogRoute, picture
from antehall_server.http.daily import daily_route
from antehall_server.http.documents import (
    Document,
    DocumentCache,
    make_document,
    send_document,
)
from antehall_server.http.errors import error_response
from antehall_server.http.games import game_routes
from antehall_server.http.job_queue import JobQueue
from antehall_server.http.listing import Listing, room_summary
from antehall_server.http.players import player_routes
from antehall_server.http.summaries import PRIVATE, check_may_read, make_summary
from antehall_server.http.tournaments import TournamentApi
from antehall_server.protocol.errors import Code
from antehall_server.protocol.schema import protocol_schema
from antehall_server.protocol.text import no_such_room, parse_room_code
from antehall_server.rooms.replay import Replay, make_replay
from antehall_server.rooms.state import FinishedRoom, Room
from antehall_server.rooms.storage import load_room
from antehall_server.sessions.limits import client_address
from antehall_server.sessions.services import Services
from antehall_server.settings import Settings
from antehall_server.throttle import Throttle

MAX_REQUESTS = 500
_MAX_WAITING_REQUESTS = 5000
BUSY = Rejected(
    Code.UNAVAILABLE, Message("This server is busy with other requests. Try again shortly.")
)
_LOG_ENTRIES_PER_STEP = 200


def api_routes(services: Services) -> Mount:
    api, tournaments = _Api(services), TournamentApi(services)
    routes = [
        Route("/rooms", api.rooms),
        Route("/rooms/{code}", api.room),
        Route("/rooms/{code}/replay", api.replay),
        Route("/rooms/{code}/summary", api.summary),
        *game_routes(services),
        *player_routes(services),
        daily_route(services),
        *tournaments.routes(),
        *account_routes(services),
        Route("/schema", partial(api.constant, protocol_schema)),
        Route("/catalog", api.catalog.get),
        Route("/mods/{mod}/pictures/{key}", picture),
    ]
    # A request that waits for news costs little, and must not use up the places of the others.
    working = Middleware(_RequestLimit, services.settings, MAX_REQUESTS)
    waiting = Middleware(_RequestLimit, services.settings, _MAX_WAITING_REQUESTS)
    held = [
        Route(route.path, route.endpoint, middleware=[waiting])
        for route in tournaments.waiting_routes()
    ]
    return Mount("/api", routes=[*held, Mount("", routes=routes, middleware=[working])])


class _Api:
    def __init__(self, services: Services) -> None:
        self._rooms, self._now = services.store.rooms, services.now
        self._secret_seeds, self._throttle = services.secret_seeds, Throttle()
        self._listing = Listing(
            services.now, services.store.public_rooms, self._rooms, self._throttle
        )
        # A queue for each kind of work, so that a quick answer never waits for a long one.
        self._listings = JobQueue[Document]()
        self._lookups = JobQueue[Room | None]()
        self._constants = DocumentCache(self._throttle)
        self.catalog = CatalogRoute(self._throttle)
        self._replays = DocumentCache(self._throttle)
        self._services, self._summaries = services, DocumentCache(self._throttle)

    async def constant(self, make: Callable[[], object], request: Request) -> Response:
        document = await self._constants.get(make, partial(self._throttle.run, make))
        return send_document(self._throttle, request, document)

    async def rooms(self, request: Request) -> Response:
        async def build() -> Document:
            return await make_document(self._throttle, {"rooms": await self._listing.rooms()})

        return send_document(self._throttle, request, await self._listings.run("public", build))

    async def room(self, request: Request) -> Response:
        typed = request.path_params["code"]
        if not (room := await self._find_room(typed)):
            return error_response(404, no_such_room(typed))
        summary = room_summary(room, self._now())
        if secret := await self._secret_seeds.in_force(room.meta.seed_hash, room.meta.secret):
            summary["secretUntil"] = secret.until
        return JSONResponse(summary, headers={"Cache-Control": "no-cache"})

    async def replay(self, request: Request) -> Response:
        typed = request.path_params["code"]
        if not (room := await self._find_room(typed)):
            return error_response(404, no_such_room(typed))
        if secret := await self._secret_seeds.in_force(room.meta.seed_hash, room.meta.secret):
            return error_response(403, secret.refusal())
        if not isinstance(room, FinishedRoom):
            refusal = Rejected(Code.GAME_NOT_FINISHED, Message("The replay comes after the end."))
            return error_response(409, refusal)
        # With the time, since a code is used again once its room has expired.
        key = room.code, room.version, room.updated_at
        document = await self._replays.get(key, partial(self._build_replay, room))
        saved_as = {"Content-Disposition": f'attachment; filename="antehall-{room.code}.json"'}
        return send_document(self._throttle, request, document, saved_as)

    async def summary(self, request: Request) -> Response:
        typed = request.path_params["code"]
        if not (room := await self._find_room(typed)):
            return error_response(404, no_such_room(typed))
        if not isinstance(room, FinishedRoom):
            refusal = Rejected(Code.GAME_NOT_FINISHED, Message("The summary comes after the end."))
            return error_response(409, refusal)
        reasons = {seat.player_id: seat.end_reason and seat.end_reason.value for seat in room.seats}
        secret = await self._secret_seeds.in_force(room.meta.seed_hash, room.meta.secret)
        await check_may_read(self._services, request, secret, reasons)

        async def build() -> object:
            replay = await self._throttle.run(msgspec.json.encode, await self._build_replay(room))
            return await make_summary(self._throttle, replay, reasons)

        document = await self._summaries.get((room.code, room.meta.created_at), build)
        return send_document(self._throttle, request, document, PRIVATE)

    async def _find_room(self, typed: str) -> Room | None:
        code = parse_room_code(typed)
        return await self._lookups.run(code, partial(self._load_room, code)) if code else None

    async def _load_room(self, code: str) -> Room | None:
        (stored,) = await self._rooms.load([code])
        return await self._throttle.run(load_room, stored) if stored else None

    async def _build_replay(self, room: FinishedRoom) -> Replay:
        def encode_commands(entries: list[bytes]) -> list[msgspec.Raw]:
            return [msgspec.Raw(encode(each)) for each in make_replay(room, entries).commands]

        encode, commands = msgspec.json.encode, []
        log = await self._rooms.read_log(room.code)
        for start in range(0, len(log), _LOG_ENTRIES_PER_STEP):
            entries = log[start : start + _LOG_ENTRIES_PER_STEP]
            commands += await self._throttle.run(encode_commands, entries)
        return replace(make_replay(room, []), commands=commands)


class _RequestLimit:
    """Caps the requests in progress, in all and per address, and with them their memory."""

    def __init__(self, app: ASGIApp, settings: Settings, most: int) -> None:
        self._app, self._most = app, most
        self._per_address = None if settings.no_rate_limits else settings.sockets_per_address
        self._in_progress: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = client_address(scope["client"][0] if scope.get("client") else "")
        app = self._refusal(address) or self._app
        self._in_progress[address] += 1
        try:
            await app(scope, receive, send)
        finally:
            self._in_progress[address] -= 1
            if not self._in_progress[address]:
                del self._in_progress[address]

    def _refusal(self, address: str) -> Response | None:
        if self._per_address and self._in_progress[address] >= self._per_address:
            message = Message(
                "Your address has {count} requests in progress. Wait for them.",
                count=self._per_address,
            )
            return error_response(429, Rejected(Code.RATE_LIMITED, message))
        return error_response(503, BUSY) if self._in_progress.total() >= self._most else None
