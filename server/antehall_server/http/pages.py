"""Serves the browser client as it is.

A first visit asks for about a hundred small files, on the event loop that also runs the games. So
each file is read and compressed once, and again only when it changes.
"""

import gzip
import os
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

from antehall_server.http.base_path import path_within_base
from antehall_server.protocol.text import parse_room_code

WEB = Path(__file__).parent.parent / "web"
_INDEX = WEB / "index.html"

_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_FOR_EVERY_FILE = {
    "X-Content-Type-Options": "nosniff",
    # Kept, but checked on each use, so that a deploy never mixes old and new modules.
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}
# Browsers heed these only on what they can show as a document.
_FOR_DOCUMENTS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    etag: str


async def page(request: Request) -> Response:
    return _respond(_INDEX, _INDEX.stat(), request)


def page_for_unknown_path(request: Request) -> Response:
    """The page itself decides what to show for an address."""
    path = path_within_base(request)
    status = 200 if path.lower().startswith("/r/") and parse_room_code(path) else 404
    return _respond(_INDEX, _INDEX.stat(), request, status)


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=WEB)

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        return _respond(Path(full_path), stat_result, Request(scope))


def _respond(path: Path, stat: os.stat_result, request: Request, status: int = 200) -> Response:
    file, asked = _read(path, stat.st_mtime_ns, request.app.state.base_path), request.headers
    headers = _FOR_EVERY_FILE | {"ETag": file.etag}
    if path.suffix in (".html", ".svg"):
        headers |= _FOR_DOCUMENTS
    if status == 200 and file.etag in asked.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    media_type = _MEDIA_TYPES.get(path.suffix, "text/plain")
    if "gzip" in asked.get("Accept-Encoding", ""):
        return Response(file.packed, status, headers | {"Content-Encoding": "gzip"}, media_type)
    return Response(file.plain, status, headers, media_type)


@lru_cache(maxsize=2048)
def _read(path: Path, modified_at: int, base_path: str) -> _File:
    plain = path.read_bytes()
    if path.suffix == ".html":
        plain = plain.replace(b'"/static/', f'"{quote(base_path)}/static/'.encode())
    # The tag comes from the content, so that all nodes give the same one.
    return _File(plain, gzip.compress(plain), f'W/"{sha256(plain).hexdigest()[:16]}"')
