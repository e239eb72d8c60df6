"""A recorded replay holds seat numbers in place of names, which are put back when it is read.

So a name is kept in one column only, and erasing it rewrites no replay.
"""

import gzip
import re
from collections.abc import Mapping

import msgspec

from antehall_server.players.usernames import ANONYMOUS

# No text can pass for this, as the quotes in a JSON string are escaped.
_PLACEHOLDER = re.compile(rb'"name":\{"seat":(\d+)\}')


def name_placeholder(seat: int | None) -> object:
    """Somebody who left the lobby before the start has no seat, and their name is not kept."""
    return ANONYMOUS if seat is None else {"seat": seat}


def with_names(gzipped: bytes, names: Mapping[int, str]) -> bytes:
    """The replay as JSON. `names` is by seat."""
    encoded = {b"%d" % seat: b'"name":' + msgspec.json.encode(name) for seat, name in names.items()}
    return _PLACEHOLDER.sub(lambda found: encoded[found[1]], gzip.decompress(gzipped))
