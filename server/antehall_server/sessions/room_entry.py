"""Gets one socket into rooms and out of them. It stays in its room until the next one has it."""

import weakref

from msgspec.structs import replace

from antehall_engine.rejection import Message, Reason, Rejected, either, quote
from antehall_server.cluster.local_rooms import Route
from antehall_server.competition.admission import admit_account, note_leaver
from antehall_server.competition.pairing import MATCH_MODES
from antehall_server.protocol import frames
from antehall_server.protocol.commands import CreateRoom, JoinRoom
from antehall_server.protocol.errors import Code
from antehall_server.protocol.frames import Frame, ok
from antehall_server.protocol.text import no_such_room, parse_room_code
from antehall_server.records.rating_rules import RATED_MODES, UNRATED, Standing
from antehall_server.rooms.messages import ProposeRematch
from antehall_server.rooms.options import Matched, RoomSetup, parse_setup
from antehall_server.rooms.seat import PersonSeat
from antehall_server.rooms.seating import has_place_for, rematch_setup
from antehall_server.rooms.storage import load_room
from antehall_server.sessions.services import Services
from antehall_server.sessions.subscription import Subscriber, Subscription


class RoomEntry:
    """Each way in returns the subscription that is then to ask for its seat, or a refusal."""

    __slots__ = (
        "_address",
        "_owner",
        "_rated_room",
        "_services",
        "current",
        "entering",
        "resumable",
    )

    def __init__(self, services: Services, subscriber: Subscriber, address: str) -> None:
        self.current: Subscription | None = None
        self.entering: Subscription | None = None
        self.resumable = ""  # The room that `welcome` named, until the socket enters any.
        self._rated_room: str | None = None
        self._services, self._address = services, address
        self._owner = weakref.ref(subscriber)  # So that a closed session needs no collector.

    @property
    def _subscriber(self) -> Subscriber:
        subscriber = self._owner()
        assert subscriber is not None
        return subscriber

    async def create(self, command: CreateRoom) -> Subscription | Rejected:
        setup = await self._services.daily_runs.parse_setup(command.mode, command.options or {})
        if isinstance(setup, Rejected):
            return setup
        if refusal := self._no_new_room():
            return refusal
        while True:
            subscription = await self._subscribe(self._services.local_rooms.new_code())
            if await self._create(subscription, setup):
                return subscription

    async def join(self, command: JoinRoom) -> Subscription | Rejected:
        if (code := parse_room_code(command.room)) is None:
            return no_such_room(command.room)
        current, spectating = self.current, bool(command.spectate)
        if current and (current.room, current.spectating) == (code, spectating):
            return current
        if (found := await self._services.local_rooms.find(code)) is None:
            return no_such_room(code)
        subscription = await self._subscribe(code, spectating=spectating)
        if isinstance(found, Route):
            self._services.router.suggest(code, found)
        return subscription

    async def rematch(self, current: Subscription, expires_at: float) -> Subscription | Rejected:
        """The old room settles the new one's code. Whoever gets there first creates it."""
        local_rooms, store = self._services.local_rooms, self._services.store
        while (await store.rooms.heads([proposed := local_rooms.new_code()]))[0]:
            pass
        reply = await current.request(ProposeRematch(proposed), expires_at)
        if reply["type"] == "error":
            return frames.refusal_in(reply)
        code, player = reply["room"], self._subscriber.player_id
        old, existing = await store.rooms.load([current.room, code])
        if existing or not old:
            too_late = existing and not has_place_for(load_room(existing), player)
            return await self.join(JoinRoom(code, spectate=bool(too_late)))
        setup = rematch_setup(load_room(old))
        return self._no_new_room() or await self._create_or_join(code, setup)

    def admit_to_queue(self, typed_mode: str) -> str | Rejected:
        if (mode := typed_mode.strip().lower()) not in MATCH_MODES:
            return Rejected(
                Reason.BAD_OPTION,
                Message(
                    "There is no quick match for {typed_mode}. Use {known}.",
                    typed_mode=quote(typed_mode),
                    known=either(MATCH_MODES),
                ),
            )
        return self._no_new_room() or mode

    async def standing_in(self, mode: str) -> Standing | Rejected:
        services, player = self._services, self._subscriber
        if not (services.records and player.username and mode in RATED_MODES):
            return UNRATED
        if services.recorder:  # Their last game may change the answer.
            await services.recorder.catch_up()
        return await admit_account(services.records, player.player_id, mode, services.now())

    async def enter_match(self, mode: str, code: str, rated: bool) -> Subscription:
        self._rated_room = code if rated else None
        setup = parse_setup(mode, {"seats": 2})
        assert not isinstance(setup, Rejected)
        return await self._create_or_join(code, replace(setup, origin=Matched(rated)))

    async def confirm_left(self, typed_code: str) -> Frame | Rejected:
        """Answers `leaveRoom` on a socket that is in no room: a repeat, unless the seat remains."""
        code = parse_room_code(typed_code)
        if code and await self._services.profiles.has_seat(self._subscriber.player_id, code):
            return Rejected(
                Code.NOT_IN_ROOM, Message("Join room {code} again, and then leave it.", code=code)
            )
        return ok()

    def finish_entering(self) -> None:
        entered, self.entering = self.entering, None
        self.leave()
        self.current, self.resumable = entered, ""

    def cancel_entering(self) -> None:
        subscription, self.entering = self.entering, None
        if subscription:
            self._services.router.unsubscribe(subscription)

    def leave(self) -> None:
        subscription, self.current = self.current, None
        if subscription:
            self._services.router.unsubscribe(subscription)

    def note_seat_given_up(self) -> None:
        services, player, code = self._services, self._subscriber.player_id, self._rated_room
        if services.records and self.current and self.current.room == code:
            services.tasks.spawn(note_leaver(services.records, services.store.rooms, player, code))

    def _no_new_room(self) -> Rejected | None:
        if self._services.membership.store_nearly_full:
            return Rejected(
                Code.SERVER_FULL, Message("The server has no space for new rooms. Try later.")
            )
        if not self._services.limits.admit_room(self._address):
            return Rejected(
                Code.RATE_LIMITED, Message("Too many new rooms from your address. Wait a minute.")
            )
        return None

    async def _create_or_join(self, code: str, setup: RoomSetup) -> Subscription:
        subscription = await self._subscribe(code)
        await self._create(subscription, setup)
        return subscription

    async def _create(self, subscription: Subscription, setup: RoomSetup) -> bool:
        """False if the room exists already."""
        host = PersonSeat(
            player_id=self._subscriber.player_id,
            name=self._subscriber.name,
            username=self._subscriber.username,
            holder=subscription.id,
            held_since=self._services.now(),
        )
        return await self._services.local_rooms.create(subscription.room, setup, host)

    async def _subscribe(self, code: str, *, spectating: bool = False) -> Subscription:
        self.cancel_entering()
        subscriber, services = self._subscriber, self._services
        self.entering = entering = services.router.subscribe(
            subscriber, code, spectating=spectating
        )
        if not spectating:
            await services.profiles.note_room(subscriber.player_id, subscriber.name, code)
        return entering
