"""What makes two bots of one level play differently.

In `versus` all get the same cards and offers, so bots that chose alike would tie for ever.
"""

from functools import lru_cache
from hashlib import sha256


@lru_cache(maxsize=8192)
def liking(seat: int, name: str) -> float:
    """How much this seat likes a card or an item, from -1 to 1. It only tips close choices."""
    return sha256(f"{seat}:{name}".encode()).digest()[0] / 127.5 - 1
