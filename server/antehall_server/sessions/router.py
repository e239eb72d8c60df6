"""Connects this process's subscriptions with their rooms, wherever those are or go."""

import asyncio
from collections.abc import Callable
from itertools import count

from antehall_engine.rejection import Message, Rejected
from antehall_server.cluster.local_rooms import LocalRooms, Route
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.relay import Relay
from antehall_server.cluster.releases import is_first_release
from antehall_server.cluster.reports import closed_key
from antehall_server.protocol.codec import Encoding
from antehall_server.protocol.commands import (
    ChooseDeck,
    LeaveSeat,
    MutePlayer,
    SetHandicap,
    SetOptions,
)
from antehall_server.protocol.errors import Close, Code
from antehall_server.protocol.text import no_such_room
from antehall_server.rooms.messages import (
    Answer,
    Moved,
    Replaced,
    Request,
    Resync,
    SubscriptionCheck,
    Unsubscribed,
    Update,
)
from antehall_server.rooms.seat import SubscriptionId
from antehall_server.rooms.storage import UnreadableRoom
from antehall_server.sessions.subscription import PendingRequest, Subscriber, Subscription
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import RoomStore
from antehall_server.store.values import KeyValueStore
from antehall_server.tasks import Tasks

RETRY_SWEEP_SECONDS = 0.1
_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 2.0
_QUIET_SECONDS = 1.0
_ROOMS_PER_CHECK = 100
_SEARCHES_BEFORE_REFUSING = 5

UNAVAILABLE = Rejected(
    Code.UNAVAILABLE,
    Message(
        "The store or the room's node did not answer in time. Send it again with the same seq."
    ),
)

# Such a node could not even read the request, so it would never answer.
_UNKNOWN_TO_FIRST_RELEASE = frozenset({ChooseDeck, LeaveSeat, MutePlayer, SetHandicap, SetOptions})
_OWNER_TOO_OLD = Rejected(
    Code.UPGRADING, Message("This room is on a node of Antehall 0.1. Try again after the upgrade.")
)


class _RoutedRoom:
    """Where a room is, and its subscriptions in this process."""

    __slots__ = ("heard_at", "route", "searching", "subscriptions", "unreadable")

    def __init__(self) -> None:
        self.subscriptions: dict[int, Subscription] = {}
        self.route: Route | None = None
        self.searching = False
        self.heard_at = 0.0
        self.unreadable = 0  # Searches that found a room which this node cannot run.


class RoomRouter:
    def __init__(
        self,
        now: Callable[[], int],
        stored_rooms: RoomStore,
        values: KeyValueStore,
        membership: Membership,
        relay: Relay,
        local_rooms: LocalRooms,
        tasks: Tasks,
    ) -> None:
        self.rooms: dict[str, _RoutedRoom] = {}
        self._now, self._membership = now, membership
        self._stored_rooms, self._values = stored_rooms, values
        self._relay, self._local_rooms, self._tasks = relay, local_rooms, tasks
        self._clock = asyncio.get_running_loop().time
        self._numbers = count(1)
        self._asking: dict[int, Subscription] = {}  # Those with a request since the last sweep.
        relay.handlers |= {
            Update: self._on_update,
            Answer: self._on_answer,
            Resync: self._on_resync,
            Replaced: self._on_replaced,
            Moved: self._on_moved,
            SubscriptionCheck: self._on_subscription_check,
        }

    def subscribe(self, subscriber: Subscriber, code: str, *, spectating: bool) -> Subscription:
        id = SubscriptionId(self._membership.process, next(self._numbers))
        subscription = Subscription(subscriber, code, id, spectating, self._now(), self.send)
        self.rooms.setdefault(code, _RoutedRoom()).subscriptions[id.number] = subscription
        return subscription

    def suggest(self, code: str, route: Route) -> None:
        """Spares a search. A route that has gone stale is found out like any other."""
        room = self.rooms[code]
        if not room.route and route.process in self._membership.alive:
            room.route = route

    def unsubscribe(self, subscription: Subscription) -> None:
        room = self.rooms[subscription.room]
        del room.subscriptions[subscription.id.number]
        subscription.pending, subscription.epoch = None, ""
        if not room.subscriptions:
            del self.rooms[subscription.room]
        if room.route:  # Otherwise the room's owner finds out at its next check.
            self._relay.send(room.route.process, Unsubscribed(subscription.room, subscription.id))

    # To the room

    def send(self, subscription: Subscription, pending: PendingRequest) -> None:
        """Makes the first or a further attempt at a request."""
        if not pending.number:
            subscription.requests += 1
            subscription.pending, pending.number = pending, subscription.requests
        self._asking[subscription.id.number] = subscription
        room = self.rooms[subscription.room]
        pending.route = route = room.route
        if not route:
            pending.retry_at = self._clock() + 2 * RETRY_SWEEP_SECONDS
            if not room.searching:
                room.searching = True
                self._tasks.spawn(self._search(subscription.room, room))
            return
        if type(pending.command) in _UNKNOWN_TO_FIRST_RELEASE and is_first_release(route.process):
            subscription.fail(_OWNER_TOO_OLD)
            return
        pending.attempts += 1
        delay = min(_FIRST_RETRY_SECONDS * pending.attempts, _LONGEST_RETRY_SECONDS)
        pending.retry_at = self._clock() + delay
        # An earlier attempt may have been stored, and its update lost.
        unsure = subscription.behind or pending.attempts > 1 or route.epoch != subscription.epoch
        pending.brings_snapshot = unsure and subscription.version > 0
        request = Request(
            subscription.room,
            route.epoch,
            subscription.id,
            pending.number,
            pending.attempts,
            subscription.subscriber.player_id,
            subscription.subscriber.name,
            subscription.spectating,
            subscription.since,
            pending.brings_snapshot,
            pending.seq,
            pending.command,
            pending.over_limit,
            subscription.subscriber.username,
        )
        self._relay.send(route.process, request)

    # From the room

    def _on_update(self, update: Update) -> None:
        if room := self.rooms.get(update.room):
            room.heard_at = self._clock()
            encoded: dict[Encoding, bytes] = {}
            for subscription in list(room.subscriptions.values()):
                subscription.on_update(update, encoded)

    def _on_answer(self, answer: Answer) -> None:
        if subscription := self._subscription(answer.room, answer.subscription):
            subscription.on_answer(answer)

    def _on_resync(self, resync: Resync) -> None:
        if subscription := self._subscription(resync.room, resync.subscription):
            subscription.on_resync(resync)

    def _on_replaced(self, replaced: Replaced) -> None:
        if subscription := self._subscription(replaced.room, replaced.subscription):
            subscription.subscriber.close(Close.REPLACED, "replaced by a newer socket")
            subscription.fail(UNAVAILABLE)

    def _on_subscription_check(self, check: SubscriptionCheck) -> None:
        for code, number in check.subscriptions:
            if not self._subscription(code, number):
                ended = SubscriptionId(self._membership.process, number)
                self._relay.send(check.asker, Unsubscribed(code, ended))

    def _subscription(self, code: str, number: int) -> Subscription | None:
        room = self.rooms.get(code)
        return room.subscriptions.get(number) if room else None

    # When a room has moved, or a message is lost

    def on_process_died(self, process: str) -> None:
        for code, room in list(self.rooms.items()):
            if room.route and room.route.process == process:
                self._on_moved(Moved(code, room.route.epoch))

    async def retry(self) -> None:
        """Sends overdue requests again, and fails those whose time is up."""
        now = self._clock()
        asking, self._asking = self._asking, {}
        for number, subscription in asking.items():
            if not (pending := subscription.pending):
                continue
            self._asking[number] = subscription
            if pending.expires_at is not None and now >= pending.expires_at:
                subscription.fail(UNAVAILABLE)
            elif now >= pending.retry_at and self._membership.healthy:
                actor, route = self._local_rooms.actors.get(subscription.room), pending.route
                if not (actor and actor.busy and route and route.epoch == actor.epoch):
                    self.rooms[subscription.room].route = None
                    self.send(subscription, pending)

    async def check_quiet_rooms(self) -> None:
        """An owner can die between storing a change and telling of it, and messages get lost."""
        quiet_since = self._clock() - _QUIET_SECONDS
        quiet = [code for code, room in self.rooms.items() if room.heard_at < quiet_since]
        for start in range(0, len(quiet), _ROOMS_PER_CHECK):
            codes = quiet[start : start + _ROOMS_PER_CHECK]
            for code, head in zip(codes, await self._stored_rooms.heads(codes), strict=True):
                if not (room := self.rooms.get(code)):
                    continue
                is_owned = head and head.process in self._membership.alive
                stored = (head.epoch, head.version) if head and is_owned else None
                if not head or room.route != Route(head.process, head.epoch):
                    room.route = None
                for subscription in list(room.subscriptions.values()):
                    if (subscription.epoch, subscription.version) != stored:
                        subscription.check()

    def _on_moved(self, moved: Moved) -> None:
        if not (room := self.rooms.get(moved.room)):
            return
        if room.route and room.route.epoch == moved.epoch:
            room.route = None
        for subscription in list(room.subscriptions.values()):
            if not (pending := subscription.pending):
                if subscription.epoch == moved.epoch:
                    subscription.check()
            elif pending.route and pending.route.epoch == moved.epoch:
                self.send(subscription, pending)

    async def _search(self, code: str, room: _RoutedRoom) -> None:
        found: Route | UnreadableRoom | Rejected | None
        closed = None
        try:
            found = await self._local_rooms.find(code)
            if found is None:
                closed = await self._values.get(closed_key(code))
        except StoreUnavailable:
            return  # `retry` searches again.
        except Exception:  # The search has logged it.
            found = Rejected(
                Code.INTERNAL,
                Message("The server cannot read room {code} from its store.", code=code),
            )
        finally:
            room.searching = False
        if isinstance(found, UnreadableRoom):
            room.unreadable += 1
            if len(self._membership.alive) > 1 and room.unreadable % _SEARCHES_BEFORE_REFUSING:
                return  # Another node may be taking it.
            found = found.refusal
        if isinstance(found, Route):
            room.route = found
        for subscription in list(room.subscriptions.values()):
            if (pending := subscription.pending) and not pending.route:
                if isinstance(found, Route):
                    self.send(subscription, pending)
                else:
                    subscription.fail(found or no_such_room(code))
            if closed and subscription.epoch:
                subscription.subscriber.close(Close.ROOM_CLOSED, "an operator closed the room")
