"""Rates and caps, per socket and per address."""

import asyncio
from collections import Counter
from ipaddress import IPv6Address, IPv6Network, ip_address

from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.errors import Code
from antehall_server.settings import HOUR, Settings

_CHAT_BURST = 8
_TOURNAMENT_CHANGES_PER_MINUTE = 300  # A full field can enter from one address.
# How many refusals for speed a client may run up before it is closed.
_FLOOD_TOLERANCE = 500


class Bucket:
    """A token bucket, full at first."""

    __slots__ = ("_at", "_per_second", "_size", "_tokens")

    def __init__(self, per_second: float, size: float, now: float) -> None:
        self._per_second, self._size = per_second, size
        self._tokens, self._at = size, now

    def take(self, now: float) -> bool:
        self._tokens = min(self._size, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def is_full(self, now: float) -> bool:
        return self._tokens + (now - self._at) * self._per_second >= self._size


class SocketLimits:
    __slots__ = ("_chats", "_commands", "_settings", "_tolerance")

    def __init__(self, settings: Settings, now: float) -> None:
        rate = settings.commands_per_second
        self._settings = settings
        self._commands = Bucket(rate, 2 * rate, now)
        self._chats = Bucket(settings.chats_per_minute / 60, _CHAT_BURST, now)
        self._tolerance = Bucket(rate, _FLOOD_TOLERANCE, now)

    def refusal(self, now: float) -> Rejected | None:
        if not self._commands.take(now):
            rate = self._settings.commands_per_second
            return Rejected(
                Code.RATE_LIMITED,
                Message("More than {rate} commands a second. Slow down.", rate=rate),
            )
        return None

    def allows_chat(self, now: float) -> bool:
        return self._chats.take(now)

    def tolerates_refusal(self, now: float) -> bool:
        return self._tolerance.take(now)


def client_address(host: str) -> str:
    """What the caps count by. One IPv6 subscriber has a whole /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


class AddressLimits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._clock = asyncio.get_running_loop().time
        self._sockets: Counter[str] = Counter()
        self._buckets: dict[tuple[str, str], Bucket] = {}

    def admit_socket(self, address: str) -> bool:
        settings = self._settings
        if self._sockets[address] >= settings.sockets_per_address and not settings.no_rate_limits:
            return False
        self._sockets[address] += 1
        return True

    def release_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def admit_room(self, address: str) -> bool:
        return self._admit("room", address, self._settings.rooms_per_minute, 60)

    def admit_tournament(self, address: str) -> bool:
        return self._admit("tournament", address, self._settings.tournaments_per_hour, HOUR)

    def admit_tournament_change(self, address: str) -> bool:
        return self._admit("tournament change", address, _TOURNAMENT_CHANGES_PER_MINUTE, 60)

    async def forget_idle(self) -> None:
        now = self._clock()
        self._buckets = {key: each for key, each in self._buckets.items() if not each.is_full(now)}

    def _admit(self, kind: str, address: str, most: int, seconds: int) -> bool:
        if self._settings.no_rate_limits:
            return True
        now = self._clock()
        bucket = self._buckets.setdefault((kind, address), Bucket(most / seconds, most, now))
        return bucket.take(now)
