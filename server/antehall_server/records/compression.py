import zlib

from antehall_server.throttle import Throttle

_SLICE_BYTES = 64 * 1024
_GZIP = 16 + zlib.MAX_WBITS  # How zlib is asked for gzip's header.


async def compress(throttle: Throttle, plain: bytes, level: int) -> bytes:
    """As gzip, in steps that hold up no game."""
    compressor, parts = zlib.compressobj(level, wbits=_GZIP), []
    for start in range(0, len(plain), _SLICE_BYTES):
        parts.append(await throttle.run(compressor.compress, plain[start : start + _SLICE_BYTES]))
    return b"".join([*parts, compressor.flush()])
