"""Tokens, which are never stored.

A guest's id is a hash of their token. A session's token names its player, and is good for as long
as a hash of it, its credential, is listed in that player's access.

The signature only shows that this service issued the token. Even with the store and the signing
secret in hand, nobody can make the token of a given player.

There may be several secrets, separated by commas. The first signs and all are accepted, so a secret
can be replaced without anybody losing their id.
"""

import hmac
import re
from base64 import b32encode
from collections.abc import Callable
from hashlib import sha256

from antehall_server.settings import Settings
from antehall_server.store.values import KeyValueStore

SECRET_KEY = "token-secret"
PLAYER_ID = re.compile("p_[a-z2-7]{16}")
GUEST_CREDENTIAL = "guest"


def split_secrets(listed: bytes) -> list[bytes]:
    return [secret for part in listed.split(b",") if (secret := part.strip())]


def player_of(token: str) -> str:
    if session := _session_of(token):
        return session
    return "p_" + b32encode(sha256(_key_of(token).encode()).digest()[:10]).decode().lower()


def credential_of(token: str) -> str:
    if _session_of(token):
        return sha256(_key_of(token).encode()).hexdigest()[:32]
    return GUEST_CREDENTIAL


class Tokens:
    def __init__(
        self, settings: Settings, random_hex: Callable[[int], str], values: KeyValueStore
    ) -> None:
        self._random_hex, self._values = random_hex, values
        self._given = split_secrets((settings.token_secret or "").encode())
        self._secrets = self._given or [random_hex(32).encode()]

    async def share_secret(self) -> None:
        """Agrees on the secret with the other nodes. Repeated, it restores one that was lost."""
        if not self._given:
            held = await self._values.put_first(SECRET_KEY, b",".join(self._secrets), None)
            self._secrets = split_secrets(held) or self._secrets

    def issue(self) -> str:
        return _signed(self._random_hex(24), self._secrets[0])

    def issue_session(self, player_id: str) -> str:
        return _signed(f"{player_id}-{self._random_hex(24)}", self._secrets[0])

    async def renew(self, token: str) -> str | None:
        """The token as signed with the first secret. None if this service did not issue it."""
        if not self._accepts(token):
            await self.share_secret()  # Another node may have met a new secret first.
        return _signed(_key_of(token), self._secrets[0]) if self._accepts(token) else None

    def _accepts(self, token: str) -> bool:
        genuine = (_signed(_key_of(token), secret) for secret in self._secrets)
        return any(hmac.compare_digest(one.encode(), token.encode()) for one in genuine)


def _key_of(token: str) -> str:
    return token.partition(".")[0]


def _session_of(token: str) -> str | None:
    """The id of the player whom it names, unless it is a guest's token."""
    player_id, separator, _ = _key_of(token).partition("-")
    return player_id if separator else None


def _signed(key: str, secret: bytes) -> str:
    # Signed in another way, or a node of the first release would take a session for a new guest.
    signed = f"session.{key}" if _session_of(key) else key
    return f"{key}.{hmac.digest(secret, signed.encode(), 'sha256')[:16].hex()}"
