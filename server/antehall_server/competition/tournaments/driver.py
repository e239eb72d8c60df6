"""Moves tournaments on: makes their rooms, passes orders to them, and collects their results.

Every node drives the tournaments whose rooms it has, and its share of all the others. Each step
does its work outside the tournament first, in a way that can be repeated, and only then notes it
there. So whichever node comes next finishes the step of one that died.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from zlib import crc32

import structlog
from msgspec.structs import replace

from antehall_engine.rejection import Rejected
from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.releases import is_first_release
from antehall_server.competition.tournaments import rounds, table_rooms
from antehall_server.competition.tournaments.indexes import Index
from antehall_server.competition.tournaments.state import Round, Table, Tournament
from antehall_server.competition.tournaments.storage import (
    Change,
    TournamentError,
    TournamentStore,
)
from antehall_server.rooms.actor import RoomActor
from antehall_server.rooms.options import RoomSetup, parse_setup
from antehall_server.rooms.state import FinishedRoom
from antehall_server.rooms.storage import UnreadableRoom, load_room
from antehall_server.store.rooms import RoomStore
from antehall_server.tasks import Tasks

FOLLOW_SECONDS = 0.2
SWEEP_SECONDS = 2.0
_ROOMS_AT_ONCE = 16

log = structlog.get_logger()


class Driver:
    def __init__(
        self,
        now: Callable[[], int],
        tournaments: TournamentStore,
        playing: Index,
        stored_rooms: RoomStore,
        local_rooms: LocalRooms,
        membership: Membership,
        tasks: Tasks,
    ) -> None:
        self._now, self._tournaments, self._playing = now, tournaments, playing
        self._stored_rooms, self._local_rooms = stored_rooms, local_rooms
        self._membership, self._tasks = membership, tasks
        self._running: set[tuple[str, str]] = set()

    async def follow(self) -> None:
        """For the tournaments that have rooms or waiting requests here."""
        actors: dict[str, list[RoomActor]] = {id: [] for id in self._tournaments.awaited}
        for actor in self._local_rooms.competing.values():
            if origin := actor.room.table:
                actors.setdefault(origin.tournament_id, []).append(actor)
        for id, theirs in actors.items():
            self._spawn(("follow", id), partial(self._follow, id, theirs))

    async def sweep(self) -> None:
        """For this node's share of all that are playing, since some have no room in any memory."""
        for id in filter(self._is_own, await self._playing.read()):
            self._spawn(("check", id), partial(self._check, id))

    async def advance(self, tournament: Tournament) -> Tournament:
        """Takes every step that is due."""
        while not self._local_rooms.closing and (change := await self._next_step(tournament)):
            tournament = await self._tournaments.change(tournament.id, change)
        return tournament

    def _spawn(self, key: tuple[str, str], job: Callable[[], Awaitable[None]]) -> None:
        """Unless it is still running. So no tournament waits for another."""

        async def run() -> None:
            try:
                with suppress(TournamentError):  # It is gone, or needs a newer node.
                    await job()
            finally:
                self._running.remove(key)

        if key not in self._running:
            self._running.add(key)
            self._tasks.spawn(run())

    async def _follow(self, id: str, actors: Sequence[RoomActor]) -> None:
        await self.advance(await self._exchange(await self._tournaments.load(id), actors))

    async def _check(self, id: str) -> None:
        tournament = await self._tournaments.find(id)
        if tournament and tournament.status != "finished":
            await self.advance(await self._look_for_rooms(tournament))
        else:
            await self._playing.remove([id])

    async def _next_step(self, tournament: Tournament) -> Change | None:
        round = tournament.current_round
        if round and round.is_decided:
            if shared := table_rooms.shared_seed(tournament, round):
                await self._local_rooms.secret_seeds.publish(shared)
            return partial(rounds.finish_round, round.number)
        if rounds.is_due(tournament, self._now()):
            return rounds.go_on
        if round := tournament.next_round:
            rooms = await self._make_rooms(tournament, round)
            return None if rooms is None else partial(rounds.begin_round, round, rooms)
        return None

    async def _exchange(self, tournament: Tournament, actors: Sequence[RoomActor]) -> Tournament:
        """Gives the rooms their orders, and notes what they report."""
        tables, reported = _undecided(tournament), {}
        for actor in actors:
            room, table = actor.room, tables.get(actor.room.code)
            assert room.table is not None
            if table and actor.stored_version == room.version:
                reported[room.code] = table_rooms.report(room, room.table, table)
            # An order counts as activity, and would keep a room that is over in memory.
            is_over = isinstance(room, FinishedRoom) or room.table.cancelled
            if not is_over and (order := table_rooms.order_for(tournament, room.table, table)):
                actor.run(order)
        return await self._note(tournament, reported)

    async def _look_for_rooms(self, tournament: Tournament) -> Tournament:
        """Takes the rooms that no node has, and annuls the tables whose room is gone."""
        tables = _undecided(tournament)
        heads = await self._stored_rooms.heads(list(tables)) if tables else []
        for (code, table), head in zip(tables.items(), heads, strict=True):
            if head is None:
                gone = replace(table, placings={}, annulled=True, game_id="")
                tournament = await self._note(tournament, {code: gone})
            elif head.process not in self._membership.alive:
                await self._local_rooms.find(code)
                # At once, since a finished room may leave memory again before it is followed.
                if (actor := self._local_rooms.actors.get(code)) and actor.room.table:
                    tournament = await self._exchange(tournament, [actor])
        return tournament

    async def _note(self, tournament: Tournament, reported: Mapping[str, Table]) -> Tournament:
        note = partial(rounds.note_tables, reported)
        if note(tournament, self._now()) is tournament:
            return tournament
        return await self._tournaments.change(tournament.id, note)

    async def _make_rooms(self, tournament: Tournament, round: Round) -> dict[int, str] | None:
        """Their codes, by table number. None on a node that lacks the rules or a mod."""
        rules, codes = tournament.rules, dict[int, str]()
        setup = parse_setup(rules.mode, rules.options, rules.rules_version)
        if isinstance(setup, Rejected):
            log.warning("cannot make a tournament's rooms", cause=setup.message)
            return None
        for tables in _batches([table for table in round.tables if not table.is_bye]):
            made = (self._make_room(setup, tournament, round, table) for table in tables)
            codes |= dict(zip([t.number for t in tables], await asyncio.gather(*made), strict=True))
        return codes

    async def _make_room(
        self, common: RoomSetup, tournament: Tournament, round: Round, table: Table
    ) -> str:
        setup = table_rooms.setup_for(common, tournament, round, table, self._now())
        codes = table_rooms.codes_for(tournament, round, table)
        code = next(codes)
        while True:
            if not (stored := (await self._stored_rooms.load([code]))[0]):
                if await self._local_rooms.create(code, setup, None):
                    return code
                continue
            with suppress(UnreadableRoom):
                if table_rooms.is_room_of(load_room(stored), tournament, round, table):
                    return code
            code = next(codes)

    def _is_own(self, id: str) -> bool:
        drivers = sorted(each for each in self._membership.alive if not is_first_release(each))
        return drivers[crc32(id.encode()) % len(drivers)] == self._membership.process


def _undecided(tournament: Tournament) -> dict[str, Table]:
    """By room."""
    tables = tournament.current_round.tables if tournament.current_round else ()
    return {table.room: table for table in tables if not table.is_decided}


def _batches(tables: Sequence[Table]) -> Iterator[Sequence[Table]]:
    return (tables[n : n + _ROOMS_AT_ONCE] for n in range(0, len(tables), _ROOMS_AT_ONCE))
