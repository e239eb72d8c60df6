"""JSON answers that are compressed once, shared by all their readers, and sent in slices.

Only the compressed form is kept, so a slow reader of a large document holds little memory.
"""

import zlib
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from antehall_server.http.job_queue import JobQueue
from antehall_server.throttle import Throttle

CACHE_BYTES = 16 * 2**20
# Most replays are read once. Small ones would otherwise fill the cache for hours.
CACHE_DOCUMENTS = 500
_SLICE_BYTES = 32 * 1024
_GZIP = 16 + zlib.MAX_WBITS  # How zlib is asked for gzip's header.


class Document(NamedTuple):
    gzipped: bytes
    size: int  # Before compression.
    etag: str


async def make_document(throttle: Throttle, value: object) -> Document:
    plain = await throttle.run(msgspec.json.encode, value)
    compressor, digest, parts = zlib.compressobj(wbits=_GZIP), sha256(), []

    def compress(part: memoryview) -> bytes:
        digest.update(part)
        return compressor.compress(part)

    for part in _slices(plain):
        parts.append(await throttle.run(compress, part))
    parts.append(compressor.flush())
    return Document(b"".join(parts), len(plain), f'W/"{digest.hexdigest()[:16]}"')


class DocumentCache:
    """Builds one document at a time, and keeps those used last. A key's content never changes."""

    def __init__(self, throttle: Throttle, max_bytes: int = CACHE_BYTES) -> None:
        self._throttle = throttle
        self._builds = JobQueue[Document]()
        self._documents: OrderedDict[Hashable, Document] = OrderedDict()
        self._free_bytes = max_bytes

    async def get(self, key: Hashable, build: Callable[[], Awaitable[object]]) -> Document:
        if key in self._documents:
            self._documents.move_to_end(key)
            return self._documents[key]
        return await self._builds.run(key, lambda: self._add(key, build))

    async def _add(self, key: Hashable, build: Callable[[], Awaitable[object]]) -> Document:
        if key not in self._documents:  # It may have been under way when this job was queued.
            document = await make_document(self._throttle, await build())
            self._free_bytes -= len(document.gzipped)
            while self._documents and self._is_full():
                self._free_bytes += len(self._documents.popitem(last=False)[1].gzipped)
            self._documents[key] = document
        return self._documents[key]

    def _is_full(self) -> bool:
        return self._free_bytes < 0 or len(self._documents) >= CACHE_DOCUMENTS


def send_document(
    throttle: Throttle, request: Request, document: Document, headers: Mapping[str, str] = {}
) -> Response:
    headers = {
        "ETag": document.etag,
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
        **headers,
    }
    if document.etag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    parts: Iterator[bytes | memoryview]
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        parts = _slices(document.gzipped)
        headers |= {"Content-Encoding": "gzip", "Content-Length": str(len(document.gzipped))}
    else:
        parts = _decompressed_slices(document.gzipped)
        headers |= {"Content-Length": str(document.size)}

    async def body() -> AsyncIterator[bytes]:
        while part := await throttle.run(lambda: bytes(next(parts, b""))):
            yield part

    return StreamingResponse(body(), headers=headers, media_type="application/json")


def _slices(data: bytes) -> Iterator[memoryview]:
    for start in range(0, len(data), _SLICE_BYTES):
        yield memoryview(data)[start : start + _SLICE_BYTES]


def _decompressed_slices(gzipped: bytes) -> Iterator[bytes]:
    decompressor = zlib.decompressobj(_GZIP)
    for compressed in _slices(gzipped):
        rest: bytes | memoryview = compressed
        while part := decompressor.decompress(rest, _SLICE_BYTES):
            yield part
            rest = decompressor.unconsumed_tail
