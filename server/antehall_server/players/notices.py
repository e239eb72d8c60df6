"""The one stored value through which anybody tells all nodes about players.

Each node reads it twice a second. Unlike a relayed message it cannot be missed, an operator's
command can write it on either kind of store, and nodes of the first release never see it.
"""

from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_server.store.values import KeyValueStore

NOTICES_KEY = "notices"
POLL_SECONDS = 0.5
_KEPT_CHANGES = 100


class Announcement(Struct, frozen=True):
    text: str
    until: int  # Those who connect before this time get it too.


class Resignation(Struct, frozen=True, rename="camel"):
    room: str
    player_id: str
    until: int  # After this time, the operator has been told that it failed.


class Notices(Struct, frozen=True, omit_defaults=True, rename="camel"):
    changes: int = 0  # How many times somebody's access has changed.
    changed_players: tuple[str, ...] = ()  # The latest of those, oldest first.
    announcement: Announcement | None = None
    resignations: tuple[Resignation, ...] = ()
    online_asked_at: int = 0  # When an operator last asked who is online.

    def with_changed(self, players: Sequence[str]) -> "Notices":
        latest = (*self.changed_players, *players)[-_KEPT_CHANGES:]
        return replace(self, changes=self.changes + len(players), changed_players=latest)

    def changed_since(self, earlier: "Notices") -> Sequence[str] | None:
        """None if it may be anybody: too much has changed, or the store has gone back."""
        count, latest = self.changes - earlier.changes, self.changed_players
        if not 0 <= count <= len(latest):
            return None
        changed = latest[len(latest) - count :]
        return changed if earlier.with_changed(changed).changed_players == latest else None


class OnlinePlayer(Struct, frozen=True, rename="camel"):
    """One socket."""

    player_id: str
    name: str
    username: str | None
    room: str | None
    watching: bool
    node: str


class OnlineReport(Struct, frozen=True, rename="camel"):
    asked_at: int
    players: list[OnlinePlayer]


def online_key(process: str) -> str:
    return f"online:{process}"


async def load_notices(values: KeyValueStore) -> Notices:
    return _decode(await values.get(NOTICES_KEY))


async def change_notices(values: KeyValueStore, change: Callable[[Notices], Notices]) -> Notices:
    while True:
        held = await values.get(NOTICES_KEY)
        changed = change(_decode(held))
        if await values.swap(NOTICES_KEY, held, msgspec.json.encode(changed), None):
            return changed


def _decode(held: bytes | None) -> Notices:
    return msgspec.json.decode(held or b"{}", type=Notices)
