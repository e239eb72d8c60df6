"""Reads and changes players' access, and keeps the store's copy of it up with the database."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message, Rejected
from antehall_server.players.access import (
    ACCESS_PREFIX,
    PLAIN_GUEST,
    Access,
    decode_access,
    load_copy,
    newest,
    save_copy,
)
from antehall_server.players.notices import change_notices
from antehall_server.players.tokens import GUEST_CREDENTIAL, Tokens, credential_of, player_of
from antehall_server.protocol.errors import Code
from antehall_server.records.access import (
    AccessChange,
    access_changed_after,
    change_access,
    load_access,
)
from antehall_server.records.database import Records
from antehall_server.records.errors import NoRecords, RecordsUnavailable
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.values import KeyValueStore
from antehall_server.tasks import Tasks

COPIED_KEY = "access-copied"  # The store has every change up to this revision.
TOKEN_ENDED = Rejected(
    Code.BAD_TOKEN, Message("That token has ended. Sign in, or say hello without one.")
)

_NOT_ISSUED = Rejected(
    Code.BAD_TOKEN, Message("This server did not issue that token. Say hello without one.")
)
_PAGE = 200
_LOOKUP_SECONDS = 1


class Bearer(Struct, frozen=True):
    """Whoever showed a good token."""

    player_id: str
    token: str  # As signed with the newest secret.
    access: Access


class AccessControl:
    def __init__(
        self,
        now: Callable[[], int],
        values: KeyValueStore,
        records: Records | None,
        tasks: Tasks | None = None,
    ) -> None:
        self._now, self._values, self._records = now, values, records
        self._tasks = tasks or Tasks()
        self._wanted: set[str] = set()  # Whom `_lookup` will ask for, until it begins.
        self._lookup: asyncio.Task[dict[str, Access] | None]
        self._looking_up = asyncio.Lock()

    async def authenticate(self, tokens: Tokens, given: str) -> Bearer | Rejected:
        """It leaves bans to the caller."""
        if not (token := await tokens.renew(given.strip())):
            return _NOT_ISSUED
        player_id, credential = player_of(token), credential_of(token)
        access = await load_copy(self._values, player_id)
        if self._records and not (access.revision and credential in access.credentials):
            # The store may have lost its copy, or the latest change to it.
            recorded = await self._look_up(self._records, player_id)
            if recorded and recorded.revision > access.revision:
                access = recorded
                await save_copy(self._values, player_id, access)
            elif not recorded and not access.revision and credential != GUEST_CREDENTIAL:
                # Told that it is bad, a client would throw away a token that may be good.
                raise RecordsUnavailable("a session cannot be checked")
        return Bearer(player_id, token, access) if credential in access.credentials else TOKEN_ENDED

    async def load(self, player_id: str) -> Access:
        copy = await load_copy(self._values, player_id)
        recorded = await self._records.read(load_access, [player_id]) if self._records else {}
        return newest(copy, *recorded.values())

    async def change(self, player_id: str, change: AccessChange) -> Access:
        """Takes effect on every node's open sockets within a second."""
        if not self._records:
            raise NoRecords
        copy = await load_copy(self._values, player_id)
        access = await self._records.write(change_access, player_id, copy, self._now(), change)
        with suppress(StoreUnavailable):  # It is done, and `copy_changes` will see to the rest.
            await self._publish({player_id: access})
        return access

    async def sanction(self, player_id: str, change: Callable[[Access], Access]) -> Access:
        """Like `change`, but it also works for a service without records."""
        if self._records:
            return await self.change(player_id, lambda _, access: change(access))
        while True:
            held = await self._values.get(name := ACCESS_PREFIX + player_id)
            before = decode_access(held)
            access = replace(change(before), revision=max(before.revision + 1, self._now()))
            if await self._values.swap(name, held, msgspec.json.encode(access), None):
                await self._publish({player_id: access})
                return access

    async def copy_changes(self) -> None:
        """Gives the store what it has lost, and what a node died before giving it."""
        while self._records:
            held = await self._values.get(COPIED_KEY)
            changed = await self._records.read(access_changed_after, int(held or 0), _PAGE)
            if not changed:
                return
            await self._publish(changed)
            latest = b"%d" % newest(*changed.values()).revision
            if not await self._values.swap(COPIED_KEY, held, latest, None):
                return  # Another node is at it.

    async def _publish(self, changed: Mapping[str, Access]) -> None:
        await asyncio.gather(*(save_copy(self._values, *each) for each in changed.items()))
        await change_notices(self._values, lambda notices: notices.with_changed(list(changed)))

    async def _look_up(self, records: Records, player_id: str) -> Access | None:
        """None if the database is away. A crowd that reconnects at once shares its queries."""
        if records.failure:
            return None
        if not 0 < len(self._wanted) < _PAGE:
            self._wanted = set()
            self._lookup = self._tasks.spawn(self._look_up_all(records, self._wanted))
        self._wanted.add(player_id)
        lookup = self._lookup
        await asyncio.wait([lookup], timeout=_LOOKUP_SECONDS)
        found = lookup.result() if lookup.done() else None
        return None if found is None else found.get(player_id, PLAIN_GUEST)

    async def _look_up_all(self, records: Records, wanted: set[str]) -> dict[str, Access] | None:
        async with self._looking_up:
            if self._wanted is wanted:
                self._wanted = set()
            with suppress(RecordsUnavailable):
                return None if records.failure else await records.read(load_access, wanted)
        return None
