"""All chance in a game, as named streams of numbers that anyone with the seed can recompute.

Using one stream never moves another. docs/engine.md specifies the construction.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

_RANGE = 1 << 64


def seed_hash(seed: str) -> str:
    """The commitment that a room shows before anyone joins."""
    return sha256(seed.encode()).hexdigest()


def game_key(seed: str, entropy: Iterable[str] = ()) -> str:
    """The key of a game's streams, from its seed and each player's entropy in seat order."""
    digest = sha256(b"antehall")
    for text in (seed, *entropy):
        encoded = text.encode()
        digest.update(len(encoded).to_bytes(4) + encoded)
    return digest.hexdigest()


def number_at(key: str, name: str, position: int) -> int:
    """The uniform 64-bit number in this place of a stream."""
    return int.from_bytes(sha256(f"{key}:{name}:{position}".encode()).digest()[:8])


def fraction_at(key: str, name: str, position: int) -> float:
    """Uniform in [0, 1)."""
    return (number_at(key, name, position) >> 11) / (1 << 53)


def highest_first(key: str, family: str, places: Iterable[bytes]) -> list[bytes]:
    """Sorts places, each `name:position`, by their numbers in the streams `family:name`."""
    prefix = f"{key}:{family}:".encode()
    # Big-endian numbers sort as their bytes do.
    return sorted(places, key=lambda place: sha256(prefix + place).digest()[:8], reverse=True)


class Stream:
    """The numbers of one named stream, from `position` on."""

    __slots__ = ("_key", "_name", "position")

    def __init__(self, key: str, name: str, position: int = 0) -> None:
        self._key = key
        self._name = name
        self.position = position

    def next(self) -> int:
        """A uniform 64-bit number."""
        self.position += 1
        return number_at(self._key, self._name, self.position - 1)

    def below(self, bound: int) -> int:
        # Numbers from the last, incomplete cycle would favour small results.
        limit = _RANGE - _RANGE % bound
        while (number := self.next()) >= limit:
            pass
        return number % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher-Yates."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
