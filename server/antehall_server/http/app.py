"""The Starlette app: every route of a node, and the answers to errors."""

from functools import partial
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from antehall_engine.rejection import Message, Rejected, quote
from antehall_server.competition.tournaments.storage import TournamentError
from antehall_server.http.api import BUSY, api_routes
from antehall_server.http.base_path import path_within_base, under_base_path
from antehall_server.http.errors import error_response
from antehall_server.http.job_queue import Overloaded
from antehall_server.http.pages import Assets, page, page_for_unknown_path
from antehall_server.http.requests import ApiError
from antehall_server.http.tournaments import tournament_refused
from antehall_server.http.websocket_route import (
    refuse_plain_request,
    refuse_wrong_path,
    serve_socket,
)
from antehall_server.protocol.errors import Code
from antehall_server.records.errors import NoRecords, RecordsUnavailable
from antehall_server.rooms.storage import UnreadableRoom
from antehall_server.sessions.gateway import Gateway
from antehall_server.store.errors import StoreUnavailable


def create_app(gateway: Gateway) -> Starlette:
    async def health(request: Request) -> Response:
        return PlainTextResponse("ok")

    async def readiness(request: Request) -> Response:
        reason = gateway.unready_reason
        return PlainTextResponse(reason or "ready", 503 if reason else 200)

    base = gateway.services.settings.base_path
    probes = [Route("/healthz", health), Route("/readyz", readiness)]
    routes: list[BaseRoute] = [
        WebSocketRoute("/ws", partial(serve_socket, gateway)),
        WebSocketRoute("/{path:path}", refuse_wrong_path),
        Route("/ws", refuse_plain_request),
        Route("/", page),
        Route("/r/{code}", page),
        Route("/g/{id}", page),
        Route("/p/{id}", page),
        Route("/t/{id}", page),
        Route("/leaderboard", page),
        Route("/collection", page),
        Route("/daily", page),
        Route("/daily/{date}", page),
        Mount("/static", Assets()),
        api_routes(gateway.services),
        *probes,
    ]
    app = Starlette(
        routes=[*probes, *under_base_path(base, routes)],
        exception_handlers={
            ApiError: _refused,
            HTTPException: _no_route,
            NoRecords: _unavailable,
            Overloaded: _unavailable,
            StoreUnavailable: _unavailable,
            TournamentError: tournament_refused,
            UnreadableRoom: _unavailable,
            Exception: _failed,
        },
    )
    app.state.base_path = base
    return app


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, ApiError)
    response = error_response(error.status, error.refusal)
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    status, path = HTTPStatus(error.status_code), path_within_base(request)
    if path.startswith("/api/"):
        message = Message(
            "There is no route {method} {path}.", method=request.method, path=quote(path)
        )
        response = error_response(status, Rejected(status.name, message))
    elif request.method in ("GET", "HEAD") and not path.startswith("/static/"):
        response = page_for_unknown_path(request)
    else:
        response = PlainTextResponse(status.phrase, status)
    response.headers.update(error.headers or {})
    return response


async def _failed(request: Request, error: Exception) -> Response:
    """For a bug. Starlette raises it again afterwards, so it is still logged."""
    message = Message("The server failed on this request.")
    return error_response(503, Rejected(Code.INTERNAL, message))


async def _unavailable(request: Request, error: Exception) -> Response:
    if isinstance(error, UnreadableRoom):
        return error_response(503, error.refusal)
    if isinstance(error, NoRecords):
        return error_response(
            503, Rejected(Code.NO_RECORDS, Message("This server keeps no records."))
        )
    if isinstance(error, RecordsUnavailable):
        return error_response(
            503, Rejected(Code.UNAVAILABLE, Message("The database did not answer."))
        )
    if isinstance(error, Overloaded):
        return error_response(503, BUSY)
    return error_response(503, Rejected(Code.UNAVAILABLE, Message("The store did not answer.")))
