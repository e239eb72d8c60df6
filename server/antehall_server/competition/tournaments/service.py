"""A node's way to its tournaments. What is refused raises `TournamentError`."""

import re
from base64 import b32encode
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from antehall_engine.rejection import Message, Rejected
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import Membership
from antehall_server.competition.tournaments import actions
from antehall_server.competition.tournaments.driver import Driver
from antehall_server.competition.tournaments.indexes import Indexes
from antehall_server.competition.tournaments.state import FORMAT, Entrant, Rules, Tournament
from antehall_server.competition.tournaments.storage import (
    Change,
    TournamentError,
    TournamentStore,
    no_such_tournament,
)
from antehall_server.players.access import load_copy
from antehall_server.protocol.errors import Code
from antehall_server.settings import DAY, Settings
from antehall_server.store.base import Store
from antehall_server.tasks import Tasks

_ID = re.compile("[a-z2-7]{16}")
_LISTED_WITHOUT_CHANGE_MS = 7 * DAY * 1000
_NOT_ORGANISER = Rejected(Code.NOT_ORGANISER, Message("Only the organiser can do that."))


class Tournaments:
    def __init__(
        self,
        settings: Settings,
        system: ClockAndRandom,
        store: Store,
        local_rooms: LocalRooms,
        membership: Membership,
        tasks: Tasks,
    ) -> None:
        self._system, self._values = system, store.values
        self._indexes = Indexes(store.values, settings.tournament_ttl)
        self.store = TournamentStore(system.now, store.values, settings.tournament_ttl)
        self.driver = Driver(
            system.now,
            self.store,
            self._indexes.playing,
            store.rooms,
            local_rooms,
            membership,
            tasks,
        )

    async def create(self, rules: Rules, organiser: str, organiser_name: str) -> Tournament:
        now = self._system.now()
        tournament = Tournament(
            format=FORMAT,
            version=now,
            id=b32encode(bytes.fromhex(self._system.random_hex(10))).decode().lower(),
            secret=self._system.random_hex(32),
            rules=rules,
            organiser=organiser,
            organiser_name=organiser_name,
            created_at=now,
        )
        await self._indexes.naming(organiser).add(tournament.id)
        await self.store.add(tournament)
        if rules.public:
            await self._indexes.public.add(tournament.id)
        return tournament

    async def enter(self, id: str, player_id: str, entrant: Entrant) -> Tournament:
        await self.store.load(id)
        await self._indexes.naming(player_id).add(id)
        return await self.store.change(id, partial(actions.enter, player_id, entrant))

    async def withdraw(self, id: str, player_id: str) -> Tournament:
        return await self._change(id, partial(actions.withdraw, player_id))

    async def organise(self, id: str, sender: str, change: Change) -> Tournament:
        tournament = await self.store.load(id)
        if sender != tournament.organiser:
            raise TournamentError(_NOT_ORGANISER)
        if tournament.status == "open" and change is actions.start:
            await self._indexes.playing.add(id)
        return await self._change(id, change)

    async def name_account(self, player_id: str, username: str) -> None:
        await self._change_all_of(player_id, partial(actions.name_account, player_id, username))

    async def erase_player(self, player_id: str) -> None:
        ids = await self._change_all_of(player_id, partial(actions.erase, player_id))
        await self._indexes.naming(player_id).remove(ids)

    async def public(self) -> AsyncIterator[Tournament]:
        """Newest first. A name is public speech, so those of muted organisers are left out."""
        now, over = self._system.now(), []
        for id in await self._indexes.public.read():
            with suppress(TournamentError):
                tournament = await self.store.find(id)
                if not tournament or tournament.status == "finished":
                    over.append(id)
                elif now - tournament.version < _LISTED_WITHOUT_CHANGE_MS:
                    access = await load_copy(self._values, tournament.organiser)
                    if not (access.banned(now) or access.muted(now)):
                        yield tournament
        await self._indexes.public.remove(over)

    async def _change_all_of(self, player_id: str, change: Change) -> Sequence[str]:
        """Those that name this player. Returns their ids."""
        ids = await self._indexes.naming(player_id).read()
        for id in ids:
            with suppress(TournamentError):
                await self.store.change(id, change)
        return ids

    async def _change(self, id: str, change: Change) -> Tournament:
        """The answer shows what follows at once, such as the first round's tables."""
        return await self.driver.advance(await self.store.change(id, change))


def parse_tournament_id(typed: str) -> str:
    """A link that is copied out of a sentence often brings its full stop along."""
    if not _ID.fullmatch(id := "".join(filter(str.isalnum, typed)).lower()):
        raise no_such_tournament(typed)
    return id
