"""The rooms that this process has: making them, taking them over and letting them go."""

import asyncio

import structlog
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.relay import Relay
from antehall_server.cluster.reports import closed_key
from antehall_server.cluster.secret_seeds import SecretSeeds
from antehall_server.meters import Meters
from antehall_server.protocol.text import room_code
from antehall_server.rooms import deadlines, lobby, seating
from antehall_server.rooms.actor import RoomActor
from antehall_server.rooms.context import ActorContext
from antehall_server.rooms.daily import ClaimAttempt
from antehall_server.rooms.messages import (
    ClaimRoom,
    Moved,
    Request,
    Unsubscribed,
)
from antehall_server.rooms.options import RoomSetup
from antehall_server.rooms.seat import PersonSeat
from antehall_server.rooms.state import Change, Room
from antehall_server.rooms.storage import UnreadableRoom, find_mode, load_room, make_commit
from antehall_server.rooms.views import render
from antehall_server.settings import Settings
from antehall_server.store.base import Store
from antehall_server.store.committer import Committer
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import Head, Outcome, StoredRoom, owner_fields
from antehall_server.tasks import Tasks

# Keeps a store that takes claims but no commits from being asked in a tight loop.
_AFTER_FAILURE_SECONDS = 0.1

SERVED_PREFIX = "served:"

log = structlog.get_logger()


class Route(Struct, frozen=True):
    process: str
    epoch: str


class LocalRooms:
    def __init__(
        self,
        settings: Settings,
        clock_and_random: ClockAndRandom,
        store: Store,
        membership: Membership,
        relay: Relay,
        tasks: Tasks,
        meters: Meters,
        claim_attempt: ClaimAttempt,
    ) -> None:
        self.actors: dict[str, RoomActor] = {}
        # Tournaments' tables and daily runs, which are polled too often to search all rooms for.
        self.competing: dict[str, RoomActor] = {}
        self.rewinds = 0
        self._settings, self._store = settings, store
        self._now, self._random_hex = clock_and_random.now, clock_and_random.random_hex
        self._membership, self._relay, self._tasks = membership, relay, tasks
        self._process, self._meters = membership.process, meters
        self.secret_seeds = SecretSeeds(self._now, store.values)
        self._committer = Committer(store.rooms, meters)
        self._context = ActorContext(
            settings, self._now, self._committer.submit, relay.send, tasks.spawn, claim_attempt
        )
        self._searches: dict[str, asyncio.Task[Route | UnreadableRoom | None]] = {}
        self.in_doubt: dict[str, int] = {}  # The last version known to be acknowledged.
        self.closing = False
        relay.handlers[Request] = self._on_request
        relay.handlers[Unsubscribed] = self._on_unsubscribed
        relay.handlers[ClaimRoom] = self._on_claim_room
        tasks.spawn(self._committer.run())

    def new_code(self) -> str:
        return room_code(int(self._random_hex(8), 16))

    async def create(self, code: str, setup: RoomSetup, host: PersonSeat | None) -> bool:
        """False if there is a room with this code already."""
        now, epoch = self._now(), self._next_epoch("0")
        created = seating.create(code, setup, self._random_hex(32), host, now)
        room = replace(created.room, version=1, updated_at=now)
        commit = make_commit(Change(created.room, room, created), epoch, self._settings)
        commit = replace(commit, fields={**commit.fields, **owner_fields(self._process)})
        # Indexes first: readers can drop a stray entry, but could never find a missing one.
        await self._store.nodes.track(self._process, code)
        if setup.options.public:
            await self._store.public_rooms.add(code, now)
        outcome = await self._committer.commit(commit)
        if outcome is Outcome.UNKNOWN:
            self.in_doubt[code] = 0
            raise StoreUnavailable("a new room was not confirmed")
        if outcome is Outcome.STORED:
            self._run(room, epoch).start()
        return outcome is Outcome.STORED

    async def find(self, code: str, *, ask_others: bool = True) -> Route | UnreadableRoom | None:
        """Where the room is, after taking it here if nobody alive has it.

        A room that this node cannot run is left alone, and the other nodes are asked to take it.
        """
        if code not in self._searches:
            self._searches[code] = self._tasks.spawn(self._search(code, ask_others))
        return await asyncio.shield(self._searches[code])

    async def _search(self, code: str, ask_others: bool) -> Route | UnreadableRoom | None:
        try:
            while not (actor := self.actors.get(code)):
                head, acknowledged = await self._read_head(code)
                if code in self.actors:  # It was being made.
                    continue
                if head is None:
                    return None
                owner = head.process
                if owner not in ("", self._process) and await self._membership.is_alive(owner):
                    return Route(owner, head.epoch)
                find_mode(code, head.format, head.mode, head.ruleset)
                if stored := (await self._store.rooms.load([code]))[0]:
                    _check_runnable(stored)
                await self._claim(code, head, acknowledged)
            return Route(self._process, actor.epoch)
        except UnreadableRoom as error:
            log.warning("cannot read a room", room=code, cause=str(error))
            if ask_others:
                for process in sorted(self._membership.alive - {self._process}):
                    self._relay.send(process, ClaimRoom(code))
            return error
        finally:
            del self._searches[code]

    async def _read_head(self, code: str) -> tuple[Head | None, int]:
        """The room's head, and how much of it is known to be acknowledged."""
        acknowledged = self.in_doubt.get(code, 0)
        (head,) = await self._store.rooms.heads([code])
        if (head.version if head else 0) < acknowledged:
            if head or not await self._store.values.get(closed_key(code)):
                self.note_rewind(code)
            acknowledged = 0
        self.in_doubt.pop(code, None)
        return head, acknowledged

    async def _claim(self, code: str, head: Head, acknowledged: int) -> None:
        if self.closing:
            raise StoreUnavailable("this node is shutting down")
        epoch = self._next_epoch(head.epoch)
        try:
            await self._store.nodes.track(self._process, code)
            stored = await self._store.rooms.claim(code, head.epoch, epoch, self._process)
            if stored is None:
                return
            room = load_room(stored)
            holders = [seat.holder for seat in room.connected_seats()]
            dead = await self._membership.dead_among(holder.process for holder in holders)
            served_until = (
                await self._last_served(head.process) if deadlines.next_deadline(room) else 0
            )
            secret = await self.secret_seeds.in_force(room.meta.seed_hash, room.meta.secret)
        except StoreUnavailable:
            # Not the head's version: that may count a commit that was never confirmed.
            self.in_doubt[code] = acknowledged
            raise
        if head.process not in ("", self._process):
            self._meters.takeovers += 1
            log.info("took over a room", room=code, version=room.version, peer=head.process)
        actor = self._run(room, epoch)
        actor.take_over([holder for holder in holders if holder.process in dead], served_until)
        if room.meta.secret and not secret:
            actor.run(lobby.publish_seed)

    async def open_published_rooms(self) -> None:
        await self.secret_seeds.open_rooms(self.competing.values())

    async def note_serving(self) -> None:
        """Leaves the time for whoever takes these rooms over, to set their clocks by."""
        if self.actors:
            now, ttl = b"%d" % self._now(), self._settings.finished_ttl
            await self._store.values.put(SERVED_PREFIX + self._process, now, ttl)

    async def _last_served(self, process: str) -> int:
        # This process takes a room from itself after an outage, which its own time would hide.
        served = (
            None
            if process == self._process
            else await self._store.values.get(SERVED_PREFIX + process)
        )
        return int(served or 0)

    def _run(self, room: Room, epoch: str) -> RoomActor:
        if earlier := self.actors.get(room.code):
            self._unload(earlier)
        actor = self.actors[room.code] = RoomActor(room, epoch, self._context, self._on_lost)
        if room.table or room.meta.secret:
            self.competing[room.code] = actor
        if self.closing:
            actor.stop()
        return actor

    def _unload(self, actor: RoomActor) -> None:
        actor.stop()
        if self.actors.get(code := actor.room.code) is actor:
            del self.actors[code]
            self.competing.pop(code, None)

    def _next_epoch(self, epoch: str) -> str:
        # The count is for people. It alone would repeat if the store went back in time.
        return f"{int(epoch.partition('-')[0]) + 1}-{self._random_hex(6)}"

    def _on_request(self, request: Request) -> None:
        actor = self.actors.get(request.room)
        if actor and actor.epoch == request.epoch:
            actor.post(request)
        elif not self.closing:
            self._tasks.spawn(self._redirect(request))

    async def _redirect(self, request: Request) -> None:
        # The store may still name this process, and the sender would be sent straight back.
        await self.find(request.room)
        self._relay.send(request.sender.process, Moved(request.room, request.epoch))

    def _on_unsubscribed(self, ended: Unsubscribed) -> None:
        if actor := self.actors.get(ended.room):
            actor.unsubscribe([ended.subscription])

    def _on_claim_room(self, wanted: ClaimRoom) -> None:
        self._tasks.spawn(self.find(wanted.room, ask_others=False))

    def _on_lost(self, actor: RoomActor, outcome: Outcome) -> None:
        code = actor.room.code
        self._unload(actor)
        if outcome is Outcome.REWOUND:
            self.note_rewind(code)
        elif outcome is Outcome.UNKNOWN:
            self.in_doubt[code] = actor.stored_version
        delay = _AFTER_FAILURE_SECONDS if outcome is Outcome.UNKNOWN else 0
        for process in dict.fromkeys(actor.interested_processes()):
            asyncio.get_running_loop().call_later(
                delay, self._relay.send, process, Moved(code, actor.epoch)
            )

    def note_rewind(self, code: str) -> None:
        self.rewinds += 1
        log.error("the store lost acknowledged changes", room=code, rewinds=self.rewinds)

    def on_process_died(self, process: str) -> None:
        for actor in list(self.actors.values()):
            if gone := [
                subscription
                for subscription in actor.subscriptions()
                if subscription.process == process
            ]:
                actor.unsubscribe(gone)

    def unload_if_idle(self, actor: RoomActor) -> None:
        code, idle_since = actor.room.code, self._now() - self._settings.idle_seconds * 1000
        if _is_unused(actor) and actor.active_at <= idle_since and self.actors.get(code) is actor:
            self._unload(actor)
            self._tasks.spawn(self._store.rooms.release(code, actor.epoch, self._process))

    def close(self) -> None:
        """Stops every room. Those that are `busy` still finish their commit."""
        self.closing = True
        for actor in self.actors.values():
            actor.stop()

    async def release_unused(self) -> None:
        """After `close`: spares the other nodes the rooms that need nobody to run them."""
        await asyncio.gather(
            *(
                self._store.rooms.release(code, actor.epoch, self._process)
                for code, actor in self.actors.items()
                if _is_unused(actor)
            ),
            return_exceptions=True,
        )


def _is_unused(actor: RoomActor) -> bool:
    return not any(actor.subscriptions()) and not actor.has_pending_work


def _check_runnable(stored: StoredRoom) -> None:
    """The head is not enough if somebody changed the content without giving it a new version."""
    room = load_room(stored)
    try:
        render(room)
    except KeyError as error:
        message = Message(
            "Room {code} holds {error}, which this server's ruleset does not have.",
            code=room.code,
            error=error,
        )
        raise UnreadableRoom(message) from None
