"""What a player may do: which tokens are theirs, and whether they are banned or muted.

The records database holds it, and the store holds a copy, which keeps it in force while the
database is away. A guest to whom nothing has happened has none stored.
"""

from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message, Rejected
from antehall_server.players.tokens import GUEST_CREDENTIAL
from antehall_server.protocol.errors import Code
from antehall_server.store.values import KeyValueStore

ACCESS_PREFIX = "access:"
MAX_SESSIONS = 32


class Sanction(Struct, frozen=True, omit_defaults=True):
    until: int | None = None  # None is for good.
    reason: str = ""

    def holds(self, now: int) -> bool:
        return self.until is None or now < self.until

    def describe(self, what: str) -> Message:
        """Finishes the sentence that `what` begins."""
        if self.until:
            end = datetime.fromtimestamp(self.until / 1000, UTC)
            what = Message("{what} until {end} UTC", what=what, end=f"{end:%Y-%m-%d %H:%M}")
        return (
            Message("{what}: {reason}", what=what, reason=self.reason)
            if self.reason
            else Message("{what}.", what=what)
        )


class Access(Struct, frozen=True, omit_defaults=True, rename="camel"):
    revision: int = 0  # Of two copies, the one with the higher revision counts.
    username: str | None = None
    # Of the tokens that are good, oldest first. No token can be made from one.
    credentials: tuple[str, ...] = (GUEST_CREDENTIAL,)
    ban: Sanction | None = None
    mute: Sanction | None = None

    def with_credential(self, credential: str) -> "Access":
        return replace(self, credentials=(*self.credentials, credential)[-MAX_SESSIONS:])

    def without_credential(self, credential: str) -> "Access":
        return replace(self, credentials=tuple(c for c in self.credentials if c != credential))

    def banned(self, now: int) -> Rejected | None:
        if self.ban and self.ban.holds(now):
            return Rejected(
                Code.BANNED, self.ban.describe(Message("You are banned from this server"))
            )
        return None

    def muted(self, now: int) -> Rejected | None:
        if self.mute and self.mute.holds(now):
            return Rejected(Code.MUTED, self.mute.describe(Message("An operator has muted you")))
        return None


PLAIN_GUEST = Access()


def newest(*copies: Access) -> Access:
    return max(copies, key=lambda access: access.revision)


def decode_access(held: bytes | None) -> Access:
    return msgspec.json.decode(held, type=Access) if held else PLAIN_GUEST


async def load_copy(values: KeyValueStore, player_id: str) -> Access:
    return decode_access(await values.get(ACCESS_PREFIX + player_id))


async def save_copy(values: KeyValueStore, player_id: str, access: Access) -> None:
    """Unless the store has a newer one."""
    name, encoded = ACCESS_PREFIX + player_id, msgspec.json.encode(access)
    while decode_access(held := await values.get(name)).revision < access.revision:
        if await values.swap(name, held, encoded, None):
            return
