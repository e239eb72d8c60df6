"""`--base-path`: serving every route under a path that the proxy passes on unchanged."""

import re
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from antehall_server.http.websocket_route import refuse_wrong_path

_SEGMENT = re.compile(r"(?!\.\.?$)[\w.~-]+")


def parse_base_path(typed: str) -> str:
    """`/games/antehall`, with or without its slashes, or from a whole URL. Empty for the root."""
    path = urlsplit(typed).path if "://" in typed else typed
    segments = [segment for segment in unquote(path).split("/") if segment]
    for segment in segments:
        if not _SEGMENT.fullmatch(segment):
            raise ValueError(f"{segment!r} is not a name made of letters, digits and . _ ~ -")
    return "".join(f"/{segment}" for segment in segments)


def under_base_path(base: str, routes: list[BaseRoute]) -> list[BaseRoute]:
    async def to_front_page(request: Request) -> Response:
        query = request.url.query
        # Without a host or a scheme, which only the proxy knows.
        return RedirectResponse(f"{base}/{query and '?'}{query}")

    async def outside(request: Request) -> Response:
        reason = f"Antehall is at {quote(base)}/. A proxy must pass on the whole path."
        return PlainTextResponse(reason, 404)

    if not base:
        return routes
    return [
        Route(base, to_front_page),
        Mount(base, routes=routes),
        Route("/{path:path}", outside, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
        WebSocketRoute("/{path:path}", refuse_wrong_path),
    ]


def path_within_base(connection: HTTPConnection) -> str:
    path: str = connection.scope["path"]
    return path.removeprefix(connection.app.state.base_path)
