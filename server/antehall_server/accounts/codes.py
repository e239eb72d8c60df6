"""Recovery codes and link codes: random enough that a plain hash of one gives nothing away."""

import secrets
import unicodedata
from hashlib import sha256

from antehall_server.protocol.text import CODE_ALPHABET


def new_code(groups: int) -> str:
    """As in `K7QX-2M4P-WD9A`. Each group holds nearly 20 bits."""
    return "-".join("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(groups))


def code_hash(typed: str) -> str:
    """The same in any letter case and width, and with any punctuation."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return sha256(code.encode()).hexdigest()
